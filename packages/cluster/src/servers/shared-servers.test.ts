import { setImmediate } from "node:timers/promises";
import { METHOD } from "@hooman/channel-protocol";
import { EventEmitter } from "eventemitter3";
import { expect, test } from "vitest";
import { answered, begin, message, open, ROOMY } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";

const postgres = usePostgres();
const CHANNEL = { capabilities: { experimental: { "hooman/channel": {} } } };
const RESENDING = { capabilities: { experimental: { "hooman/channel": {}, "hooman/channel/ack": {} } } };

/** A pool whose servers stay `starting` until the test shakes hands for them. */
class Runner extends EventEmitter {
  views = new Map();
  requests = [];
  list = () => [...this.views.values()];
  whenListed = async () => {};

  async configure(entries) {
    const view = (name) => this.views.get(name) ?? { name, index: 0, state: "starting", tools: [] };
    this.views = new Map(Object.keys(entries).map((name) => [name, view(name)]));
  }

  connect(name, facts) {
    this.views.set(name, { ...this.views.get(name), state: "connected", ...facts });
    this.emit("connected", this.views.get(name));
  }

  request(_server, _method, _params, options) {
    const request = { ...options, ...Promise.withResolvers() };
    this.requests.push(request);
    return request.promise;
  }
}

/** A node that has these servers. */
async function start(url, name, entries, slots) {
  const [node, runner] = [await open(url, name, slots), new Runner()];
  const servers = node.share(runner, (entry) => entry);
  await servers.configure(entries);
  servers.start();
  return Object.assign(node, { runner, servers, url });
}

/** Two nodes with the server `chat`, which the first has taken. */
async function two() {
  const a = await start(await postgres.database(), "a", { chat: "program" });
  await expect.poll(() => a.runner.views.size).toBe(1);
  const b = await start(a.url, "b", { chat: "program" });
  await b.servers.whenListed();
  return [a, b];
}

const running = (nodes) => nodes.map(({ runner }) => runner.views.has("chat"));

test("a server runs on one node until it proves to be no channel, and again once its program changes", async () => {
  const nodes = await two();
  expect(running(nodes)).toEqual([true, false]);
  nodes[0].runner.connect("chat", {});
  await expect.poll(() => running(nodes)).toEqual([true, true]);
  await Promise.all(nodes.map(({ servers }) => servers.configure({ chat: "another" })));
  await expect.poll(() => running(nodes).sort()).toEqual([false, true]);
});

test("a plain server that comes back as a channel is left to one node", async () => {
  const nodes = await two();
  nodes[0].runner.connect("chat", {});
  await expect.poll(() => running(nodes)).toEqual([true, true]);
  nodes[1].runner.connect("chat", CHANNEL);
  await expect.poll(() => running(nodes).sort()).toEqual([false, true]);
});

test("a channel that leaves its holder's configuration moves, and its tools stay listed meanwhile", async () => {
  const [a, b] = await two();
  a.runner.connect("chat", { ...CHANNEL, tools: [{ name: "send" }] });
  await expect.poll(() => b.servers.list()).toMatchObject([{ state: "connected" }]);
  const [{ tools }] = b.servers.list();
  await a.servers.configure({});
  await expect.poll(() => running([a, b])).toEqual([false, true]);
  expect(b.servers.list()).toMatchObject([{ state: "starting", tools: [{ name: "send" }] }]);
  expect(b.servers.list()[0].tools).toBe(tools);
});

test("channels spread as nodes join, unless one is in the middle of a request or would lose an event", async () => {
  const entries = { busy: "program", forgetful: "program", one: "program", two: "program" };
  const a = await start(await postgres.database(), "a", entries);
  await expect.poll(() => a.runner.views.size).toBe(4);
  for (const name of Object.keys(entries)) a.runner.connect(name, name === "forgetful" ? CHANNEL : RESENDING);
  a.servers.request("busy", "tools/call");
  const b = await start(a.url, "b", entries);
  const shares = () => [a, b].map(({ runner }) => [...runner.views.keys()]);
  await expect.poll(shares).toEqual([
    ["busy", "forgetful"],
    ["one", "two"],
  ]);
  expect((await a.nodes()).map(({ channels }) => channels)).toEqual(shares());
});

test("a channel that moves has ended on one node before it starts on the other", async () => {
  const entries = { one: "program", two: "program" };
  const a = await start(await postgres.database(), "a", entries);
  await expect.poll(() => a.runner.views.size).toBe(2);
  a.runner.connect("one", RESENDING);
  const [{ configure }, ended] = [a.runner, Promise.withResolvers()];
  a.runner.configure = (entries) => configure.call(a.runner, entries).then(() => ended.promise);
  const b = await start(a.url, "b", entries);
  await expect.poll(() => a.runner.views.size).toBe(1);
  for (const node of [a, b]) {
    node.servers.start();
    await setImmediate();
    await node.store.records("n").write({});
  }
  const meanwhile = b.runner.views.size;
  ended.resolve();
  expect(meanwhile).toBe(0);
  await expect.poll(() => [...b.runner.views.keys()]).toEqual(["one"]);
});

test("a channel that keeps failing tries another node, and stays there if it fails on all", async () => {
  const [a, b] = await two();
  a.runner.connect("chat", { ...RESENDING, state: "down" });
  await expect.poll(() => running([a, b]), { timeout: 30_000 }).toEqual([false, true]);
  b.runner.connect("chat", RESENDING);
  b.runner.emit("notification", "chat", METHOD.status, { state: "down" });
  const offers = () => query(a.url, "SELECT offers FROM hooman.servers");
  await expect.poll(offers, { timeout: 30_000, interval: 500 }).toEqual([{ offers: [] }]);
  expect(await a.nodes()).toMatchObject([{ channels: [] }, { channels: ["chat"] }]);
});

test("a node without slots runs a channel only until a node with some has it too", async () => {
  const visitor = await start(await postgres.database(), "visitor", { chat: "program" }, 0);
  await expect.poll(() => running([visitor])).toEqual([true]);
  const daemon = await start(visitor.url, "daemon", { chat: "program" });
  await expect.poll(() => running([visitor, daemon])).toEqual([false, true]);
});

test("a forwarded request has its progress in order and its error whole, and fails when the holder leaves", async () => {
  const [a, b] = await two();
  const progress = [];
  const call = () =>
    b.servers
      .request("chat", "tools/call", {}, { onProgress: ({ n }) => progress.push(n) })
      .catch((error) => error);
  const [failing, stranded] = [call(), call()];
  await expect.poll(() => a.runner.requests.length).toBe(2);
  for (const n of [1, 2, 3]) a.runner.requests[0].onProgress({ n });
  a.runner.requests[0].reject({ code: -32602, message: "no", data: { permanent: true } });
  expect([await failing, progress]).toMatchObject([
    { code: -32602, message: "no", data: { permanent: true } },
    [1, 2, 3],
  ]);

  await a.close();
  expect([(await stranded).message, a.runner.requests[1].signal.aborted]).toEqual([
    expect.stringContaining("may or may not have run"),
    true,
  ]);
  expect(b.runner.requests).toEqual([]);
});

test("a request fails that is forwarded just as the node finds its holder gone", async () => {
  const [, b] = await two();
  b.retire();
  await expect.poll(() => b.nodes()).toMatchObject([{}, { slots: { max: 0 } }]);
  await b.store.records("n").write({});
  // With its name taken it cannot join again, which would be news of its own.
  await query(
    b.url,
    "DELETE FROM hooman.nodes WHERE name = 'a'; INSERT INTO hooman.nodes VALUES (DEFAULT, 'a', '', 0, 0)",
  );
  b.servers.start();
  await setImmediate();
  await expect(b.servers.request("chat", "tools/call")).rejects.toThrow("moved to another node");
});

test("only the holder hears and stores a channel's events, and delivers its replies", async () => {
  const [a, b] = await two();
  const heard = [];
  b.servers.on("notification", (_server, method) => heard.push(method));
  for (const method of [METHOD.event, METHOD.permission]) a.runner.emit("notification", "chat", method, {});
  await expect.poll(() => heard).toEqual([METHOD.permission]);

  await expect(b.store.add(message("c", "hi", { id: "e1" }), ROOMY)).rejects.toThrow("does not hold");
  expect(await a.store.add(message("c", "hi", { id: "e1" }), ROOMY)).toBe("stored");
  const end = answered(await begin(b));
  await b.store.endTurn(end);
  await b.store.settleReply(end.replies[0].id, { state: "set-aside", error: "not mine" });
  expect([await b.store.nextReplies("chat", 9), await a.store.nextReplies("chat", 9)]).toMatchObject([
    [],
    [{ text: "re: hi" }],
  ]);
});
