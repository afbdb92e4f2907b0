import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [SECOND, HOUR, DAY] = [1000, 3_600_000, 86_400_000];
const LENGTHS = [20 * SECOND, HOUR, 8 * HOUR, 2 * DAY, 500 * DAY];

/** Puts a home's processes to sleep, and sets their wall clock forward and back. Make it before they start. */
export class ClockFaults {
  counts = { sleep: 0, forward: 0, back: 0 };
  /** How far their wall clock is ahead. */
  offset = 0;
  #file;

  constructor(home) {
    this.#file = join(home.path, "clock.json");
    const NODE_OPTIONS = `--import ${import.meta.resolve("../harness/faulty-clock.ts")}`;
    Object.assign(home.env, { NODE_OPTIONS, CLOCK_FILE: this.#file });
    this.#write();
  }

  strike(pick) {
    const kind = pick(["sleep", "forward", "back", "back"]);
    this.counts[kind]++;
    this.offset += pick(LENGTHS) * (kind === "back" ? -1 : 1);
    this.#write();
  }

  #write() {
    writeFileSync(`${this.#file}.new`, JSON.stringify({ offset: this.offset, sleeps: this.counts.sleep }));
    renameSync(`${this.#file}.new`, this.#file);
  }
}
