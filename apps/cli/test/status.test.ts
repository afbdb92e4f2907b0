import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, forever, Home, rpcError, startHome, waitFor } from "./harness/index.ts";

const STATUS = "notifications/hooman/channel/status";

async function monitored(options) {
  const home = await startHome({
    ...options,
    config: { ...options.config, daemon: { metrics: { port: 0 } } },
  });
  const { url } = home.log.find((line) => line.url);
  async function ask(path, headers = {}) {
    const [response] = await once(get(url + path, { headers }), "response");
    return { code: response.statusCode, type: response.headers["content-type"], body: await text(response) };
  }
  return { home, ask, url };
}

test.each([[[]], [["--json"]], [["--watch"]]])("status %j says so if no daemon runs", async (flags) => {
  expect(await new Home().run("status", ...flags)).toEqual({
    code: 1,
    output: "",
    errors: expect.stringMatching(/The daemon is not running .* Start it with `hooman daemon`/),
  });
});

test("status puts what is wrong first, masked and harmless to the terminal", async () => {
  const chat = new FakeChannel({ features: ["ack", "reply", "status"] });
  chat.entry = { env: { CHAT_TOKEN: "quite-a-long-password" } };
  const agent = new FakeAgent(() => Promise.reject(rpcError(-32603, "no luck")));
  const home = await startHome({ servers: { chat }, agent });
  chat.notify(STATUS, { state: "degraded", detail: "409\x1b[2J for quite-a-long-password" });
  await chat.exchange("hello");

  const { code, output } = await home.run("status");
  expect(code).toBe(0);
  expect(output.split("\n").slice(0, 3)).toEqual([
    expect.stringContaining(`(pid ${home.daemon.pid})`),
    String.raw`! Server chat is degraded: 409\u{1b}[2J for [redacted]`,
    "! 1 failed message. See `hooman events`.",
  ]);
  expect(output).toMatch(/channel +chat +degraded\n/);
  expect(await home.json("status")).toMatchObject({ messages: { failed: 1 }, slots: { max: 10 } });
});

test("without a terminal, --watch gives JSON lines, and neither it nor the daemon loads what draws", async () => {
  const home = new Home();
  const [spy, loaded] = [join(home.path, "spy.cjs"), join(home.path, "loaded")];
  const note = `(url, context, next) => (fs.appendFileSync(${JSON.stringify(loaded)}, url + "\\n"), next(url, context))`;
  writeFileSync(spy, `const fs = require("fs"); require("module").registerHooks({ load: ${note} });`);
  home.env.NODE_OPTIONS = `--require ${spy}`;
  await home.write("config.json", { agent: new FakeAgent() });
  await home.start();

  expect((await home.run("status", "--watch")).errors).toContain("needs a terminal. Add --json");
  const watcher = home.spawn(["status", "--watch", "--json"]);
  await waitFor(() => watcher.output.includes("\n"));
  expect(JSON.parse(watcher.output.split("\n")[0]).lanes.idle).toEqual({ cards: [], omitted: 0 });
  watcher.stdout.destroy();
  expect(await watcher.ended).toBe(0);

  const sources = readFileSync(loaded, "utf8")
    .match(/^file:.*/gm)
    .map((url) => readFileSync(new URL(url), "utf8"));
  expect(sources.some((source) => source.includes("dashboard.watch"))).toBe(true);
  expect(sources.some((source) => /Conversations appear here|hooman_store_up/.test(source))).toBe(false);
});

test("the metrics count turns, decisions, deliveries and restarts, under labels that chats cannot add to", async () => {
  const chat = new FakeChannel();
  const agent = new FakeAgent(async (turn) => {
    if (turn.content === "slow") return forever();
    turn.usage = { inputTokens: 7, outputTokens: -3, totalTokens: 4 };
    return String(await turn.permit("ls"));
  });
  const { ask } = await monitored({ servers: { 'a"b\\c': chat }, agent });
  const reply = chat.exchange("hello", { session: "private-room" });
  chat.decide(await waitFor(() => chat.approvals[0]), "allow_once", "ana");
  await reply;
  const first = chat.connection;
  await expect.poll(async () => (await ask("/metrics")).body).toContain('outcome="delivered"} 1');
  first.kill();
  await waitFor(() => chat.connection !== first && chat.ready);
  chat.say("slow");
  chat.say("slow");

  const server = String.raw`"a\"b\\c"`;
  await expect
    .poll(async () => (await ask("/metrics")).body.split("\n"))
    .toEqual(
      expect.arrayContaining([
        'hooman_messages{state="waiting"} 1',
        'hooman_messages{state="running"} 1',
        'hooman_turns_total{state="finished"} 1',
        'hooman_turns_total{state="failed"} 0',
        'hooman_turn_duration_seconds_bucket{le="+Inf"} 1',
        'hooman_tokens_total{direction="input"} 7',
        'hooman_tokens_total{direction="output"} 0',
        'hooman_decisions_total{outcome="allowed",by="person"} 1',
        `hooman_events_total{server=${server}} 3`,
        `hooman_restarts_total{kind="server",name=${server}} 1`,
        `hooman_up{kind="server",name=${server}} 1`,
      ]),
    );
  const { type, body } = await ask("/metrics");
  expect(type).toContain("text/plain; version=0.0.4");
  expect(body).not.toMatch(/private-room|ana\b/);
  for (const line of body.split("\n").filter(Boolean))
    expect(line).toMatch(/^(# (HELP|TYPE) \w+ .+|\w+(\{(\w+="([^"\\]|\\["\\n])*",?)+\})? [\d.e+-]+)$/);
});

test("the endpoints answer only to a loopback name", async () => {
  const { ask, url } = await monitored({});
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const host of ["example.test", "localhost.example.test", "127.0.0.1.example.test:80"])
    expect((await ask("/metrics", { host })).code).toBe(403);
  expect((await ask("/healthz?probe", { host: "localhost:9000" })).code).toBe(200);
  expect((await ask("/other")).code).toBe(404);
});

test("a degraded channel leaves /healthz passing, and a failing store fails it until it works again", async () => {
  const chat = new FakeChannel({ features: ["ack", "reply", "status"] });
  const { home, ask } = await monitored({ servers: { chat } });
  const health = async () => ask("/healthz").then(({ code, body }) => [code, JSON.parse(body)]);
  await expect.poll(health).toEqual([200, { status: "ok", unwell: [] }]);
  chat.notify(STATUS, { state: "degraded", detail: "slow" });
  const unwell = [{ kind: "server", name: "chat", state: "degraded" }];
  await expect.poll(health).toEqual([200, { status: "degraded", unwell }]);

  using database = new DatabaseSync(join(home.path, "state/hooman.db"), { timeout: 10_000 });
  database.exec("CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'no room'); END");
  chat.say("refused");
  await expect.poll(health).toEqual([503, { status: "failing", unwell }]);
  expect((await home.run("status")).output.split("\n")[1]).toMatch(/^✗ The store fails.*no room/);

  database.exec("DROP TRIGGER full");
  await chat.exchange("accepted");
  await expect.poll(health).toEqual([200, { status: "degraded", unwell }]);
});

test("an edit that was refused shows in the status, until one is taken", async () => {
  const home = await startHome();
  const shown = async () => (await home.run("status")).output;
  await home.write("config.json", { agent: "echo", permissions: { denny: ["*"] } });
  await expect.poll(shown).toContain("✗ Your edit is not in force. config.json: permissions.denny");
  await home.write("config.json", { agent: "echo" });
  await expect.poll(shown).not.toContain("✗");
});
