import type { ProgressParams } from "../../wire-to-server.ts";
import { describeError, RetryLater } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { ChatWriter } from "./chat-writer.ts";

/** Progress is best effort, so `done` may never come. */
const LONGEST_SILENCE_MS = 30 * 60 * 1000;
const REMEMBERED_ANSWERS = 1000;
const TICK_MS = 250;

interface Running {
  latest: ProgressParams;
  heardAt: number;
  shown?: ProgressParams;
  shownAt: number;
  busy: boolean;
  readonly timer: NodeJS.Timeout;
}

/** Shows the latest progress of each turn, no faster than the chat takes messages. */
export class ProgressDisplay {
  readonly #host: Host;
  readonly #writer: ChatWriter;
  readonly #running = new Map<string, Running>();
  /** A draft that came after its answer would stand in the chat as a second one. */
  readonly #answered = new Set<string>();

  constructor(host: Host, writer: ChatWriter) {
    this.#host = host;
    this.#writer = writer;
  }

  update(progress: ProgressParams): void {
    const id = progress.reply_id;
    if (!this.#writer.chat.progress) return;
    if (progress.state === "done") {
      this.#stop(id);
      void this.#show(progress, () => progress);
    } else if (!this.#answered.has(id)) {
      const running = this.#running.get(id) ?? this.#start(progress);
      running.latest = progress;
      running.heardAt = performance.now();
      void this.#tick(id);
    }
  }

  /** The answer has arrived. */
  finish(id: string): void {
    this.#stop(id);
    this.#answered.add(id);
    const [oldest = id] = this.#answered;
    if (this.#answered.size > REMEMBERED_ANSWERS) this.#answered.delete(oldest);
  }

  #start(latest: ProgressParams): Running {
    const timer = setInterval(() => this.#tick(latest.reply_id), TICK_MS).unref();
    const running = { latest, timer, heardAt: 0, shownAt: Number.NEGATIVE_INFINITY, busy: false };
    this.#running.set(latest.reply_id, running);
    return running;
  }

  #stop(id: string): void {
    clearInterval(this.#running.get(id)?.timer);
    this.#running.delete(id);
  }

  async #tick(id: string): Promise<void> {
    const running = this.#running.get(id);
    if (!running || running.busy) return;
    const now = performance.now();
    if (now - running.heardAt > LONGEST_SILENCE_MS || this.#host.signal.aborted) return this.#stop(id);
    if (now - running.shownAt < this.#pause(running)) return;
    running.busy = true;
    const limited = await this.#show(running.latest, () => {
      running.shown = this.#running.get(id)?.latest;
      return running.shown;
    });
    if (limited) running.shown = undefined;
    running.shownAt = performance.now();
    running.busy = false;
  }

  #pause({ latest, shown }: Running): number {
    const { chat } = this.#writer;
    if (latest !== shown) return chat.intervalMs?.(this.#writer.chatOf(latest.meta)) ?? 0;
    // Only a running turn repeats its sign. Otherwise every queued message would keep calling the platform.
    return (latest.state === "working" && chat.progress?.repeatMs) || Number.POSITIVE_INFINITY;
  }

  /**
   * Reads `current` only when the call can be made, since the progress may have changed or ended by then.
   * Resolves to true if a rate limit kept it from being shown.
   */
  async #show({ meta }: ProgressParams, current: () => ProgressParams | undefined): Promise<boolean> {
    try {
      await this.#writer.unlessHeld(meta, async () => {
        const progress = current();
        if (progress) await this.#writer.chat.progress?.show(progress);
      });
    } catch (error) {
      if (error instanceof RetryLater) return true;
      this.#host.log(`Could not show progress: ${describeError(error)}`);
    }
    return false;
  }
}
