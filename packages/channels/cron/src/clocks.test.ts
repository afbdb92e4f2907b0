import { FakeHost } from "@hooman/channel-protocol/testing";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { serve } from "./serve.ts";

const HOUR = 3_600_000;

beforeEach(() => {
  vi.useFakeTimers({
    now: Date.parse("2027-01-04T08:59:58Z"),
    toFake: ["Date", "setTimeout", "clearTimeout"],
  });
});
afterEach(() => void vi.useRealTimers());

async function withJob(job: object) {
  const host = await FakeHost.start(serve, { env: { CRON_TIMEZONE: "UTC" } });
  onTestFinished(() => host.close());
  await host.status("ok");
  const added = await host.callTool("add_job", { prompt: "Go", ...job });
  expect(added.isError).toBe(false);
  /** Sets the time of day by `jump`, lets `seconds` pass, and returns the runs in that time. */
  const pass = async (seconds: number, jump = 0) => {
    const before = host.events.length;
    vi.setSystemTime(Date.now() + jump);
    for (let passed = 0; passed < seconds; passed += 5) {
      await vi.advanceTimersByTimeAsync(5000);
      await host.callTool("list_jobs");
    }
    return host.events.slice(before);
  };
  return { host, pass, job: JSON.parse(added.text) };
}

test("an interval goes on after the clock is set back, under new ids", async () => {
  const { host, pass } = await withJob({ schedule: "every 1m", catch_up: false });
  expect(await pass(130)).toHaveLength(2);
  expect(await pass(150, -HOUR)).toHaveLength(2);
  expect(await pass(60, HOUR - 150_000)).not.toEqual([]);
  expect(new Set(host.events.map(({ id }) => id)).size).toBe(host.events.length);
});

test("a time of day does not run twice when the clock is set back a little", async () => {
  const { pass } = await withJob({ schedule: "0 9 * * *" });
  expect(await pass(10)).toHaveLength(1);
  expect(await pass(120, -60_000)).toEqual([]);
});

test("a clock that was a year ahead for a moment does not stop a job for that year", async () => {
  const { pass } = await withJob({ schedule: "* * * * *" });
  expect((await pass(20, 365 * 24 * HOUR)).length).toBeGreaterThan(0);
  expect(await pass(120, -365 * 24 * HOUR)).toHaveLength(2);
});

test("a reminder that fell due while the machine slept comes once, within 15 s of waking", async () => {
  const { pass } = await withJob({ schedule: "2h" });
  expect(await pass(15, 8 * HOUR)).toMatchObject([{ event: { late: true } }]);
  expect(await pass(60)).toEqual([]);
});

test.each([
  { schedule: "in 20m", once: false },
  { schedule: "20m", once: false, timezone: "", catch_up: null },
  { schedule: "2027-01-04T09:19:58", once: false, timezone: null },
])("%j runs once, in the default zone", async (given) => {
  const { job } = await withJob(given);
  expect(job).toMatchObject({
    once: true,
    timezone: "UTC",
    catch_up: true,
    next_runs: ["2027-01-04T09:19:58Z"],
  });
});
