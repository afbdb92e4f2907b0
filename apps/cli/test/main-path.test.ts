import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, FakeServer, forever, Home, startHome, waitFor } from "./harness/index.ts";

test("a message uses a tool, is approved in its chat and is answered there", async () => {
  const chat = new FakeChannel();
  const shop = new FakeServer({ tools: { buy: ({ item }) => `bought ${item}` } });
  const agent = new FakeAgent(async (turn) => (await turn.call("shop__buy", { item: turn.content })).text);
  const home = await startHome({ servers: { chat, shop }, agent });

  const reply = chat.exchange("milk", { thread: "t1", id: "e1" });
  const request = await waitFor(() => chat.approvals[0]);
  expect(shop.calls).toEqual([]);
  chat.decide(request, "allow_once", "ana");

  expect(await reply).toMatchObject({
    kind: "answer",
    text: "bought milk",
    meta: { session: "general", thread: "t1" },
  });
  expect(chat.acked).toEqual(["e1"]);
  expect(await home.stop()).toBe(0);
  expect(home.log).toContainEqual(
    expect.objectContaining({ conversation: "chat:hooman/channel:general", msg: "Turn finished." }),
  );
});

test("a conversation keeps its session and its directory across a restart, and shares neither", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  const home = await startHome({ servers: { chat }, agent });
  await chat.exchange("one", { session: "../a" });
  await chat.exchange("two", { session: "__a" });
  await home.stop();
  await home.start();
  await chat.exchange("three", { session: "../a" });

  const [one, two, three] = agent.turns.map(({ sessionId, session }) => ({ sessionId, cwd: session.cwd }));
  expect(three).toEqual(one);
  expect(two.sessionId).not.toBe(one.sessionId);
  expect(two.cwd).not.toBe(one.cwd);
  expect(join(one.cwd, "..")).toBe(join(home.path, "workspaces"));
  for (const path of [one.cwd, "state", "state/hooman.db", "state/control.sock"]) {
    expect(statSync(join(path.startsWith("/") ? "" : home.path, path)).mode & 0o077).toBe(0);
  }
});

test("the flags reach the sessions", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  const flags = "-s main -m bold --model deep --effort high --max-active-sessions 1 --session-idle 0".split(
    " ",
  );
  await startHome({ servers: { chat }, agent, flags });
  chat.notify("notifications/hooman/channel", { content: "no session" });
  await waitFor(() => chat.replies[0]);
  await chat.exchange("named", { session: "main" });
  await chat.exchange("other", { session: "other" });

  expect(agent.turns[1].sessionId).toBe(agent.turns[0].sessionId);
  expect(agent.received("session/close")).toEqual([{ sessionId: agent.turns[0].sessionId }]);
  const values = agent.received("session/set_config_option").map(({ value }) => value);
  expect(values.sort()).toEqual(["bold", "bold", "deep", "deep", "high", "high"]);
});

test("an attachment from the server's directory is copied and inlined, and any other stays a link", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  const home = await startHome({ servers: { chat }, agent });
  const photo = join(chat.connection.env.HOOMAN_ATTACHMENTS, "photo.png");
  const secret = join(home.path, "secret.txt");
  const pixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  writeFileSync(photo, pixel, "base64");
  writeFileSync(secret, "hunter2");
  await chat.exchange("look", { attachments: [photo, secret] });

  const { prompt } = agent.turns[0];
  expect(prompt).toContainEqual(
    expect.objectContaining({ type: "image", data: readFileSync(photo, "base64") }),
  );
  expect(JSON.stringify(prompt)).not.toContain("hunter2");
});

test("memory belongs to the person in private, and to the conversation elsewhere", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(async (turn) => {
    if (turn.content === "list") return (await turn.call("memory_list")).text;
    return (await turn.call("memory_store", { key: turn.content, content: "noted" })).text;
  });
  await startHome({ servers: { chat }, agent });
  await chat.exchange("diary", { session: "dm", private: true });
  await chat.exchange("agenda", { session: "team" });
  const listed = async (options) => (await chat.exchange("list", options)).text.match(/diary|agenda/g) ?? [];

  expect(await listed({ session: "another dm", private: true })).toEqual(["diary"]);
  expect(await listed({ session: "team", user: "bob" })).toEqual(["agenda"]);
  expect(await listed({ session: "bob's dm", user: "bob", private: true })).toEqual([]);
  expect(chat.approvals).toEqual([]);
});

test("a missing agent command is told to the chat, and the message runs once it is there", async () => {
  const [chat, agent] = [new FakeChannel(), new FakeAgent()];
  const home = await startHome({ servers: { chat }, agent: { command: "no-such-agent" } });
  const notice = await chat.exchange("hello");
  expect(notice.kind).toBe("notice");
  expect(notice.text).toMatch(/no-such-agent.*kept/);

  await home.write("config.json", { agent });
  await expect.poll(() => chat.replies.map(({ text }) => text)).toEqual([notice.text, "re: hello"]);
  expect(agent.turns[0].text).not.toMatch(/cut off/);
});

test("a server that will not start is reported while the rest work, and its stderr is logged without secrets", async () => {
  const chat = new FakeChannel();
  const args = ["-e", "console.error('bad token', process.env.BOT_TOKEN); process.exit(3)"];
  const broken = { command: process.execPath, args, env: { BOT_TOKEN: "dummy-token-1234567890" } };
  const home = await startHome({ servers: { chat, broken } });
  expect((await chat.exchange("hello")).text).toBe("re: hello");
  await expect
    .poll(() => home.log.filter(({ msg }) => msg.startsWith("bad token")).length)
    .toBeGreaterThan(1);
  expect(home.daemon.output).not.toContain("dummy-token");
});

test("an edit of the configuration restarts only what changed, and an invalid one changes nothing", async () => {
  const [chat, shop] = [new FakeChannel(), new FakeServer({ tools: { buy: () => "bought" } })];
  const agent = new FakeAgent(forever);
  const home = await startHome({ servers: { chat }, agent });
  chat.say("work");
  const turn = await waitFor(() => agent.turns[0]);

  await home.write("mcp.json", { mcpServers: { chat, shop } });
  await home.write("config.json", {
    agent,
    permissions: { allow: ["shop__buy"] },
    daemon: { shutdownGrace: 0 },
  });
  await expect.poll(() => turn.tools()).toContain("shop__buy");
  await home.write("config.json", { agent, permissions: { deny: ["shpo__buy"] } });
  await expect.poll(() => home.log.at(-1).msg).toMatch(/left as it was.*shpo.*shop/s);

  expect((await turn.call("shop__buy")).text).toBe("bought");
  expect([chat.connections.length, agent.connections.length, turn.cancelled]).toEqual([1, 1, false]);
});

test("with no configuration, the echo agent answers on the local channel", async () => {
  const home = new Home();
  await home.start();
  expect(await home.run("send", "hello there")).toMatchObject({
    code: 0,
    output: expect.stringContaining("hello there"),
  });
  expect(existsSync(join(home.path, "config.json"))).toBe(false);
});

test("a cost budget takes the built-in agent only where the cost can be known", async () => {
  const home = new Home();
  const useProvider = (provider) =>
    home.write("config.json", {
      providers: [{ name: "p", provider, options: { baseURL: "http://127.0.0.1:1/v1" } }],
      llms: [{ name: "m", provider: "p", options: { model: "m" } }],
      budgets: [{ per: "user", window: "day", usd: 5 }],
    });
  await useProvider("openai-compatible");
  await expect(home.start()).rejects.toThrow("The daemon ended");
  await useProvider("openrouter");
  await expect(home.start()).resolves.toBeUndefined();
});

test.for([
  [["--continue"], {}, /--continue does not apply/],
  [[], { daemon: { sessions: { max: "many" } } }, /config\.json.*daemon\.sessions\.max/],
  [[], { permissions: { allow: ["nowhere__*"] } }, /config\.json.*nowhere/],
  [
    [],
    { agent: "qwen", budgets: [{ per: "user", window: "day", usd: 5 }] },
    /budgets\[0\]\.usd.*reports no cost/,
  ],
])("a start with %j and %j is refused in plain words", async ([flags, config, words]) => {
  const home = new Home();
  await home.write("config.json", config);
  const { code, errors } = await home.run("daemon", ...flags);
  expect([code, errors]).toEqual([1, expect.stringMatching(words)]);
  expect(errors).not.toMatch(/^\s+at /m);
});

test("a damaged store is refused by name and left as it is", async () => {
  const home = new Home();
  const file = join(home.path, "state/hooman.db");
  mkdirSync(join(file, ".."));
  writeFileSync(file, "not a database ".repeat(100));
  expect(await home.run("daemon")).toMatchObject({
    code: 1,
    errors: expect.stringContaining(`${file}: it is damaged`),
  });
  expect(readFileSync(file, "utf8")).toBe("not a database ".repeat(100));
});
