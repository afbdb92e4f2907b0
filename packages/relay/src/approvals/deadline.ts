import { LONGEST_TIMER_MS } from "@hooman/core";

const CHECK_EVERY_MS = 5000;

/**
 * When a request stops taking answers. People are shown a time on the wall clock, but timers stand still
 * while a machine sleeps. So it passes when either the wall clock or a timer says so.
 */
export class Deadline {
  /** On the wall clock. */
  readonly at: number;
  readonly #now: () => number;
  readonly #passed = new AbortController();
  readonly #timer: NodeJS.Timeout;
  readonly #poll: NodeJS.Timeout;

  constructor(timeout: number, now: () => number) {
    this.at = now() + timeout;
    this.#now = now;
    this.#timer = setTimeout(() => this.#passed.abort(), Math.min(timeout, LONGEST_TIMER_MS));
    this.#poll = setInterval(() => this.check(), CHECK_EVERY_MS);
  }

  get signal(): AbortSignal {
    return this.#passed.signal;
  }

  /** Aborts `signal` if the wall clock is past the deadline. */
  check(): void {
    if (this.#now() > this.at) this.#passed.abort();
  }

  clear(): void {
    clearTimeout(this.#timer);
    clearInterval(this.#poll);
  }
}
