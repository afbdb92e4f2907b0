import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FakeGitHub } from "../../../packages/channels/github/test/fake-github.ts";
import { FakeJira } from "../../../packages/channels/jira/test/fake-jira.ts";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { ANN, FakeTelegram, TOKEN } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeWhatsApp } from "../../../packages/channels/whatsapp/test/fake-whatsapp.ts";
import { FakeServer, Home } from "./harness/index.ts";
import { KEYS, Terminal } from "./harness/terminal.ts";

const read = (home, file) => readFileSync(join(home.path, file), "utf8");

test("a newcomer gets from init to an answer in Telegram, past a wrong token and a wrong code", async () => {
  const [home, telegram] = [new Home(), await FakeTelegram.start()];
  home.env.TELEGRAM_API_URL = telegram.url;
  const terminal = new Terminal(home, ["init", "--agent", "echo"]);
  await terminal.answer(/◆ .*Which channels/, " ", KEYS.enter);
  await terminal.answer(/◆ .*BotFather/, "7000:wrong-token", KEYS.enter);
  await terminal.answer(/◆ .*Try again/, KEYS.enter);
  await terminal.answer(/◆ .*BotFather/, TOKEN, KEYS.enter);
  await terminal.answer(/◆ .*Send any message/, "WRONG", KEYS.enter);
  telegram.write("hello");
  const [, code] = /hooman pair (\w+)/.exec((await telegram.posted("hooman pair")).text);
  await terminal.answer(/Nobody is waiting.*◆ +Send/s, code, KEYS.enter);
  await terminal.answer(/◆ .*Paired telegram/, KEYS.enter);
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect(terminal.output + read(home, "mcp.json")).not.toContain(TOKEN);
  expect(statSync(join(home.path, ".env")).mode & 0o777).toBe(0o600);
  expect((await home.json("config")).permissions.operators).toEqual([`telegram:${ANN.id}`]);

  expect((await home.run("doctor")).output).toMatch(/people on telegram: Ann.*No problems/s);
  telegram.write("are you there?");
  await home.start();
  await telegram.posted("You said: are you there?");
});

test("a script gets the same with flags, may run twice, and replaces nothing unasked", async () => {
  const [home, telegram] = [new Home(), await FakeTelegram.start()];
  const flags = ["init", "--agent", "echo", "--channel", "telegram", "--owner", "telegram:41"];
  await home.write("config.json", '{\n  // Mine\n  "toolNames": "{tool}"\n}');
  home.env.TELEGRAM_API_URL = telegram.url;
  expect(await home.run(...flags)).toMatchObject({
    code: 1,
    errors: expect.stringContaining("Set the variable TELEGRAM_BOT_TOKEN"),
  });
  home.env.TELEGRAM_BOT_TOKEN = "7000:wrong-token";
  expect(await home.run(...flags)).toMatchObject({ code: 1, errors: expect.stringContaining("--no-check") });
  expect(existsSync(join(home.path, ".env"))).toBe(false);

  home.env.TELEGRAM_BOT_TOKEN = TOKEN;
  expect((await home.run(...flags)).code).toBe(0);
  const files = () => ["config.json", "mcp.json", ".env"].map((file) => read(home, file));
  const written = files();
  expect(written).toEqual([
    expect.stringMatching(/Mine.*"telegram:41"/s),
    expect.stringContaining('"TELEGRAM_ALLOW": "41"'),
    `TELEGRAM_BOT_TOKEN=${TOKEN}\n`,
  ]);
  expect((await home.run(...flags, "--no-check")).code).toBe(0);
  expect(await home.run("init", "--agent", "codex", "--no-check")).toMatchObject({
    code: 1,
    errors: expect.stringContaining("--force"),
  });
  expect(files()).toEqual(written);
});

test("another host's server is copied without its secret, and only its read-only tools are allowed", async () => {
  const [home, notes] = [new Home(), new FakeServer()];
  const tool = (name, readOnlyHint) => ({
    name,
    inputSchema: { type: "object" },
    annotations: { readOnlyHint },
  });
  notes.handlers["tools/list"] = () => ({
    tools: [tool("read", true), tool("erase", false), tool("*", true)],
  });
  notes.entry = {
    env: { NOTES_TOKEN: "swordfish", KEY: "${input:api-key}", ROOT: "${workspaceFolder}/notes" },
  };
  mkdirSync(join(home.path, ".cursor"));
  await home.write(".cursor/mcp.json", { mcpServers: { "My Notes": notes, other: { command: "x" } } });
  await home.write(".claude.json", "{ broken");
  home.env.API_KEY = "marlin";

  expect(
    await home.run("init", "--agent", "echo", "--import", "My Notes", "--allow-read-only"),
  ).toMatchObject({ code: 0, errors: "" });
  expect(read(home, ".env")).toBe("MY_NOTES_SECRET=swordfish\nAPI_KEY=marlin\n");
  const { mcpServers } = JSON.parse(read(home, "mcp.json"));
  expect(Object.keys(mcpServers)).toEqual(["My Notes"]);
  expect(mcpServers["My Notes"].env).toEqual({
    NOTES_TOKEN: "${MY_NOTES_SECRET}",
    KEY: "${API_KEY}",
    ROOT: `${home.path}/notes`,
  });
  expect((await home.json("config")).permissions.allow).toEqual(["my_notes__read"]);
});

test("the built-in agent's key is tried as it is typed, and its models are offered", async () => {
  const provider = createServer(({ headers }, response) => {
    response
      .writeHead(headers.authorization === "Bearer good-key" ? 200 : 401)
      .end('{"data":[{"id":"small"},{"id":"large"}]}');
  });
  await once(provider.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void provider.close());
  const home = new Home();
  const url = `http://127.0.0.1:${provider.address().port}/v1`;
  const terminal = new Terminal(home, [
    "init",
    "--agent",
    "builtin",
    "--provider",
    "openai",
    "--base-url",
    url,
    "--cwd",
    ".",
  ]);
  await terminal.answer(/◆ .*API key/, "bad-key", KEYS.enter);
  await terminal.answer(/◆ .*Try again/, KEYS.enter);
  await terminal.answer(/◆ .*API key/, "good-key", KEYS.enter);
  await terminal.answer(/◆ .*Which model/, KEYS.down, KEYS.enter);
  await terminal.answer(/◆ .*Which channels/, KEYS.enter);
  await terminal.answer(/◆ .*These are meant only to read/, " ", KEYS.enter);
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect(JSON.parse(read(home, "config.json"))).toMatchObject({
    agent: { preset: "builtin", cwd: home.path },
    providers: [{ provider: "openai", options: { apiKey: "${OPENAI_API_KEY}", baseURL: url } }],
    llms: [{ options: { model: "large" }, default: true }],
    permissions: { allow: expect.arrayContaining(["agent:execute(git status)"]) },
  });
  expect(await home.run("doctor")).toMatchObject({
    code: 0,
    output: expect.stringContaining("model large: Its provider answers."),
  });
});

test("a gateway in the vendor's address variable gets the key, in init and afterwards", async () => {
  const keys = [];
  const gateway = createServer(({ headers }, response) => {
    keys.push(headers["x-api-key"]);
    response.end('{"data":[{"id":"small"}]}');
  });
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void gateway.close());
  const home = new Home();
  const bare = home.env;
  const baseURL = `http://127.0.0.1:${gateway.address().port}`;
  home.env = { ...bare, ANTHROPIC_BASE_URL: baseURL, ANTHROPIC_API_KEY: "gateway-key" };
  const flags = ["--agent", "builtin", "--provider", "anthropic", "--model", "small"];
  expect(await home.run("init", ...flags)).toMatchObject({ code: 0, errors: "" });
  expect(keys).toEqual(["gateway-key"]);

  home.env = bare;
  expect((await home.run("doctor")).output).toContain("model small: Its provider answers.");
  expect(keys).toEqual(["gateway-key", "gateway-key"]);
});

test("every other channel is asked for what it needs, and then works from the files alone", async () => {
  const home = new Home();
  const fakes = await Promise.all([
    new FakeSlack().start(),
    new FakeJira().start(),
    new FakeGitHub().start(),
    new FakeWhatsApp().start(),
  ]);
  const bare = home.env;
  home.env = Object.assign({ ...bare, WEBHOOK_PORT: "0" }, ...fakes.map(({ env }) => env));
  const channels = ["slack", "jira", "github", "whatsapp", "cron", "webhook"];
  expect(await home.run("init", "--agent", "echo", "--channel", ...channels)).toMatchObject({
    code: 0,
    errors: "",
  });
  expect(read(home, ".env")).toMatch(/^WEBHOOK_DEFAULT_SECRET=[\da-f]{64}$/m);

  home.env = bare;
  const { findings } = await home.json("doctor");
  const working = findings.filter(({ level, subject }) => level === "ok" && subject.startsWith("server "));
  expect(working.map(({ subject }) => subject)).toEqual(channels.map((name) => `server ${name}`));
});

test("beside a running daemon, a new channel loses nothing and one that runs is not started again", async () => {
  const [home, telegram] = [new Home(), await FakeTelegram.start()];
  Object.assign(home.env, telegram.env);
  await home.write("config.json", { agent: "echo" });
  await home.start();
  telegram.write("early");
  const flags = ["init", "--channel", "telegram", "--owner", `telegram:${ANN.id}`];
  expect((await home.run(...flags)).output).toContain("The running daemon takes the changes");
  await telegram.posted("You said: early");

  // The answer can go out before the daemon's own server has asked who it is.
  await expect.poll(async () => (await home.json("status")).servers[0].health?.state).toBe("ok");
  const starts = telegram.called("getMe").length;
  expect(await home.run(...flags)).toMatchObject({ code: 0, output: expect.stringContaining("It works") });
  expect(telegram.called("getMe")).toHaveLength(starts);
});
