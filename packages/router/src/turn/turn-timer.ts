import type { Clock } from "../clock.ts";

const TICK_MS = 1000;

/**
 * A time limit that does not run while any number of overlapping pauses last. It counts ticks, because on
 * macOS even the monotonic clock runs while the machine sleeps. A sleep then costs it one tick.
 */
export class TurnTimer {
  readonly #clock: Clock;
  readonly #expire: () => void;
  #left: number;
  #tickStart = 0;
  #pauses = 1;
  #cancel: (() => void) | undefined;

  /** A `limit` of 0 never expires. */
  constructor(clock: Clock, limit: number, expire: () => void) {
    this.#clock = clock;
    this.#expire = expire;
    this.#left = limit || Number.POSITIVE_INFINITY;
    this.resume();
  }

  get running(): boolean {
    return this.#pauses === 0;
  }

  pause(): void {
    if (this.#pauses++ > 0) return;
    this.#cancel?.();
    this.#left -= Math.min(this.#clock.monotonic() - this.#tickStart, TICK_MS);
  }

  resume(): void {
    if (--this.#pauses === 0 && Number.isFinite(this.#left)) this.#tick();
  }

  /** Stops it for good. */
  stop(): void {
    this.pause();
  }

  #tick(): void {
    const ms = Math.min(this.#left, TICK_MS);
    this.#tickStart = this.#clock.monotonic();
    this.#cancel = this.#clock.after(ms, () => {
      this.#left -= ms;
      if (this.#left > 0) this.#tick();
      else this.#expire();
    });
  }
}
