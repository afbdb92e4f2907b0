import type { Clock } from "../clock.ts";

/** A time limit that does not run while any number of overlapping pauses last. */
export class TurnTimer {
  readonly #clock: Clock;
  readonly #expire: () => void;
  #left: number;
  #runningSince = 0;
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
    this.#left -= this.#clock.now() - this.#runningSince;
  }

  resume(): void {
    if (--this.#pauses > 0) return;
    this.#runningSince = this.#clock.now();
    if (Number.isFinite(this.#left)) this.#cancel = this.#clock.after(this.#left, this.#expire);
  }

  /** Stops it for good. */
  stop(): void {
    this.pause();
  }
}
