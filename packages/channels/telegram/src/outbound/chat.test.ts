import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ANN, BOB, FORUM, refusal } from "../../test/fake-telegram.ts";
import { start } from "../../test/start.ts";

const meta = { user: "41", session: "41" };

function scratchFile(name) {
  const directory = mkdtempSync(join(tmpdir(), "telegram-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, name), "content");
  return join(directory, name);
}

test("text, files and buttons stay in their topic", async () => {
  const { telegram, host } = await start();
  const topic = { user: "41", session: "41:55" };
  await host.reply({
    text: "Here",
    attachments: [scratchFile("chart.png"), scratchFile("a b.csv")],
    meta: topic,
  });
  host.askPermission({ meta: topic });
  await telegram.posted("Approval needed");
  expect(telegram.sent).toMatchObject([
    { text: "Here", message_thread_id: 55 },
    { photo: { name: "chart.png", bytes: Buffer.from("content") }, message_thread_id: 55 },
    { document: { name: "a b.csv" }, message_thread_id: 55 },
    { buttons: expect.any(Array), message_thread_id: 55 },
  ]);
});

test("General gets no thread id, even if its messages have one", async () => {
  const { telegram, host } = await start();
  telegram.write("@test_bot hi", { chat: FORUM, topic: 1 });
  await host.reply({ text: "Hello", meta: (await host.nextEvent()).meta });
  expect(telegram.sent).toMatchObject([{ chat_id: FORUM.id, message_thread_id: undefined }]);
});

test("a file over the limit is named in the chat", async () => {
  const { telegram, host } = await start();
  const path = scratchFile("big.bin");
  truncateSync(path, 51 * 2 ** 20);
  await host.reply({ text: "", attachments: [path], meta });
  expect(telegram.sent).toMatchObject([{ text: "Could not send big.bin. The file is larger than 50 MB." }]);
});

test("a long answer arrives in valid parts, in order, with its code as code", async () => {
  const { telegram, host } = await start();
  const emoji = "👩‍👩‍👧".repeat(600);
  const code = Array.from({ length: 420 }, (_, line) => `line(${line});`).join("\n");
  await host.reply({ text: `${emoji}\n\`\`\`js\n${code}\n\`\`\``, meta });
  expect(
    telegram.sent
      .map(({ text }) => text)
      .join("")
      .replace(/\s/g, ""),
  ).toBe((emoji + code).replace(/\s/g, ""));
  expect(telegram.sent.map(({ entities }) => entities.map(({ language }) => language))).toEqual([
    [],
    ["js"],
    ["js"],
  ]);
  expect(telegram.sent[0].text).toMatch(/^(👩‍👩‍👧)+$/u);
});

test("formatting that Telegram refuses falls back to plain text", async () => {
  const { telegram, host } = await start();
  telegram.before.sendMessage = ({ entities }) => {
    if (entities.length > 0)
      throw refusal(400, "Bad Request: entity URL 'http://x.y' is invalid: Wrong HTTP URL");
  };
  await host.reply({ text: "See [this](http://x.y)", meta });
  expect(telegram.sent).toMatchObject([{ text: "See this (http://x.y)", entities: [] }]);
});

test("typing shows until there is text, which streams as a draft in private only", async () => {
  const { telegram, host } = await start();
  host.progress({ reply_id: "g", state: "working", text: "Hel", meta: { session: "-1001:55" } });
  host.progress({ reply_id: "p", state: "working", text: "**Hel**", meta });
  await expect.poll(() => telegram.called("sendMessageDraft")).toMatchObject([{ chat_id: 41, text: "Hel" }]);
  await expect
    .poll(() => telegram.called("sendChatAction"))
    .toMatchObject([{ chat_id: -1001, message_thread_id: 55 }]);
});

test("after a 429 on the third draft nothing is called until the wait is over, and the answer arrives once", async () => {
  const { telegram, host } = await start();
  const drafts = () => telegram.called("sendMessageDraft").length;
  telegram.before.sendMessageDraft = () => {
    if (drafts() === 3) throw refusal(429, "Too Many Requests", { retry_after: 2 });
  };
  for (const count of [1, 2, 3, 3]) {
    host.progress({ reply_id: "r", state: "working", text: `${Math.random()}`, meta });
    await expect.poll(drafts).toBe(count);
  }
  const reply = { reply_id: "r", text: "The whole answer", meta };
  await Promise.all([host.reply(reply), host.reply(reply)]);
  expect(telegram.sent).toMatchObject([{ text: "The whole answer" }]);
});

test.each([
  [refusal(429, "Too Many Requests", { retry_after: 30 }), { retry_after_ms: 30_000 }],
  [refusal(403, "Forbidden: bot was blocked by the user"), { permanent: true }],
  [refusal(401, "Unauthorized"), undefined],
  [refusal(502, "Bad Gateway"), undefined],
])("the host learns what to do after %j", async (failure, data) => {
  const { telegram, host } = await start();
  telegram.before.sendMessage = () => Promise.reject(failure);
  expect((await host.reply({ text: "Hello", meta }).catch((error) => error)).data).toEqual(data);
});

test("a reply follows a group that has moved", async () => {
  const { telegram, host } = await start();
  telegram.before.sendMessage = ({ chat_id }) => {
    if (chat_id === -5)
      throw refusal(400, "Bad Request: group chat was upgraded", { migrate_to_chat_id: FORUM.id });
  };
  await host.reply({ text: "Hello", meta: { session: "-5" } });
  expect(telegram.sent).toMatchObject([{ chat_id: FORUM.id }]);
});

test("only the approver's press counts, every press is answered, and the buttons are retired", async () => {
  const { telegram, host } = await start({ env: { TELEGRAM_ALLOW: "*" } });
  const request_id = host.askPermission({ meta, approvers: ["41"] });
  const prompt = await telegram.posted("files__delete");
  telegram.press(prompt, "Allow", BOB);
  await expect
    .poll(() => telegram.called("answerCallbackQuery"))
    .toMatchObject([{ text: "This is not yours to answer." }]);
  telegram.press(prompt, "Deny", ANN);
  expect(await host.nextAnswer()).toEqual({ request_id, behavior: "deny", user: "41" });
  host.resolve(request_id, "denied");
  expect((await telegram.posted("Denied")).reply_markup).toBeUndefined();
  expect(telegram.called("answerCallbackQuery")).toHaveLength(2);
});

test("the tools work in an admitted chat", async () => {
  const { telegram, host } = await start();
  const [message_id] = JSON.parse(
    (await host.callTool("send_message", { chat_id: 41, text: "Draft" })).text,
  ).message_ids;
  const message = { chat_id: "41", message_id };
  await host.callTool("edit_message", { ...message, text: "**Final**" });
  await host.callTool("react", { ...message, emoji: "❤️" });
  await host.callTool("forward_message", { ...message, from_chat_id: "41" });
  expect(telegram.sent).toMatchObject([{ text: "Final" }, { method: "forwardMessage" }]);
  await host.callTool("delete_message", message);
  expect(telegram.called("setMessageReaction")[0].reaction).toEqual([{ type: "emoji", emoji: "❤" }]);
  expect(telegram.called("deleteMessage")).toEqual([{ chat_id: 41, message_id }]);
  expect(JSON.parse((await host.callTool("get_chat", { chat_id: "41" })).text)).toEqual({ ...FORUM, id: 41 });
});

test("no tool reaches a chat that is not admitted, or sends a file from elsewhere", async () => {
  const { telegram, host } = await start({ kind: "base" });
  const message = { chat_id: "99", message_id: 1 };
  const calls = [
    ["reply", { chat_id: "99:41", text: "x" }],
    ["send_message", { chat_id: "99", text: "x" }],
    ["edit_message", { ...message, text: "x" }],
    ["delete_message", message],
    ["react", message],
    ["forward_message", { ...message, from_chat_id: "41" }],
    ["forward_message", { ...message, chat_id: "41", from_chat_id: "99" }],
    ["get_chat", { chat_id: "99" }],
  ];
  for (const [name, input] of calls)
    expect((await host.callTool(name, input)).text).toContain("99 is not admitted");
  expect(new Set(calls.map(([name]) => name)).size).toBe((await host.listTools()).length);
  const files = [scratchFile("private.txt")];
  expect((await host.callTool("send_message", { chat_id: "41", text: "x", files })).text).toContain(
    "HOOMAN_FILE_ROOTS",
  );
  expect(telegram.calls.filter(({ params }) => params.chat_id)).toEqual([]);
});

test("a file is a photo by its bytes, whatever its name", async () => {
  const { telegram, host } = await start();
  const [photo, document] = [scratchFile("chart"), scratchFile("scan.png")];
  writeFileSync(photo, Buffer.from("ffd8ffe000104a46494600", "hex"));
  writeFileSync(document, "%PDF-1.7\n");
  await host.reply({ text: "", attachments: [photo, document], meta });
  expect(telegram.sent.map(({ method }) => method)).toEqual(["sendPhoto", "sendDocument"]);
});

test("a plan stands in one silent message, which is edited and goes with the answer", async () => {
  const { telegram, host } = await start();
  const plan = (status) => ({ reply_id: "r", state: "working", plan: [{ text: "Ask @bob", status }], meta });
  host.progress(plan("in_progress"));
  const posted = await telegram.posted("▸ Ask @bob");
  expect(posted).toMatchObject({ disable_notification: true, entities: [{ type: "code" }] });
  host.progress(plan("completed"));
  expect((await telegram.posted("1 of 1 done")).message_id).toBe(posted.message_id);
  await host.reply({ reply_id: "r", text: "Done", meta });
  await expect.poll(() => telegram.sent).toMatchObject([{ text: "Done" }]);
});
