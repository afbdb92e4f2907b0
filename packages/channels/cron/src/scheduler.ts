import {
  type Channel,
  describeError,
  KeyedMutex,
  type OutgoingEvent,
  PermanentError,
  retry,
} from "@hooman/channel-protocol/server";
import type { Job } from "./job.ts";
import { afterSetback, latestSlot, nextSlot, showTime } from "./schedule.ts";

const PREFIX = "job/";
/** Timers stand still while a laptop sleeps, so the wall clock is read at least this often. */
const LONGEST_WAIT_MS = 15_000;
const LATE_AFTER_MS = 60_000;

/** Keeps the jobs, and turns each of their slots into one event. */
export class Scheduler {
  readonly #channel: Channel;
  readonly #jobs = new Map<string, Job>();
  readonly #firing = new Map<string, AbortController>();
  readonly #changes = new KeyedMutex();
  #loaded = false;
  #startedAt: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** On the monotonic clock, which timers follow. */
  #nextTick = 0;

  constructor(channel: Channel) {
    this.#channel = channel;
    channel.signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      for (const firing of this.#firing.values()) firing.abort();
    });
  }

  async start(): Promise<void> {
    await this.list();
    this.#startedAt = Date.now();
    this.#tick();
  }

  list(): Promise<Job[]> {
    return this.#exclusive(async () => [...this.#jobs.values()]);
  }

  /** Passes the current job to `change` and stores the result. `undefined` removes the job. */
  change<T extends Job | undefined>(
    id: string,
    change: (job: Job | undefined, all: Iterable<Job>) => T,
  ): Promise<T> {
    return this.#exclusive(async () => {
      const job = change(this.#jobs.get(id), this.#jobs.values());
      await this.#channel.records.write({ [PREFIX + id]: job ?? null });
      if (job) this.#jobs.set(id, job);
      else this.#jobs.delete(id);
      if (!job || "stopped" in job.state) this.#firing.get(id)?.abort();
      this.#check(id);
      return job;
    });
  }

  /** Runs a job besides its schedule, even if it is paused. Resolves once the host has the event. */
  async runNow(job: Job, signal: AbortSignal): Promise<void> {
    const now = Date.now();
    await this.#channel.emit({ ...eventOf(job, now, false), id: `${job.id}@${now}!` }, signal);
  }

  #exclusive<T>(task: () => Promise<T>): Promise<T> {
    return this.#changes.run("", async () => {
      const stored = this.#loaded ? [] : await this.#channel.records.list(PREFIX);
      for (const [, job] of stored as [string, Job][]) this.#jobs.set(job.id, job);
      this.#loaded = true;
      return task();
    });
  }

  #tick(): void {
    this.#tickIn(LONGEST_WAIT_MS);
    for (const id of this.#jobs.keys()) this.#check(id);
  }

  #tickIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#nextTick = performance.now() + ms;
    if (!this.#channel.signal.aborted) this.#timer = setTimeout(() => this.#tick(), ms);
  }

  /** Fires the job if it is due. Otherwise makes sure that the timer goes off by its due time. */
  #check(id: string): void {
    const job = this.#jobs.get(id);
    if (this.#startedAt === undefined || this.#channel.signal.aborted) return;
    if (!job || !("due" in job.state) || this.#firing.has(id)) return;
    const now = Date.now();
    // After the clock has gone back, the slots before our start are no longer ones that we missed.
    this.#startedAt = Math.min(this.#startedAt, now);
    const { due } = job.state;
    const setback = due > now && afterSetback(job.schedule, lastSlotOf(job, due), now);
    if (setback && setback[1] !== due) {
      this.#jobs.set(id, { ...job, schedule: setback[0], state: { due: setback[1] } });
      this.#check(id);
    } else if (due <= now) void this.#fire(job, latestSlot(job.schedule, due, now), this.#startedAt);
    else if (due - now < this.#nextTick - performance.now()) this.#tickIn(due - now);
  }

  /** The job moves on only after the host has the event. Until then a restart repeats it, under the same id. */
  async #fire(job: Job, slot: number, startedAt: number): Promise<void> {
    const firing = new AbortController();
    this.#firing.set(job.id, firing);
    const late = slot < startedAt || Date.now() - slot > LATE_AFTER_MS;
    try {
      const outcome =
        late && !job.catchUp ? { lastMiss: slot } : await this.#run(job, slot, late, firing.signal);
      const store = (): Promise<unknown> =>
        this.change(job.id, (now) => now && afterSlot({ ...now, ...outcome }, slot));
      await retry(store, this.#channel.signal, (error) => this.#channel.log(error));
    } catch (error) {
      if (!firing.signal.aborted) this.#channel.log(error);
    }
    this.#firing.delete(job.id);
    this.#check(job.id);
  }

  async #run(job: Job, slot: number, late: boolean, signal: AbortSignal): Promise<Partial<Job>> {
    try {
      await this.#channel.emit(eventOf(job, slot, late), signal);
      return { lastRun: slot };
    } catch (error) {
      if (!(error instanceof PermanentError)) throw error;
      this.#channel.log(`Job ${job.id} has stopped: ${describeError(error)}`);
      return { state: { stopped: `The host refused it: ${describeError(error)}` } };
    }
  }
}

function lastSlotOf({ schedule, lastRun = 0, lastMiss = 0 }: Job, due: number): number {
  return schedule.kind === "every" ? due - schedule.ms : Math.max(lastRun, lastMiss);
}

function eventOf(job: Job, slot: number, late: boolean): OutgoingEvent {
  return {
    id: `${job.id}@${slot}`,
    content: job.prompt,
    meta: { session: job.session ?? job.id },
    event: {
      job_id: job.id,
      schedule: job.when.schedule,
      scheduled_for: showTime(slot, job.when.timezone),
      late,
    },
    automated: true,
    return: job.returnToken,
    model: job.model,
    fresh: job.fresh,
    coalesce: job.id,
    sentAt: slot,
  };
}

/** The job after its run at `slot`, or `undefined` if it has no further run. */
function afterSlot(job: Job, slot: number): Job | undefined {
  // It was stopped or given a new schedule meanwhile.
  if (!("due" in job.state) || job.state.due > slot) return job;
  const due = nextSlot(job.schedule, slot);
  if (due !== undefined) return { ...job, state: { due } };
  return job.lastMiss === slot ? { ...job, state: { stopped: "Its only run was missed." } } : undefined;
}
