import { FakeHost } from "@hooman/channel-protocol/testing";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { serve } from "./serve.ts";

const HOUR = 3_600_000;
const as = (name, operator = false) => ({
  "hooman/caller": { id: `chat:${name}`, operator },
  "hooman/return": `${name}'s token`,
});

beforeEach(
  () =>
    void vi.useFakeTimers({
      now: Date.parse("2027-01-04T08:59:58Z"),
      toFake: ["Date", "setTimeout", "clearTimeout"],
    }),
);
afterEach(() => void vi.useRealTimers());

async function start(options = {}) {
  const host = await FakeHost.start(serve, { env: { CRON_TIMEZONE: "UTC" }, ...options });
  onTestFinished(() => host.close());
  if (!options.kind) await host.status("ok");
  const call = async (name, input = {}, caller = as("ann")) => {
    const { text, isError } = await host.callTool(name, input, caller);
    if (isError) throw new Error(text);
    return text.startsWith("{") ? JSON.parse(text) : text;
  };
  const jobs = async (caller?) => (await call("list_jobs", {}, caller)).jobs;
  /** Moves the clock, and waits until the server has done all that it then can. */
  const pass = async (ms) => {
    await vi.advanceTimersByTimeAsync(ms);
    await jobs();
    await jobs();
  };
  return { host, call, jobs, pass };
}

async function restart({ host }, downMs) {
  await host.kill();
  vi.setSystemTime(Date.now() + downMs);
  const next = await start({ records: host.records });
  await next.pass(0);
  return next;
}

const daily = { schedule: "0 9 * * *", prompt: "Report" };
const slots = ({ events }) => events.map(({ event }) => event.scheduled_for);

test("a job fires once per slot, in its own session, for the chat that made it", async () => {
  const { host, call, jobs, pass } = await start();
  const { id, next_runs } = await call("add_job", daily);
  expect(next_runs).toEqual(["2027-01-04T09:00:00Z", "2027-01-05T09:00:00Z", "2027-01-06T09:00:00Z"]);
  await pass(1999);
  expect(host.events).toEqual([]);
  await pass(60_000);
  expect(host.events).toMatchObject([
    {
      content: "Report",
      meta: { session: id },
      automated: true,
      return: "ann's token",
      coalesce: id,
      event: { late: false },
    },
  ]);
  expect(await jobs()).toMatchObject([
    { last_run: next_runs[0], next_runs: expect.arrayContaining([next_runs[1]]) },
  ]);
});

test("a reminder goes away once the host has it, and until then comes again under one id", async () => {
  const first = await start({ acks: false });
  await first.call("add_job", { schedule: "1s", prompt: "Tea" });
  await first.pass(1000);
  const { host, jobs } = await restart(first, HOUR);
  expect(host.events.map(({ id }) => id)).toEqual([first.host.events[0].id]);
  expect(await jobs()).toEqual([]);
});

test.each([daily, { ...daily, schedule: "every 1d" }])(
  "three days down make one late run of $schedule",
  async (job) => {
    const first = await start();
    await first.call("add_job", job);
    const second = await restart(first, 73 * HOUR);
    expect(slots(second.host)).toEqual([expect.stringMatching(/^2027-01-07/)]);
    expect(second.host.events[0].event.late).toBe(true);
    expect((await restart(second, 1000)).host.events).toEqual([]);
  },
);

test("a job that does not catch up records the miss", async () => {
  const first = await start();
  await first.call("add_job", { ...daily, catch_up: false });
  await first.call("add_job", { ...daily, catch_up: false, once: true });
  const { host, jobs } = await restart(first, 5000);
  expect(host.events).toEqual([]);
  const missed = (await jobs()).map(({ last_missed, stopped }) => [last_missed, stopped]).sort();
  expect(missed).toEqual([
    ["2027-01-04T09:00:00Z", undefined],
    ["2027-01-04T09:00:00Z", "Its only run was missed."],
  ]);
});

test("a machine that wakes from sleep runs what fell due", async () => {
  const { host, call, pass } = await start();
  await call("add_job", { schedule: "40d", prompt: "Renew" });
  vi.setSystemTime(Date.now() + 41 * 24 * HOUR);
  await pass(15_000);
  expect(host.events).toHaveLength(1);
});

test("a job that the host refuses for good stops, and says why", async () => {
  const { host, call, jobs, pass } = await start({ acks: false });
  await call("add_job", { schedule: "* * * * * *", prompt: "Tick" });
  await pass(1000);
  host.notify("notifications/hooman/channel/reject", {
    id: host.events[0].id,
    reason: "Token revoked",
    retry: false,
  });
  await pass(0);
  await pass(10_000);
  expect(host.events).toHaveLength(1);
  expect(await jobs()).toMatchObject([{ stopped: "The host refused it: Token revoked", next_runs: [] }]);
});

test("a paused or removed job does not run, and a resumed one does not make up for it", async () => {
  const { host, call, pass } = await start();
  const { id } = await call("add_job", daily);
  await call("remove_job", { id: (await call("add_job", daily)).id });
  await call("update_job", { id, paused: true });
  expect(await call("update_job", { id, timezone: "Europe/London" })).toMatchObject({ stopped: "Paused." });
  await pass(5000);
  expect((await call("update_job", { id, paused: false })).next_runs[0]).toBe("2027-01-05T09:00:00Z");
  await pass(5000);
  expect(host.events).toEqual([]);
});

test("changing the time zone of a reminder does not start its delay again", async () => {
  const { call, pass } = await start();
  const { id } = await call("add_job", { schedule: "1h", prompt: "Tea" });
  await pass(60_000);
  expect((await call("update_job", { id, timezone: "Europe/Berlin" })).next_runs).toEqual([
    "2027-01-04T10:59:58+01:00",
  ]);
});

test("people see and change only their own jobs, and an operator all", async () => {
  const { host, call, jobs, pass } = await start();
  const { id } = await call("add_job", daily);
  expect(await jobs(as("bob"))).toEqual([]);
  expect(await jobs({})).toEqual([]);
  for (const tool of ["update_job", "remove_job"])
    await expect(call(tool, { id }, as("bob"))).rejects.toThrow("no job");
  expect(await call("update_job", { id, prompt: "Other" }, as("eve", true))).toMatchObject({
    owner: "chat:ann",
  });
  await pass(2000);
  expect(host.events).toMatchObject([{ content: "Other", return: "eve's token" }]);
});

test("a run besides the schedule has the job's settings, and a job that moves leaves its history", async () => {
  const { host, call } = await start();
  const { id, next_runs } = await call("add_job", { ...daily, model: "tiny", fresh: true });
  expect(await call("update_job", { id, run_now: true })).toMatchObject({ next_runs });
  await vi.advanceTimersByTimeAsync(1);
  const inGroup = { ...as("ann"), "hooman/return": "a group" };
  await call("update_job", { id, prompt: "Report here", model: "default", run_now: true }, inGroup);
  const [first, second] = host.events;
  expect(first).toMatchObject({ model: "tiny", fresh: true, meta: { session: id } });
  expect([second.model, second.meta.session === id, second.coalesce]).toEqual([undefined, false, id]);
});

test("a scheduled run may remove a job, but not add or change one", async () => {
  const { call } = await start();
  const { id } = await call("add_job", daily);
  const scheduled = { ...as("ann"), "hooman/return": undefined };
  await expect(call("add_job", daily, scheduled)).rejects.toThrow("A scheduled run cannot");
  await expect(call("update_job", { id }, scheduled)).rejects.toThrow("A scheduled run cannot");
  expect(await call("remove_job", { id }, scheduled)).toContain("Removed");
});

test("one person cannot have more than a hundred", async () => {
  const { call } = await start();
  const results = await Promise.allSettled(
    Array.from({ length: 101 }, () => call("add_job", { schedule: "1d", prompt: "x" })),
  );
  expect(results.filter(({ status }) => status === "rejected")).toHaveLength(1);
});

test("whoever schedules a job that would be taken for a loop is warned", async () => {
  const { call } = await start();
  const warningOf = async (schedule) => (await call("add_job", { schedule, prompt: "Tea" })).warning;
  for (const fast of ["every 29s", "*/10 * * * * *"]) expect(await warningOf(fast)).toContain("loop");
  for (const fine of ["every 30s", "* * * * *", "1s"]) expect(await warningOf(fine)).toBeUndefined();
});

test("a host that does not listen is warned, and no slot is spent on it", async () => {
  const { host, call, jobs, pass } = await start({ kind: "tools" });
  expect((await call("add_job", { schedule: "1s", prompt: "Tea" })).warning).toContain("does not listen");
  await pass(2000);
  expect([host.events.length, (await jobs()).length]).toEqual([0, 1]);
});

test("a guest cannot schedule", async () => {
  const { call } = await start();
  const guest = { ...as("gus"), "hooman/caller": { id: "chat:gus", operator: false, guest: true } };
  await expect(call("add_job", { schedule: "20m", prompt: "Tea" }, guest)).rejects.toThrow("A guest cannot");
});

test("a prompt is shown only in private or where its job answers, and never to an automated event", async () => {
  const { call, jobs } = await start();
  const { prompt } = await call("add_job", daily);
  const ann = (more) => ({
    "hooman/caller": { id: "chat:ann", operator: false, ...more },
    "hooman/return": "another chat",
  });
  expect(await jobs(ann({ private: true }))).toMatchObject([{ prompt }]);
  expect(await jobs(ann({ operator: true }))).toMatchObject([
    { prompt: expect.stringContaining("private chat") },
  ]);
  expect(await jobs(ann({ automated: true }))).toEqual([]);
});

test("a job that an operator has rewritten runs with their rights, so its owner cannot read or retime it", async () => {
  const { call, jobs } = await start();
  const { id } = await call("add_job", daily);
  await call("update_job", { id, prompt: "Deploy" }, as("eve", true));
  expect(JSON.stringify(await jobs())).not.toContain("Deploy");
  await expect(call("update_job", { id, schedule: "1s" })).rejects.toThrow("An operator has rewritten");
  for (const change of [{ run_now: true }, { model: "tiny" }, { fresh: true }])
    await expect(call("update_job", { id, paused: true, ...change })).rejects.toThrow(
      "An operator has rewritten",
    );
  await call("update_job", { id, prompt: "Mine again", schedule: "20m" });
});

test("17 people's 100 jobs of 20,000 characters survive a restart, and are listed in pages", async () => {
  const first = await start();
  await first.call("add_job", { schedule: "1h", prompt: "x".repeat(20_000) });
  const [job] = first.host.records.values();
  first.host.records.clear();
  for (let index = 0; index < 1700; index++) {
    const state = index === 1699 ? job.state : { due: job.state.due + 24 * HOUR };
    const id = `j${1000 + index}`;
    first.host.records.set(`job/${id}`, { ...job, id, state, owner: `chat:p${index % 17}` });
  }
  const { host, call } = await restart(first, HOUR);
  expect(await host.nextEvent()).toMatchObject({ meta: { session: "j2699" } });
  const ids = [];
  for (let cursor: string | undefined = ""; cursor !== undefined; ) {
    const page = await call("list_jobs", { cursor }, as("p0"));
    expect(JSON.stringify(page).length).toBeLessThan(65_000);
    ids.push(...page.jobs.map(({ id }) => id));
    cursor = page.next;
  }
  expect(new Set(ids).size).toBe(100);
}, 60_000);
