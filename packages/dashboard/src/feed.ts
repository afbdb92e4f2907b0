import { setTimeout as sleep } from "node:timers/promises";
import type { Interest, Snapshot } from "./model/snapshot.ts";

const RETRY_MS = 500;
const SILENCE_MS = 5000;
const SAMPLE_MS = 2000;
const MOST_SAMPLES = 60;

/** Yields a snapshot at once and then a few a second, until `signal` aborts or the daemon goes away. */
export type Watch = (interest: Interest, signal: AbortSignal) => AsyncIterable<Snapshot>;

/** The latest snapshot, through changes of interest and restarts of the daemon. */
export class Feed {
  snapshot: Snapshot | undefined;
  /** Why the snapshot is out of date, if it is. */
  trouble: string | undefined;
  /** How many messages waited, every two seconds. */
  readonly pressure: number[] = [];
  readonly #watch: Watch;
  readonly #changed: () => void;
  readonly #silence: NodeJS.Timeout;
  #current = new AbortController();
  #sampledAt = 0;

  constructor(watch: Watch, changed: () => void) {
    this.#watch = watch;
    this.#changed = changed;
    this.#silence = setTimeout(() => this.#report("The daemon does not answer."), SILENCE_MS);
  }

  /** Replaces what was watched before. */
  ask(interest: Interest): void {
    this.#current.abort();
    this.#current = new AbortController();
    void this.#follow(interest, this.#current.signal);
  }

  close(): void {
    this.#current.abort();
    clearTimeout(this.#silence);
  }

  async #follow(interest: Interest, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      let trouble = "The daemon has gone. Waiting for it to come back…";
      try {
        for await (const snapshot of this.#watch(interest, signal)) if (!signal.aborted) this.#take(snapshot);
      } catch (error) {
        if ((error as Error).name !== "NotRunningError") trouble = (error as Error).message;
      }
      if (signal.aborted) return;
      this.#silence.refresh();
      this.#report(trouble);
      // It rejects only on an abort, which ends the loop.
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  #take(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.#silence.refresh();
    if (Math.abs(snapshot.now - this.#sampledAt) >= SAMPLE_MS) {
      this.#sampledAt = snapshot.now;
      if (this.pressure.push(snapshot.status.messages?.waiting ?? 0) > MOST_SAMPLES) this.pressure.shift();
    }
    this.#report(undefined);
  }

  #report(trouble: string | undefined): void {
    this.trouble = trouble;
    this.#changed();
  }
}
