import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FakeAgent, FakeChannel, forever, Home, startHome, waitFor } from "./harness/index.ts";
import { KEYS, Terminal } from "./harness/terminal.ts";

const SECRET = "quite-a-long-password";

async function daemonOnTerminal(script, { daemon = {}, env = {}, flags = [] } = {}) {
  const [home, chat, agent] = [new Home(), new FakeChannel(), new FakeAgent(script)];
  Object.assign(home.env, env);
  chat.entry = { env: { CHAT_TOKEN: SECRET } };
  await home.write("mcp.json", { mcpServers: { chat } });
  await home.write("config.json", { agent, daemon: { shutdownGrace: 0, ...daemon } });
  const terminal = new Terminal(home, ["daemon", ...flags]);
  await waitFor(() => chat.ready);
  return { home, chat, agent, terminal };
}

test("a conversation goes through the lanes, and can be followed, stopped and looked up in the log", async () => {
  const { home, chat, agent, terminal } = await daemonOnTerminal(
    (turn) => {
      turn.usage = { inputTokens: 1000, outputTokens: 500, totalTokens: 1500 };
      turn.update({ sessionUpdate: "usage_update", used: 30, size: 100 });
      if (turn.content === "quick") return "Done at once.";
      turn.say(`The token is ${SECRET}, and 日本語 too.`);
      return forever();
    },
    { daemon: { sessions: { max: 2 } }, env: { CI: "true" } },
  );
  await chat.exchange("quick", { session: "one" });
  await terminal.shows(/Idle 1 .*\n.*chat:one +1\.5k tok · ctx 30% +idle.*\n.*Done at once\./);

  for (const session of ["two", "two", "three", "four"]) chat.say("slow", { session });
  await terminal.shows(/chat:two +1 queued.*thinking.*\n.*The token is \[redacted\], and 日本語 too\./);
  await terminal.shows(/chat:four .*waiting for a slot/);
  await terminal.shows(/Disposed 1 .*\n +chat:one +made room/);
  await terminal.shows(/Slots 2\/2 .* 2 waiting/);

  terminal.type(KEYS.down);
  await terminal.shows("▌ chat:three");
  terminal.type(KEYS.enter);
  await terminal.shows(/chat:three .*\nana> slow\nThe token is/);
  terminal.type("s");
  await terminal.shows("Stop the turn of chat:three for good?");
  terminal.type("y");
  const notice = await waitFor(() => chat.replies.find(({ meta }) => meta.session === "three"));
  expect(notice).toMatchObject({ kind: "notice", text: expect.stringContaining("An operator stopped") });
  await expect
    .poll(() => agent.turns.filter(({ cancelled }) => cancelled).map(({ origin }) => origin.session))
    .toEqual(["three"]);

  terminal.type("l");
  await terminal.shows(/info +chat:hooman\/channel:three An operator stopped the turn/);
  terminal.type(KEYS.escape);
  await terminal.shows(/ 1 waiting[\s\S]*chat:four .*thinking/);
  terminal.type("q");
  await terminal.shows("Stop the daemon, with 2 messages running?");
  terminal.type("y");
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect(terminal.output).not.toContain(SECRET);
  expect(readFileSync(join(home.path, "state/daemon.log"), "utf8")).toContain("Turn finished.");

  // The turns that the shutdown cut off run again. The one that was stopped does not.
  await home.start();
  await waitFor(() => agent.turns.length === 6);
  expect(agent.turns.filter(({ origin }) => origin.session === "three")).toHaveLength(1);
  expect((await home.json("status")).messages).toMatchObject({ running: 2, waiting: 1 });
});

test("the local chat takes an approval and a question, also after a look at the lanes", async () => {
  const { terminal } = await daemonOnTerminal(async (turn) => {
    const allowed = await turn.permit("rm -r build");
    const { text } = await turn.call("ask_user", { question: "Which branch?", options: ["main", "next"] });
    return `${turn.content.replace("\n", "+")}: allowed ${allowed}, ${text}`;
  });
  await terminal.shows("t talk");
  terminal.type("t");
  await terminal.shows("/help lists the commands");
  terminal.type("\x1b[200~cut short \x1b[\x1b[201~\x15jk é😀 word\x17\x7f\x7f!");
  await terminal.shows("> jk é!█");
  terminal.type("\x15\x1b[200~clean\rup\x1b[201~");
  await terminal.shows("> clean↵up");
  terminal.type(KEYS.enter);
  await terminal.shows(/rm -r build[\s\S]*allow\?>/);
  terminal.type(KEYS.escape);
  await terminal.shows(/The local chat awaits your answer[\s\S]*local:main .*awaiting a person/);
  terminal.type("ty\r");
  await terminal.shows("[2] next");
  terminal.type("2\r");
  await terminal.shows(/clean\+up: allowed true, .*next/);
});

test("it follows the terminal's size, obeys NO_COLOR, and shows a chat's escape codes as text", async () => {
  const { chat, terminal } = await daemonOnTerminal(forever, { env: { NO_COLOR: "1" } });
  chat.say("\x1b]0;title\x07\x1b[31mred\x9b2J");
  await terminal.shows(String.raw`\u{1b}]0;title\u{7}\u{1b}[31mred\u{9b}2J`);

  // This emulator gives a cell to each of these marks, and we give none.
  chat.say("x\u{1193d}".repeat(100), { session: "odd" });
  await terminal.shows(/chat:odd .*thinking [1-9]\d*s\n.*\nIdle 0/);
  expect(terminal.rows[0]).toMatch(/^Hooman/);

  terminal.resize(200, 60);
  await terminal.shows(/In progress 2 ─+ +Idle 0 ─+ +Disposed 0/);
  await expect.poll(() => terminal.rows[59]).toContain("select");
  terminal.resize(60, 12);
  await terminal.shows(/^Hooman [\s\S]*\nIn progress 2 ─+\n.*chat:general[\s\S]*\nIdle 0/);
  await expect.poll(() => terminal.rows[11]).toContain("q stop daemon");
  expect(terminal.output.replaceAll("\x1b", "ESC")).not.toMatch(/ESC\[[\d;]*[1-9]\d*m|ESC\]|\x9b/);
});

test("status --watch outlasts a restart of the daemon, and leaves it running", async () => {
  const chat = new FakeChannel();
  const home = await startHome({ servers: { chat } });
  await chat.exchange("before", { session: "early" });
  const terminal = new Terminal(home, ["status", "--watch"]);
  await terminal.shows(/chat:early.*\n.*re: before/);

  await home.stop("SIGKILL");
  await terminal.shows("The daemon has gone.");
  await home.start();
  await chat.exchange("after", { session: "late" });
  await terminal.shows("re: after");
  expect(terminal.screen).not.toContain("has gone");

  terminal.type("q");
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect((await home.run("status")).code).toBe(0);
});

test("Ctrl-C lets a running turn finish, and says so meanwhile", async () => {
  const answer = Promise.withResolvers();
  const { chat, terminal } = await daemonOnTerminal(() => answer.promise, {
    daemon: { shutdownGrace: "1m" },
  });
  chat.say("slow");
  await terminal.shows("thinking");
  terminal.type(KEYS.ctrlC);
  await terminal.shows("Stopping.");
  answer.resolve("in time");
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect(chat.replies).toMatchObject([{ text: "in time" }]);
});

test("a second Ctrl-C on the dashboard ends the wait", async () => {
  const { chat, terminal } = await daemonOnTerminal(forever, { daemon: { shutdownGrace: "1h" } });
  chat.say("slow");
  await terminal.shows("thinking");
  // Two that come together count as one.
  const presses = setInterval(() => terminal.type(KEYS.ctrlC), 600);
  expect(await terminal.ended().finally(() => clearInterval(presses))).toEqual({ code: 0, usable: true });
});

test("closing the terminal stops the daemon in good order", async () => {
  const answer = Promise.withResolvers();
  const { home, chat, terminal } = await daemonOnTerminal(() => answer.promise, {
    daemon: { shutdownGrace: "1m" },
  });
  chat.say("slow");
  await terminal.shows("thinking");
  terminal.hangUp();
  await waitFor(() => readFileSync(join(home.path, "state/daemon.log"), "utf8").includes("Stopping."));
  answer.resolve("in time");
  expect((await terminal.ended()).code).toBe(0);
  expect(chat.replies).toMatchObject([{ text: "in time" }]);
});

/** Runs `code` in a daemon that shows its dashboard. */
async function sabotaged(code) {
  const preload = join(new Home().path, "preload.cjs");
  writeFileSync(preload, `process.on("SIGUSR2", () => { ${code} });`);
  const running = await daemonOnTerminal(undefined, { env: { NODE_OPTIONS: `--require ${preload}` } });
  await running.terminal.shows("Conversations appear here");
  running.terminal.signal("SIGUSR2");
  return running;
}

test("if the dashboard fails, the daemon goes on and shows its log", async () => {
  const { chat, terminal } = await sabotaged(
    'Array.prototype.toSpliced = () => { throw new Error("a fault"); };',
  );
  await terminal.shows("The dashboard failed");
  expect(await chat.exchange("hello")).toMatchObject({ text: "re: hello" });
  terminal.type(KEYS.ctrlC);
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
});

test("a crash leaves the terminal usable, with the error on it", async () => {
  const { terminal } = await sabotaged('throw new Error("a fault");');
  expect(await terminal.ended()).toEqual({ code: 1, usable: true });
  expect(terminal.screen).toContain("Error: a fault");
});

test("an error at the start leaves the terminal usable, with the error on it", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void taken.close());
  await once(taken, "listening");
  const home = new Home();
  await home.write("config.json", { agent: "echo", daemon: { metrics: { port: taken.address().port } } });
  const terminal = new Terminal(home, ["daemon"], [200, 24]);
  expect(await terminal.ended()).toEqual({ code: 1, usable: true });
  expect(terminal.screen).toContain("(EADDRINUSE). Choose another daemon.metrics.port.");
});

test("a newcomer gets the chat prompt, and --no-dashboard the log", async () => {
  const newcomer = new Terminal(new Home(), ["daemon"]);
  const { terminal } = await daemonOnTerminal(forever, { flags: ["--no-dashboard"] });
  await newcomer.shows(/Nothing is configured yet[\s\S]*\n>/);
  await terminal.shows(/info .*Hooman is running\./);
});

test("the welcome fits the screen, and gives a `hooman` to whoever started it by a script", async () => {
  const home = new Home();
  home.env.npm_lifecycle_event = "start";
  const terminal = new Terminal(home, ["daemon"]);
  await terminal.shows(/`echo`, an\nagent with no model.*`hooman init`.*\n`alias hooman=/s);
});

test("Ctrl-S holds the log, and not the daemon", async () => {
  const { chat, terminal } = await daemonOnTerminal(undefined, { flags: ["--no-dashboard"] });
  await terminal.shows("Hooman is running.");
  terminal.type("\x13");
  // Long enough for many lines of the log to have been written.
  for (const until = Date.now() + 500; Date.now() < until; ) await chat.exchange("hello");
  const held = terminal.output.length;
  terminal.type("\x11");
  await expect.poll(() => terminal.output.slice(held)).toContain("Turn finished.");
});
