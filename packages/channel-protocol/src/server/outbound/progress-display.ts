import { statusText } from "../../status-text.ts";
import type { ProgressParams } from "../../wire-to-server.ts";
import { describeError, RetryLater } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { ChatWriter } from "./chat-writer.ts";
import { StatusMessages } from "./status-messages.ts";

/** Progress is best effort, so `done` may never come. */
const LONGEST_SILENCE_MS = 30 * 60 * 1000;
const REMEMBERED_ANSWERS = 1000;
const TICK_MS = 250;
/** A turn gets a status after this long, so that a quick one leaves no trace. */
const STATUS_AFTER_MS = { draft: 1000, queued: 2000, working: 8000, uneditable: 60_000 };

interface Running {
  latest: ProgressParams;
  heardAt: number;
  /** When it entered its present state. */
  since: number;
  /** The tool that it works with, which an update of the plan leaves out. */
  activity?: string | undefined;
  shownStatus?: string | undefined;
  shown?: ProgressParams;
  shownAt: number;
  busy: boolean;
  readonly timer: NodeJS.Timeout;
}

/** Shows the latest progress of each turn, no faster than the chat takes messages. */
export class ProgressDisplay {
  readonly #host: Host;
  readonly #writer: ChatWriter;
  readonly #statuses: StatusMessages | undefined;
  readonly #running = new Map<string, Running>();
  /** A draft that came after its answer would stand in the chat as a second one. */
  readonly #answered = new Set<string>();

  constructor(host: Host, writer: ChatWriter) {
    this.#host = host;
    this.#writer = writer;
    this.#statuses = writer.chat.status && new StatusMessages(host, writer, writer.chat.status);
  }

  update(progress: ProgressParams): void {
    const id = progress.reply_id;
    if (!this.#writer.chat.progress && !this.#statuses) return;
    void this.#statuses?.sweep();
    if (progress.state === "done") {
      this.#stop(id);
      void this.#show(progress, () => progress);
    } else if (!this.#answered.has(id)) {
      const running = this.#running.get(id) ?? this.#start(progress);
      if (running.latest.state !== progress.state) running.since = performance.now();
      running.activity = progress.activity ?? (progress.text ? undefined : running.activity);
      running.latest = progress;
      running.heardAt = performance.now();
      void this.#tick(id);
    }
  }

  /** The answer has arrived. */
  finish(id: string): void {
    this.#stop(id);
    void this.#statuses?.sweep();
    this.#answered.add(id);
    const [oldest = id] = this.#answered;
    if (this.#answered.size > REMEMBERED_ANSWERS) this.#answered.delete(oldest);
  }

  #start(latest: ProgressParams): Running {
    const timer = setInterval(() => this.#tick(latest.reply_id), TICK_MS).unref();
    const running = {
      latest,
      timer,
      heardAt: 0,
      since: performance.now(),
      shownAt: Number.NEGATIVE_INFINITY,
      busy: false,
    };
    this.#running.set(latest.reply_id, running);
    return running;
  }

  #stop(id: string): void {
    clearInterval(this.#running.get(id)?.timer);
    this.#running.delete(id);
    this.#statuses?.remove(id);
  }

  async #tick(id: string): Promise<void> {
    const running = this.#running.get(id);
    if (!running) return;
    const now = performance.now();
    if (now - running.heardAt > LONGEST_SILENCE_MS || this.#host.signal.aborted) return this.#stop(id);
    const status = this.#statusOf(running, now);
    this.#showStatus(id, running, status, now);
    if (running.busy || now - running.shownAt < this.#pause(running, status)) return;
    running.shownStatus = status;
    running.busy = true;
    const limited = await this.#show(
      running.latest,
      () => {
        running.shown = this.#running.get(id)?.latest;
        return running.shown;
      },
      status,
    );
    if (limited) running.shown = undefined;
    running.shownAt = performance.now();
    running.busy = false;
  }

  #statusOf({ latest, activity, since }: Running, now: number): string | undefined {
    const wait =
      latest.state === "queued" ? STATUS_AFTER_MS.queued : latest.plan?.length ? 0 : STATUS_AFTER_MS.working;
    return now - since < wait ? undefined : statusText({ ...latest, activity }, now - since);
  }

  #showStatus(id: string, { latest, since }: Running, status: string | undefined, now: number): void {
    const [statuses, chat] = [this.#statuses, this.#writer.chat.status];
    if (!statuses || !chat || latest.automated) return;
    const draft = chat.streams && now - since >= STATUS_AFTER_MS.draft && latest.text;
    if (latest.state === "queued") {
      if (status && (statuses.has(id) || !this.#isToldOfQueue(latest)))
        statuses.show(id, latest.meta, status);
    } else if (draft) statuses.show(id, latest.meta, status ?? "", draft);
    else if (!status || chat.queuedOnly) statuses.remove(id);
    else if (chat.edit || now - since >= STATUS_AFTER_MS.uneditable) statuses.show(id, latest.meta, status);
  }

  /** Somebody who sends twenty messages is told once. */
  #isToldOfQueue({ meta }: ProgressParams): boolean {
    const isTheirs = ({ latest }: Running): boolean =>
      latest.state === "queued" && latest.meta.session === meta.session && latest.meta.user === meta.user;
    return [...this.#running].some(([id, running]) => isTheirs(running) && this.#statuses?.has(id));
  }

  #pause({ latest, shown, shownStatus }: Running, status: string | undefined): number {
    const { chat } = this.#writer;
    const statusChanged = chat.status?.queuedOnly && latest.state === "working" && status !== shownStatus;
    if (latest !== shown || statusChanged) return chat.intervalMs?.(this.#writer.chatOf(latest.meta)) ?? 0;
    // Only a running turn repeats its sign. Otherwise every queued message would keep calling the platform.
    return (latest.state === "working" && chat.progress?.repeatMs) || Number.POSITIVE_INFINITY;
  }

  /**
   * Reads `current` only when the call can be made, since the progress may have changed or ended by then.
   * Resolves to true if a rate limit kept it from being shown.
   */
  async #show(
    { meta }: ProgressParams,
    current: () => ProgressParams | undefined,
    status?: string,
  ): Promise<boolean> {
    try {
      await this.#writer.unlessHeld(meta, async () => {
        const progress = current();
        if (progress) await this.#writer.chat.progress?.show(progress, status);
      });
    } catch (error) {
      if (error instanceof RetryLater) return true;
      this.#host.log(`Could not show progress: ${describeError(error)}`);
    }
    return false;
  }
}
