import { setMaxListeners } from "node:events";
import { backoff } from "@hooman/core";
import { type Clock, sleep } from "../clock.ts";

/** Runs calls to the store, and notices when they begin to fail and when they work again. */
export class StoreHealth {
  readonly #clock: Clock;
  readonly #report: (error?: Error) => void;
  readonly #closed = new AbortController();
  #error: Error | undefined;
  #inBackground = 0;

  constructor(clock: Clock, report: (error?: Error) => void) {
    this.#clock = clock;
    this.#report = report;
    setMaxListeners(0, this.#closed.signal);
  }

  get error(): Error | undefined {
    return this.#error;
  }

  /** The store fails, and a call given to `background` has not got through yet. */
  get isRetrying(): boolean {
    return this.#error !== undefined && this.#inBackground > 0;
  }

  /** Records the outcome of a write. Reads are not recorded, because they also succeed on a full disk. */
  note(error?: unknown): void {
    if ((error === undefined) === (this.#error === undefined)) return;
    this.#error = error === undefined || error instanceof Error ? error : new Error(String(error));
    this.#report(this.#error);
  }

  /** Repeats a call until it works. Rejects only once the router has closed. */
  async retry<T>(call: () => Promise<T>): Promise<T> {
    for (let failures = 0; ; ) {
      try {
        const result = await call();
        if (failures > 0) this.note();
        return result;
      } catch (error) {
        if (this.#closed.signal.aborted) throw error;
        this.note(error);
        await sleep(this.#clock, backoff(++failures), this.#closed.signal);
      }
    }
  }

  /** Like `retry`, for a call that nobody waits for and that the next start would make again. */
  background(call: () => Promise<unknown>): void {
    this.#inBackground++;
    this.retry(call)
      .catch(() => {})
      .finally(() => this.#inBackground--);
  }

  close(): void {
    this.#closed.abort();
  }
}
