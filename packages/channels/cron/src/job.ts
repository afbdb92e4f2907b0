import { nextSlot, type Schedule, showTime, type When } from "./schedule.ts";

const RUNS_SHOWN = 3;
const TOO_FAST =
  "Hooman takes over 20 runs in ten minutes for a loop, and pauses the job for an hour. Twice a minute is the most.";

/** A prompt that runs on a schedule, as it is stored. */
export interface Job {
  readonly id: string;
  readonly prompt: string;
  readonly when: When;
  readonly schedule: Schedule;
  /** Whether a run that fell due while we were down is made up for. */
  readonly catchUp: boolean;
  /** The caller who made it. Hosts without the `return` extension name none. */
  readonly owner?: string;
  /** Who wrote the prompt, if an operator replaced the owner's. It runs with their rights. */
  readonly author?: string;
  readonly returnToken?: string;
  /** The name of its conversation, if that is not its id. */
  readonly session?: string;
  readonly model?: string;
  /** Each run starts without the history of earlier ones. */
  readonly fresh?: boolean;
  readonly state: { readonly due: number } | { readonly stopped: string };
  readonly lastRun?: number;
  readonly lastMiss?: number;
}

/** A job as a model reads it. */
export function showJob(job: Job): object {
  const { id, prompt, when, state, owner, lastRun, lastMiss } = job;
  const show = (time: number | undefined): string | undefined =>
    time ? showTime(time, when.timezone) : undefined;
  const runs = nextRuns(job);
  const [first = 0, , third = Number.POSITIVE_INFINITY] = runs;
  return {
    id,
    schedule: when.schedule,
    timezone: when.timezone,
    once: job.schedule.kind === "at",
    catch_up: job.catchUp,
    prompt,
    owner,
    model: job.model,
    fresh: job.fresh || undefined,
    next_runs: runs.map(show),
    stopped: "stopped" in state ? state.stopped : undefined,
    last_run: show(lastRun),
    last_missed: show(lastMiss),
    warning: third - first < 60_000 ? TOO_FAST : undefined,
  };
}

function nextRuns({ schedule, state }: Job): number[] {
  const runs: number[] = [];
  let next = "due" in state ? state.due : undefined;
  for (; next !== undefined && runs.length < RUNS_SHOWN; next = nextSlot(schedule, next)) runs.push(next);
  return runs;
}
