import type { Records } from "@hooman/core";

const KEY = "bookmark";
/** A host remembers event ids for this long. */
const FURTHEST_BACK_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * How far a platform's history has been read, for a channel that fetches what it missed. It stays
 * `overlapMs` behind, for what shows up late, so the inbox has to drop the repeats.
 */
export class Bookmark {
  readonly #records: Records;
  readonly #overlapMs: number;

  constructor(records: Records, overlapMs: number) {
    this.#records = records;
    this.#overlapMs = overlapMs;
  }

  /** The time to read from. The very first time that is now, so that a new channel answers nothing old. */
  async read(): Promise<number> {
    const now = Date.now();
    const stored = (await this.#records.get(KEY)) as number | undefined;
    if (stored === undefined) await this.#records.write({ [KEY]: now });
    return Math.max(stored ?? now, now - FURTHEST_BACK_MS);
  }

  /** Call this once everything that the platform had at `time` has been stored. */
  async advance(time: number): Promise<void> {
    const next = time - this.#overlapMs;
    if (next > (await this.read())) await this.#records.write({ [KEY]: next });
  }
}
