import type { Records } from "@hooman/core";

/** A host remembers event ids for this long. */
const FURTHEST_BACK_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * How far a platform's history has been read, for a channel that fetches what it missed. It stays
 * `overlapMs` behind, for what shows up late, so the inbox has to drop the repeats.
 */
export class Bookmark {
  readonly #records: Records;
  readonly #overlapMs: number;
  readonly #clock: { now(): number };
  readonly #key: string;

  /**
   * Give it a `PlatformClock`, so that a jump of our own clock skips nothing. A channel that reads several
   * histories gives each bookmark a `name`.
   */
  constructor(records: Records, overlapMs: number, clock: { now(): number } = Date, name?: string) {
    this.#key = name === undefined ? "bookmark" : `bookmark/${name}`;
    this.#clock = clock;
    this.#records = records;
    this.#overlapMs = overlapMs;
  }

  /** The time to read from. The very first time that is now, so that a new channel answers nothing old. */
  async read(): Promise<number> {
    const now = this.#clock.now();
    const stored = (await this.#records.get(this.#key)) as number | undefined;
    // A bookmark in the future was set by a clock that ran fast, and would hide everything until then.
    const time = stored === undefined ? now : stored > now + this.#overlapMs ? now - this.#overlapMs : stored;
    if (time !== stored) await this.#records.write({ [this.#key]: time });
    return Math.max(time, now - FURTHEST_BACK_MS);
  }

  /** Call this once everything that the platform had at `time` has been stored. */
  async advance(time: number): Promise<void> {
    const next = time - this.#overlapMs;
    if (next > (await this.read())) await this.#records.write({ [this.#key]: next });
  }
}
