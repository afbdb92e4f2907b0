import type { Records } from "@hooman/core";

const KEY = "clock";
const PROBATION_MS = 86_400_000;

interface State {
  /** The time to prune by. */
  readonly trusted: number;
  /** The wall clock as it was `heldMs` ago, plus that time. */
  readonly candidate: number;
  readonly heldMs: number;
}

/**
 * The time by which things age. What a wrong clock deletes cannot be brought back, so this one follows a leap
 * forward only once the wall clock has kept to it for a day of running time. A sleep or a shutdown looks the same
 * as a leap, and so only delays pruning.
 */
export class RetentionClock {
  readonly #records: Records;
  readonly #startedAt = Date.now();
  #readAt = performance.now();
  #state: State | undefined;

  constructor(records: Records) {
    this.#records = records;
  }

  async now(): Promise<number> {
    const first = { trusted: this.#startedAt, candidate: this.#startedAt, heldMs: 0 };
    const before = this.#state ?? ((await this.#records.get(KEY)) as State | undefined) ?? first;
    const [wall, elapsed] = [Date.now(), performance.now() - this.#readAt];
    const advanced = (time: number): number => Math.min(Math.round(time + elapsed), wall);
    this.#readAt += elapsed;
    this.#state =
      before.heldMs + elapsed < PROBATION_MS
        ? {
            trusted: advanced(before.trusted),
            candidate: advanced(before.candidate),
            heldMs: before.heldMs + elapsed,
          }
        : { trusted: advanced(before.candidate), candidate: wall, heldMs: 0 };
    // On a full disk this fails, and pruning is then needed most. The next call saves it.
    await this.#records.write({ [KEY]: this.#state }).catch(() => {});
    return this.#state.trusted;
  }
}
