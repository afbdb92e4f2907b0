import { readFileSync, writeFileSync } from "node:fs";

import { join } from "node:path";
import TelegramServer from "telegram-test-api";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../../packages/channel-protocol/test/fake-api.ts";
import {
  ANN,
  BOB,
  FakeTelegram,
  FORUM,
  refusal,
  TOKEN,
} from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeAgent, startHome, waitFor } from "./harness/index.ts";
import { KEYS, Terminal } from "./harness/terminal.ts";

async function start(script?, { env = {}, servers = {}, config = {} } = {}) {
  const telegram = await FakeTelegram.start();
  const agent = new FakeAgent(script);
  const entry = { channel: "telegram", env: { ...telegram.env, ...env } };
  const home = await startHome({ servers: { telegram: entry, ...servers }, agent, config });
  const health = async () =>
    (await home.json("status")).servers.find(({ name }) => name === "telegram").health;
  return { telegram, agent, home, health };
}

test("a stranger is paired, becomes the operator, is answered, and can be shut out again", async () => {
  const { telegram, agent, home } = await start(undefined, { env: { TELEGRAM_ALLOW: "" } });
  telegram.write("/start", { from: { ...BOB, first_name: "Bob\u001b[2J" } });
  const [, code] = /hooman pair (\w+)/.exec((await telegram.posted("hooman pair")).text);
  expect((await home.run("pair")).output).toContain(`${code}  telegram:42 "Bob\\u001b[2J"`);
  expect(await home.run("pair", "WRONG")).toMatchObject({
    code: 1,
    errors: expect.stringContaining("Nobody is waiting"),
  });
  expect(await home.json("pair", code, "--operator")).toMatchObject({
    server: "telegram",
    user: "42",
    operator: true,
  });
  expect(JSON.parse(readFileSync(join(home.path, "config.json"), "utf8")).permissions.operators).toEqual([
    "telegram:42",
  ]);

  telegram.write("hello", { from: BOB });
  await telegram.posted("re: hello");
  expect((await home.run("pair", "--revoke", "telegram:42")).output).toContain("still an operator");
  telegram.write("again", { from: BOB });
  await expect.poll(() => telegram.sent.filter(({ text }) => text.includes("hooman pair"))).toHaveLength(2);
  expect(agent.turns).toHaveLength(1);
  expect(home.daemon.output).not.toContain(TOKEN);
});

test("at a terminal, the first person paired is offered as operator", async () => {
  const { telegram, home } = await start();
  telegram.write("hi", { from: BOB });
  const [, code] = /hooman pair (\w+)/.exec((await telegram.posted("hooman pair")).text);
  const terminal = new Terminal(home, ["pair", code]);
  await terminal.shows('Make telegram:42 "Bob" the operator?');
  terminal.type(KEYS.enter);
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect(readFileSync(join(home.path, "config.json"), "utf8")).toContain("telegram:42");
});

test("buttons, text and files stay in their topic, and General gets no thread id", async () => {
  const { telegram } = await start(async (turn) => {
    if (turn.content === "general") return "In General";
    if (!(await turn.permit("make report"))) return "Refused";
    writeFileSync(join(turn.session.cwd, "report.txt"), "numbers");
    await turn.call("send_file", { path: join(turn.session.cwd, "report.txt") });
    return "In the topic";
  });
  telegram.write("@test_bot report", { chat: FORUM, topic: 55 });
  const prompt = await telegram.posted("make report");
  telegram.press(prompt, "Allow", ANN);
  await waitFor(() => telegram.sent.some(({ document }) => document));
  telegram.write("@test_bot general", { chat: FORUM });
  await telegram.posted("In General");
  expect(telegram.sent).toMatchObject([
    { text: expect.stringContaining("Allowed"), message_thread_id: 55 },
    { text: "In the topic", message_thread_id: 55 },
    { document: { bytes: Buffer.from("numbers") }, message_thread_id: 55 },
    { text: "In General", message_thread_id: undefined },
  ]);
});

test("an album is one turn, and an awkward, long answer to it arrives as written", async () => {
  const awkward = "See https://example.com/a_b, a ` tick, <b> and <!channel>";
  const code = `${"😀".repeat(2100)}\n${"line();\n".repeat(600)}`;
  const { telegram, agent } = await start(() => `${awkward}\n\n\`\`\`js\n${code}\`\`\`\n\nThe end`);
  const pixel = Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  );
  for (const caption of ["compare", undefined, undefined, undefined]) {
    telegram.write(undefined, { caption, media_group_id: "a", photo: [telegram.file(pixel)] });
  }
  await telegram.posted("The end");
  expect(agent.turns.map(({ prompt }) => prompt.filter(({ type }) => type === "image").length)).toEqual([4]);
  expect(telegram.sent[0].text).toContain(awkward);
  const essence = (text) => text.replace(/\s/g, "");
  expect(essence(telegram.sent.map(({ text }) => text).join(""))).toBe(essence(`${awkward}${code}The end`));
});

test("a conflict shows in the status until the poller has recovered", async () => {
  const { telegram, health } = await start();
  await waitFor(() => telegram.called("getUpdates").length > 1);
  telegram.before.getUpdates = () =>
    Promise.reject(refusal(409, "Conflict: terminated by other getUpdates request"));
  telegram.timeOutPoll();
  await expect.poll(health).toMatchObject({ state: "degraded", detail: expect.stringContaining("409") });
  delete telegram.before.getUpdates;
  telegram.write("hello");
  await telegram.posted("re: hello");
  expect(await health()).toEqual({ state: "ok", detail: "@test_bot" });
});

test("a 429 while streaming stops all calls to the chat for its wait, and the answer then arrives once", async () => {
  const drafts = () => telegram.called("sendMessageDraft").length;
  const { telegram } = await start(async (turn) => {
    for (const count of [1, 2, 3]) {
      turn.say(`part ${count}, `);
      await waitFor(() => drafts() >= count);
    }
    return "the end";
  });
  telegram.before.sendMessageDraft = () => {
    if (drafts() === 3) throw refusal(429, "Too Many Requests", { retry_after: 4 });
  };
  telegram.write("stream");
  await telegram.posted("the end");
  expect(telegram.sent).toMatchObject([{ text: "part 1, part 2, part 3, the end" }]);
});

test("what the agent has posted with the channel's tool is not sent again as its answer", async () => {
  const { telegram } = await start(async (turn) => {
    if (turn.content === "first")
      await turn.call("telegram__send_message", { chat_id: "41", text: "re: first" });
    return `re: ${turn.content}`;
  });
  telegram.write("first");
  telegram.write("second");
  await telegram.posted("re: second");
  expect(telegram.sent.map(({ text }) => text)).toEqual(["re: first", "re: second"]);
});

test("it works against telegram-test-api", async () => {
  const port = await freePort();
  const server = new TelegramServer({ port, host: "127.0.0.1" });
  await server.start();
  onTestFinished(() => server.stop());
  const user = server.getClient(TOKEN, { userId: ANN.id, chatId: ANN.id });
  await start(async (turn) => `**Allowed:** ${await turn.permit("make")}`, {
    env: { TELEGRAM_API_URL: server.config.apiURL },
  });
  const posts = () => server.storage.botMessages.map(({ message }) => message);

  await user.sendMessage(user.makeMessage("build it"));
  const [[allow]] = (await waitFor(() => posts()[0])).reply_markup.inline_keyboard;
  await user.sendCallback(user.makeCallbackQuery(allow.callback_data));
  await expect
    .poll(posts)
    .toMatchObject([
      { text: expect.stringMatching(/make\n\nAllowed by TestName \(testUserName\)$/) },
      { text: "Allowed: true" },
    ]);
});
