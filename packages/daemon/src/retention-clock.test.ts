import { openSqliteStore } from "@hooman/store-sqlite";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RetentionClock } from "./retention-clock.ts";

const [HOUR, YEAR] = [3_600_000, 365 * 86_400_000];
const START = Date.UTC(2030, 0, 1);
const stored = { records: undefined };

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["Date", "performance"], now: START });
  stored.records = openSqliteStore(":memory:").records("retention");
});
afterEach(() => vi.useRealTimers());

const jump = (ms) => vi.setSystemTime(Date.now() + ms);

/** Reads the clock every hour, as pruning does, and gives the last reading. */
async function run(clock, hours) {
  for (let hour = 1; hour < hours; hour++) await run(clock, 1);
  vi.advanceTimersByTime(HOUR);
  return clock.now();
}

test("it keeps to a wall clock that runs evenly", async () => {
  expect(await run(new RetentionClock(stored.records), 100)).toBe(Date.now());
});

test("a leap that is corrected within a day ages nothing, also across a restart", async () => {
  const clock = new RetentionClock(stored.records);
  await run(clock, 23);
  jump(YEAR);
  expect(await run(clock, 10)).toBe(START + 33 * HOUR);
  const restarted = new RetentionClock(stored.records);
  expect(await run(restarted, 10)).toBe(START + 43 * HOUR);
  jump(-YEAR);
  expect(await run(restarted, 50)).toBe(Date.now());
});

test("a leap that lasts is followed within two days of running", async () => {
  const clock = new RetentionClock(stored.records);
  jump(YEAR);
  expect(await run(clock, 48)).toBe(Date.now());
});

test("a machine that is off every night falls no further behind", async () => {
  let time = 0;
  for (let day = 0; day < 30; day++) {
    jump(16 * HOUR);
    time = await run(new RetentionClock(stored.records), 8);
  }
  expect(Date.now() - time).toBeLessThan(6 * 24 * HOUR);
});
