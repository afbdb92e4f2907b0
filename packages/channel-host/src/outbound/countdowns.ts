/** Timers by key. They follow the monotonic clock, so no change of the time of day moves them. */
export class Countdowns {
  /** A countdown that is over has no timer. */
  readonly #timers = new Map<string, NodeJS.Timeout | undefined>();
  readonly #onEnd: () => void;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  /** Starts the countdown unless it has been started, and says whether it is over. */
  isOver(key: string, milliseconds: number): boolean {
    if (!this.#timers.has(key)) this.restart(key, milliseconds);
    return this.#timers.get(key) === undefined;
  }

  restart(key: string, milliseconds: number): void {
    this.delete(key);
    const end = (): void => {
      this.#timers.set(key, undefined);
      this.#onEnd();
    };
    this.#timers.set(key, setTimeout(end, milliseconds));
  }

  delete(key: string): void {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
  }

  clear(): void {
    for (const key of this.#timers.keys()) this.delete(key);
  }
}
