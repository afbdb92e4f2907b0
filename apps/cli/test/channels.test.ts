import { expect, test } from "vitest";
import { FakeTelegram } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { check, example, expectFolderChannel } from "./harness/channel-check.ts";
import { CLI, FakeAgent, FakeChannel, forever, Home, startHome, waitFor } from "./harness/index.ts";

const SECRET = "a-secret-of-enough-length";
const cron = { channel: "cron" };
const mayUseCron = { permissions: { allow: ["cron__*"] } };
const isJob = (turn) => turn.content === "the job";

test("a job outlives the daemon, catches up once, and asks and answers in the chat that made it", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(async (turn) => {
    if (!isJob(turn)) return (await turn.call("cron__add_job", { schedule: "5s", prompt: "the job" })).text;
    const breeding = await turn.call("cron__add_job", { schedule: "1h", prompt: "more" });
    return `allowed: ${await turn.permit("make")}, refused: ${breeding.isError}`;
  });
  const home = await startHome({ servers: { chat, cron }, agent, config: mayUseCron });
  const [due] = JSON.parse((await chat.exchange("remind me", { session: "kitchen" })).text).next_runs;
  await home.stop("SIGKILL");
  await waitFor(() => Date.now() > Date.parse(due) + 1000);
  await home.start();

  const request = await waitFor(() => chat.approvals[0]);
  expect(request).toMatchObject({ meta: { session: "kitchen" }, approvers: ["ana"] });
  chat.decide(request, "allow_once", "ana");
  await expect
    .poll(() => chat.replies.at(-1))
    .toMatchObject({ text: "allowed: true, refused: true", meta: { session: "kitchen" } });
  expect(agent.turnsOf("the job")).toHaveLength(1);
  expect(agent.turnsOf("the job")[0].text).toMatch(/"late": ?true/);
});

test.each([
  ["30 2 * * *", "2027-03-14T03:00:00-04:00", "2027-03-15T02:30:00-04:00"],
  ["30 1 * * *", "2027-11-07T01:30:00-04:00", "2027-11-08T01:30:00-05:00"],
])("%s in New York runs once when the clocks change, at %s", async (schedule, slot, next) => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(async (turn) =>
    isJob(turn) ? "ran" : (await turn.call(...JSON.parse(turn.content))).text,
  );
  const call = async (...call) => JSON.parse((await chat.exchange(JSON.stringify(call))).text);
  const home = new Home();
  await home.write("config.json", { agent, ...mayUseCron, daemon: { shutdownGrace: 0 } });
  async function startAt(minutesPastSlot) {
    const SHIFT_MS = Date.parse(slot) + minutesPastSlot * 60_000 - Date.now();
    const NODE_OPTIONS = `--import ${import.meta.resolve("./harness/shifted-clock.ts")}`;
    await home.write("mcp.json", {
      mcpServers: { chat, cron: { ...cron, env: { SHIFT_MS, NODE_OPTIONS } } },
    });
    await home.start();
  }

  await startAt(-60);
  await call("cron__add_job", { schedule, timezone: "America/New_York", prompt: "the job" });
  await home.stop();
  await startAt(-0.05);
  await waitFor(() => chat.replies.some(({ text }) => text === "ran"));
  await home.stop();
  // By now the clocks have shown the job's time again, or would have but for the change.
  await startAt(61);
  const [job] = (await call("cron__list_jobs", {})).jobs;
  expect([job.last_run, job.next_runs[0]]).toEqual([slot, next]);
  expect(agent.turnsOf("the job")).toHaveLength(1);
});

test("the jobs of a person who is revoked stop, even while config.json is broken", async () => {
  const telegram = await FakeTelegram.start();
  const agent = new FakeAgent(async (turn) =>
    isJob(turn)
      ? "ran"
      : (await turn.call("cron__add_job", { schedule: "every 1s", prompt: "the job" })).text,
  );
  const servers = { cron, telegram: { channel: "telegram", env: { ...telegram.env, TELEGRAM_ALLOW: "" } } };
  const home = await startHome({ servers, agent, config: mayUseCron });
  telegram.write("hello");
  await home.run("pair", /hooman pair (\w+)/.exec((await telegram.posted("hooman pair")).text)[1]);
  telegram.write("remind me");
  await waitFor(() => agent.turnsOf("the job").length > 0);
  await home.write("config.json", '{ "agent": ');
  expect(await home.run("pair", "--revoke", "41")).toMatchObject({
    code: 0,
    errors: expect.stringContaining("JSON"),
  });
  await expect.poll(() => home.daemon.output).toMatch(/Job \w+ has stopped/);
});

test("a job does not pile up behind its own slow turn", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(async (turn) =>
    isJob(turn) ? forever() : (await turn.call(...JSON.parse(turn.content))).text,
  );
  const home = await startHome({ servers: { chat, cron }, agent, config: mayUseCron });
  const call = async (...call) => JSON.parse((await chat.exchange(JSON.stringify(call))).text);
  const { next_runs } = await call("cron__add_job", { schedule: "* * * * * *", prompt: "the job" });
  await expect
    .poll(async () => (await call("cron__list_jobs", {})).jobs[0].last_run >= next_runs[2], { interval: 300 })
    .toBe(true);
  expect((await home.json("status")).messages).toMatchObject({ waiting: 0, running: 1 });
});

test("a webhook that was answered runs, though the daemon is killed, and its retry does not", async () => {
  const agent = new FakeAgent(forever);
  const webhook = {
    channel: "webhook",
    env: { WEBHOOK_PORT: 0, WEBHOOK_CI_SECRET: SECRET, WEBHOOK_CI_PROMPT: "Look" },
  };
  const home = await startHome({ servers: { webhook }, agent });
  const post = async (key) => {
    const url = await waitFor(async () => (await home.json("status")).servers[0].health?.detail);
    const headers = { authorization: `Bearer ${SECRET}`, "idempotency-key": key };
    expect((await fetch(url, { method: "POST", headers, body: `build-${key}` })).status).toBe(202);
  };
  await post("1");
  await home.stop("SIGKILL");
  agent.script = () => "Seen";
  await home.start();
  await post("1");
  await post("2");
  const finished = () =>
    agent.turns.filter((turn) => turn.finished).map(({ text }) => /build-\d/.exec(text)[0]);
  await expect.poll(finished).toEqual(["build-1", "build-2"]);
});

test("the TypeScript example passes the check, loses nothing to it, and is answered", () =>
  expectFolderChannel(process.execPath, "--conditions=@hooman/source", example("folder.ts")));

test.each(["cron", "webhook", "telegram"])("%s passes the check", async (name) => {
  const telegram = await FakeTelegram.start();
  const home = new Home();
  Object.assign(home.env, telegram.env, { WEBHOOK_PORT: "0", WEBHOOK_CI_SECRET: SECRET });
  telegram.write("hello");
  const wait = name === "telegram" ? "20" : "0";
  expect(
    await check(home, "--wait", wait, "--session", "41", "--", process.execPath, CLI, "channel", name),
  ).toMatchObject({ code: 0, failed: [] });
});

test("the check fails a server that cannot start, and says why", async () => {
  const { code, output } = await new Home().run(
    "channel",
    "check",
    "--",
    process.execPath,
    CLI,
    "channel",
    "telegram",
  );
  expect([code, output]).toEqual([1, expect.stringMatching(/^FAIL.*TELEGRAM_BOT_TOKEN is not set/s)]);
});
