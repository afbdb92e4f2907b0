import type { Progress } from "@hooman/core";

/** A turn that is answered sooner than this costs no progress traffic at all. */
const HOLD_FIRST_MS = 150;
/** Over half a second, so that uneven delivery never puts three updates into one second. */
const INTERVAL_MS = 550;
/** In a flood, telling every message that it is queued would only add to the flood. */
const MOST_QUEUED = 64;
/** A message that is dropped while it waits never reports `done`, so this memory needs a bound. */
const MOST_REMEMBERED = 10_000;

interface Held {
  latest: Progress | undefined;
  readonly timer: NodeJS.Timeout;
}

/** Passes on at most two updates a second for each turn, always the latest. */
export class ProgressThrottle {
  readonly #send: (progress: Progress) => void;
  /** The turns whose next update has to wait. */
  readonly #held = new Map<string, Held>();
  /** The turns whose progress the server has received, and for which it must also get `done`. */
  readonly #told = new Set<string>();

  constructor(send: (progress: Progress) => void) {
    this.#send = send;
  }

  report(progress: Progress): void {
    const id = progress.replyId;
    const held = this.#held.get(id);
    const told = this.#told.has(id);
    if (progress.state === "done" && !told) {
      clearTimeout(held?.timer);
      this.#held.delete(id);
      // A server that saw no progress needs no `done` either, as long as it gets an answer.
      if (progress.failed || progress.lastReply?.kind !== "answer") this.#pass(progress);
    } else if (held) held.latest = progress;
    else if (told) this.#pass(progress);
    else if (progress.state !== "queued" || this.#held.size < MOST_QUEUED)
      this.#hold(id, progress, HOLD_FIRST_MS);
  }

  /** Sends the ends that are still held back, and forgets the rest. */
  flush(): void {
    for (const { latest, timer } of this.#held.values()) {
      clearTimeout(timer);
      if (latest?.state === "done") this.#pass(latest);
    }
    this.#held.clear();
  }

  #hold(id: string, latest: Progress | undefined, milliseconds: number): void {
    const release = (): void => {
      this.#held.delete(id);
      if (held.latest) this.#pass(held.latest);
    };
    const held: Held = { latest, timer: setTimeout(release, milliseconds) };
    this.#held.set(id, held);
  }

  #pass(progress: Progress): void {
    const id = progress.replyId;
    this.#send(progress);
    this.#told.delete(id);
    if (progress.state === "done") return;
    this.#told.add(id);
    if (this.#told.size > MOST_REMEMBERED) this.#told.delete(this.#told.values().next().value as string);
    this.#hold(id, undefined, INTERVAL_MS);
  }
}
