import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, Home, rpcError, startHome, waitFor } from "./harness/index.ts";

const escalateTo = { server: "chat", session: "ops" };
const metrics = { metrics: { port: 0 } };
const scrape = async ({ log }) => (await fetch(`${log.find(({ url }) => url).url}/metrics`)).text();
const status = async (home) => (await home.run("status")).output;
const toldIn = (chat, session) =>
  waitFor(() => chat.replies.find(({ meta }) => meta.session === session)?.text);

test("an alert storm that pauses a conversation shows in the status, the metrics and the escalateTo chat", async () => {
  const [chat, hooks] = [new FakeChannel(), new FakeChannel({ features: ["ack"] })];
  const config = { routes: [{ match: { server: "hooks" }, escalateTo }], daemon: metrics };
  const home = await startHome({ servers: { chat, hooks }, config });
  for (let n = 0; n < 25; n++) hooks.say("down", { automated: true });
  expect(await toldIn(chat, "ops")).toMatch(/hooks:hooman\/channel:general.*paused/);
  expect(await status(home)).toMatch(
    /! Conversation hooks:hooman\/channel:general is paused by the loop guard until/,
  );
  expect(await scrape(home)).toMatch(
    /conversations_paused\{cause="loop"\} 1.*holds_total\{cause="loop"\} 1/s,
  );
});

test("an attachment that cannot be stored shows in the status, the metrics and both chats, until it is", async () => {
  const [home, chat] = [new Home(), new FakeChannel()];
  chat.entry = { attachmentRoots: [home.path] };
  await home.write("mcp.json", { mcpServers: { chat } });
  await home.write("config.json", {
    agent: new FakeAgent(),
    routes: [{ match: {}, escalateTo }],
    daemon: metrics,
  });
  await home.start();
  const [photo, workspaces] = [join(home.path, "photo.txt"), join(home.path, "workspaces")];
  writeFileSync(photo, "pixels");
  rmSync(workspaces, { recursive: true, force: true });
  writeFileSync(workspaces, "in the way");
  const event = { id: "e1", attachments: [photo] };
  chat.say("look", event);

  expect(await toldIn(chat, "general")).toContain("could not be stored just now");
  expect(await toldIn(chat, "ops")).toMatch(/An event of chat cannot be stored for now: .*ENOTDIR/);
  expect(JSON.stringify(chat.replies)).not.toContain(home.path);
  expect(await status(home)).toMatch(/! Events of chat are rejected, to be sent again: .*ENOTDIR/);
  expect(await scrape(home)).toContain('hooman_rejections_total{server="chat",retry="true"} 1');

  rmSync(workspaces);
  expect((await chat.exchange("look", event)).text).toBe("re: look");
  expect(await status(home)).not.toContain("rejected");
});

test("a wait for a rate limit shows in the status and the metrics, outlives a restart, and can be cut short", async () => {
  const chat = new FakeChannel();
  const limit = rpcError(-32603, "API Error: 429 Rate limit reached. Please try again in 60 minutes.");
  const agent = new FakeAgent(() => (agent.turns.length === 1 ? Promise.reject(limit) : "at last"));
  const home = await startHome({ servers: { chat }, agent, config: { daemon: metrics } });
  expect((await chat.exchange("hi")).text).toContain("tried again in 60 minutes");
  await home.stop();
  await home.start();
  expect(await status(home)).toMatch(/! Conversation chat:\S+ is waiting for a model until/);
  expect(await scrape(home)).toMatch(/slots_used 0.*conversations_paused\{cause="model"\} 1/s);
  await home.json("sessions", "resume", "chat:general");
  await waitFor(() => chat.replies.at(-1).text === "at last");
  expect(agent.turns[1].text).toContain("cut off");
});

test("a spent budget is named in the status", async () => {
  const chat = new FakeChannel();
  const home = await startHome({
    servers: { chat },
    config: { budgets: [{ per: "user", window: "month", turns: 1 }] },
  });
  for (const text of ["one", "two"]) await chat.exchange(text);
  expect(await status(home)).toContain("The budget of 1 turn per user per month is spent");
});

test("once the store's log is deleted nothing is acknowledged, and what was survives a SIGKILL", async () => {
  const chat = new FakeChannel();
  const home = await startHome({ servers: { chat } });
  await chat.exchange("before");
  rmSync(join(home.path, "state/hooman.db-wal"));
  chat.say("after");
  await waitFor(() => chat.rejected[0]);
  expect([chat.acked.length, await status(home)]).toEqual([
    1,
    expect.stringContaining("hooman.db-wal was deleted"),
  ]);
  await home.stop("SIGKILL");
  expect((await home.json("events", "--state", "finished")).messages).toMatchObject([{ preview: "before" }]);
});

test("a removed channel's backlog and replies are set aside, listed page by page, and can all be retried", async () => {
  const [chat, gate] = [new FakeChannel(), Promise.withResolvers()];
  const agent = new FakeAgent(() => gate.promise);
  const home = await startHome({ servers: { chat }, agent, config: { daemon: { sessions: { max: 1 } } } });
  for (let n = 0; n < 1200; n++) chat.say(`m${n}`, { session: `s${n}` });
  await waitFor(() => chat.acked.length === 1200 && agent.turns[0]);
  await home.write("mcp.json", { mcpServers: {} });
  await waitFor(() => home.daemon.output.includes("The new configuration is in force."));
  gate.resolve("late");
  const totals = async () => (await home.json("status")).messages;
  await expect
    .poll(totals)
    .toMatchObject({ waiting: 0, setAside: 1199, pendingReplies: 0, setAsideReplies: 1 });
  expect(agent.turns.length).toBe(1);

  const { messages, replies } = await home.json("events", "--limit", "5000");
  expect([new Set(messages.map(({ id }) => id)).size, messages.length, replies.length]).toEqual([
    1199, 1199, 1,
  ]);
  expect((await home.json("sessions", "--limit", "1100")).length).toBe(1100);

  await home.stop();
  expect((await home.json("events", "retry", "--all")).retried.slice(0, 2)).toEqual([2, 3]);
  expect((await home.json("events", "retry", "--all", "--replies")).retried).toEqual([replies[0].id]);
  expect((await home.json("events")).totals).toMatchObject({ waiting: 1199, pendingReplies: 1 });
});

test("a renamed agent keeps its session, and the records that it stored in the daemon", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(async ({ content, connection }) => {
    const { value } = await connection.request("_hooman/state/get", { key: "last" });
    await connection.request("_hooman/state/write", { changes: { last: content } });
    return `before: ${value}`;
  });
  const home = await startHome({ servers: { chat }, agent: "c", config: { agents: { c: agent } } });
  await chat.exchange("one");
  await home.stop();
  await home.write("config.json", { agent: "coder", agents: { coder: agent } });
  await home.start();
  expect((await chat.exchange("two")).text).toBe("before: one");
  expect(agent.turns[1].sessionId).toBe(agent.turns[0].sessionId);
});
