import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  FakeAgent,
  FakeChannel,
  FakeServer,
  forever,
  Home,
  rpcError,
  startHome,
  waitFor,
} from "./harness/index.ts";

const GENERAL = "chat:hooman/channel:general";

test("events lists what is unfinished, and retries or drops it with or without a daemon", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(({ content }) =>
    content === "long" ? forever() : Promise.reject(new Error("confused")),
  );
  const home = await startHome({ servers: { chat }, agent });
  await chat.exchange("doomed \u001b[2J");
  for (const content of ["long", "next"]) chat.say(content, { session: "busy" });
  await waitFor(() => agent.turns[1] && chat.acked[2]);

  const states = async () => (await home.json("events")).messages.map(({ id, state }) => `${id} ${state}`);
  expect(await states()).toEqual(["3 waiting", "2 running", "1 failed"]);
  const { output } = await home.run("events");
  expect(output).toMatch(/1 waiting, 1 running, 1 failed.*doomed.*confused/s);
  expect(output).not.toContain("\u001b");

  for (const id of ["3", "2"]) await home.json("events", "drop", id);
  await waitFor(() => agent.turns[1].cancelled);
  expect(await home.run("events", "retry", "2")).toMatchObject({
    code: 1,
    errors: expect.stringContaining("2 is neither"),
  });

  await home.stop();
  await home.json("events", "retry", "1");
  expect(await states()).toEqual(["1 waiting"]);
  agent.script = () => "better now";
  await home.start();
  await expect.poll(() => chat.replies.at(-1).text).toBe("better now");
  expect(agent.turns).toHaveLength(3);
});

test("all that failed can be retried at once, in order, or dropped", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(() => Promise.reject(new Error("confused")));
  const home = await startHome({ servers: { chat }, agent });
  for (const content of ["one", "two"]) await chat.exchange(content);
  expect(await home.run("events", "drop")).toMatchObject({
    code: 1,
    errors: expect.stringContaining("--all"),
  });
  expect(await home.json("events", "retry", "--all")).toEqual({ retried: [1, 2] });
  await waitFor(() => chat.replies[3]);
  expect(agent.turns.map(({ content }) => content)).toEqual(["one", "two", "one", "two"]);
  expect(await home.json("events", "drop", "--all")).toEqual({ dropped: [1, 2] });
});

test("a reply that its channel refuses for good is listed, and can be sent again", async () => {
  const chat = new FakeChannel();
  chat.handlers["hooman/channel/reply"] = () =>
    Promise.reject(rpcError(-32603, "bot was blocked", { permanent: true }));
  const home = await startHome({ servers: { chat } });
  const { reply_id } = await chat.exchange("hi");
  const replies = async () => (await home.json("events")).replies;
  await expect
    .poll(replies)
    .toMatchObject([{ id: reply_id, state: "set-aside", error: expect.stringContaining("blocked") }]);
  chat.handlers["hooman/channel/reply"] = () => ({});
  await home.json("events", "retry", reply_id);
  await expect.poll(replies).toEqual([]);
  expect(chat.replies.map((reply) => reply.reply_id)).toEqual([reply_id, reply_id]);
});

test("an approval shows in the timeline, the audit trail and the grants, where it can be revoked", async () => {
  const [chat, shop] = [new FakeChannel(), new FakeServer({ tools: { buy: () => "bought" } })];
  const agent = new FakeAgent(async (turn) => {
    turn.update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Buy milk" });
    return (await turn.call("shop__buy", { item: "milk", password: "hunter2!" })).text;
  });
  const home = await startHome({ servers: { chat, shop }, agent });
  const reply = chat.exchange("shop");
  chat.decide(await waitFor(() => chat.approvals[0]), "allow_always", "ana");
  await reply;

  const kinds = async () => (await home.json("events", "show", "1")).timeline.map(({ kind }) => kind);
  await expect.poll(kinds).toEqual(["received", "waited", "session", "tool", "allowed", "finished", "reply"]);
  const { output } = await home.run("grants", "audit", "--json");
  expect(JSON.parse(output)).toMatchObject({
    requester: "chat:ana",
    action: "shop__buy",
    allowed: true,
    by: expect.stringContaining("chat:ana"),
  });
  expect(output).not.toContain("hunter2");

  const [grant] = (await home.json("grants")).grants;
  expect(grant).toMatchObject({ user: "ana", conversation: GENERAL, action: "shop__buy" });
  await home.json("grants", "revoke", String(grant.id));
  chat.say("shop again");
  await expect.poll(() => chat.approvals).toHaveLength(2);
});

test("sessions lists, shows and resets a conversation", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  const home = await startHome({ servers: { chat }, agent });
  await chat.exchange("one");
  const session = agent.turns[0].sessionId;
  expect(await home.json("sessions")).toMatchObject([{ conversation: GENERAL, session, open: 0 }]);
  expect(await home.json("sessions", "show", GENERAL)).toMatchObject({
    session,
    model: "quick",
    messages: [{ preview: "one" }],
  });
  expect(await home.run("sessions", "reset", "typo")).toMatchObject({
    code: 1,
    errors: expect.stringContaining('no conversation "typo"'),
  });
  await home.json("sessions", "reset", GENERAL.replace(":hooman/channel", ""));
  await chat.exchange("two");
  expect(agent.turns[1].sessionId).not.toBe(session);
});

test("usage adds up what the agent reports, and names who has spent a budget", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent((turn) => {
    turn.usage = { inputTokens: 100, outputTokens: 5, totalTokens: 105 };
    turn.update({
      sessionUpdate: "usage_update",
      used: 1,
      size: 9,
      cost: { amount: agent.turns.length, currency: "USD" },
    });
    return "done";
  });
  const home = await startHome({
    servers: { chat },
    agent,
    config: { budgets: [{ per: "user", window: "month", usd: 2 }] },
  });
  for (const content of ["one", "two"]) await chat.exchange(content);
  expect((await chat.exchange("three")).text).toMatch(/is spent\. It resets at/);
  expect(await home.json("usage")).toMatchObject({
    accounts: [{ name: "chat:ana", turns: 2, inputTokens: 200, outputTokens: 10, usd: 2 }],
    budgets: [{ spentBy: ["chat:ana"] }],
  });
});

test("a broken config.json stops no inspection while the daemon runs", async () => {
  const chat = new FakeChannel();
  const home = await startHome({ servers: { chat } });
  await chat.exchange("one");
  await home.write("config.json", '{ "agent": ');
  for (const command of ["status", "events", "sessions", "grants"])
    expect(await home.run(command)).toMatchObject({ code: 0, errors: "" });
  expect(await home.run("usage")).toEqual({
    code: 0,
    output: expect.stringContaining("chat:ana"),
    errors: "",
  });
});

test("a home in which no daemon has run is empty, and stays so", async () => {
  const home = new Home();
  for (const command of ["events", "sessions", "grants", "usage"])
    expect(await home.run(command)).toMatchObject({ code: 0, errors: "" });
  expect(existsSync(join(home.path, "state"))).toBe(false);
});
