import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BOB, FakeTelegram, FORUM } from "../../test/fake-telegram.ts";
import { start } from "../../test/start.ts";

const from = (name) => ({ forward_origin: { type: "hidden_user", sender_user_name: name } });
const LONG = "a".repeat(4090);

/** The contents of the events that these messages make, which all wait when the channel starts. */
async function contentsOf(...messages) {
  const telegram = await FakeTelegram.start();
  for (const [text, fields] of [...messages, ["/status"]]) telegram.write(text, { date: 100, ...fields });
  const { host } = await start({ telegram });
  await expect.poll(() => host.events.at(-1)?.content).toBe("/status");
  return host.events.slice(0, -1).map(({ content }) => content);
}

test("a comment and its forwards are one turn, each under its author", async () => {
  expect(
    await contentsOf(["true?"], ["one", from("Cy")], ["two", from("Di")], ["/new@a_bot", from("Cy")]),
  ).toEqual([
    "true?\n\nForwarded from Cy:\none\n\nForwarded from Di:\ntwo\n\nForwarded from Cy:\n/new@a_bot",
  ]);
});

test("a comment after a forward is not taken for part of it", async () => {
  expect(await contentsOf(["one", from("Cy")], ["true?"])).toEqual([
    "Forwarded from Cy:\none\n\nThe sender adds: true?",
  ]);
});

test("a hundred forwards are one turn", async () => {
  expect(await contentsOf(["sum up"], ...Array.from({ length: 100 }, () => ["a", from("Cy")]))).toHaveLength(
    1,
  );
});

test("a long paste is one turn even if a part starts with a path, but a command is its own", async () => {
  expect(await contentsOf([LONG], [`/srv/${LONG}`], ["/stop"])).toEqual([`${LONG}\n/srv/${LONG}`, "/stop"]);
});

test("what was sent apart stays apart, although it arrives together", async () => {
  expect(await contentsOf(["a"], ["b"], ["c", { ...from("Cy"), date: 160 }])).toHaveLength(3);
});

test("an unknown kind is a turn, and a pin is none", async () => {
  expect(await contentsOf([undefined, { pinned_message: {} }], [undefined, { hologram: {} }])).toEqual([
    expect.stringContaining("hologram"),
  ]);
});

test("a mention in a rich message is heard in a group", async () => {
  const { telegram, host } = await start();
  const text = [
    { type: "bold", text: { type: "mention", text: "@test_bot", username: "test_bot" } },
    " hello",
  ];
  telegram.write(undefined, { chat: FORUM, rich_message: { blocks: [{ type: "paragraph", text }] } });
  expect((await host.nextEvent()).content).toBe("hello");
});

test("each edit replaces the original, and one that changes nothing is dropped", async () => {
  const { telegram, host } = await start();
  const message = telegram.write("at 5");
  for (const text of ["at 5", "at 6", "at 6", "at 7"]) telegram.edit(message, { text });
  const { id } = await host.nextEvent();
  expect(await host.nextEvent()).toMatchObject({ content: "at 6", replaces: id });
  expect(await host.nextEvent()).toMatchObject({ content: "at 7", replaces: id });
  expect(new Set(host.events.map((event) => event.id)).size).toBe(3);
});

test("the edit of one caption brings its whole album", async () => {
  const telegram = await FakeTelegram.start();
  const album = ["a", "b"].map((name) =>
    telegram.write(undefined, { media_group_id: "g", photo: [telegram.file(name)] }),
  );
  telegram.edit(album[1], { caption: "which?" });
  const { host } = await start({ telegram });
  const { id } = await host.nextEvent();
  expect(await host.nextEvent()).toMatchObject({
    content: "which?",
    replaces: id,
    attachments: { length: 2 },
  });
});

test("in a group an edit that adds the mention is a new message, and one of an old message says what it is", async () => {
  const { telegram, host } = await start();
  const mention = { text: "@test_bot hello", entities: [{ type: "mention", offset: 0, length: 9 }] };
  const message = telegram.write("helo", { chat: FORUM });
  telegram.edit(message, { text: "hello" });
  telegram.edit(message, mention);
  telegram.edit({ ...message, message_id: 999, date: 1 }, mention);
  expect(await host.nextEvent()).toSatisfy((event) => event.content === "hello" && !event.replaces);
  expect((await host.nextEvent()).content).toMatch(/edited an earlier message.*\nhello$/);
});

test("an edit answers no approval, and a stranger's is not heard", async () => {
  const { telegram, host } = await start();
  const message = telegram.write("hello");
  host.askPermission({ meta: (await host.nextEvent()).meta });
  await telegram.posted("files__delete");
  telegram.edit({ ...message, from: BOB, chat: FORUM }, { text: "@test_bot hi" });
  telegram.edit(message, { text: "yes" });
  expect((await host.nextEvent()).content).toBe("yes");
  expect(host.answers).toEqual([]);
});

test("a draft's stop button is /stop", async () => {
  const { telegram, host } = await start();
  const chat = { id: 41, type: "private", first_name: "Ann" };
  telegram.push({ stopped_message_generation: { chat, draft_id: 1, message_thread_id: 5 } });
  expect(await host.nextEvent()).toMatchObject({ content: "/stop", meta: { user: "41", session: "41:5" } });
});

test("a self-hosted Bot API's file is read from its disk, and a missing one names the fix", async () => {
  const { telegram, host } = await start();
  telegram.localDirectory = mkdtempSync(join(tmpdir(), "bot-api-"));
  onTestFinished(() => rmSync(telegram.localDirectory, { recursive: true }));
  const [here, elsewhere] = [telegram.file(""), telegram.file("")];
  writeFileSync(join(telegram.localDirectory, here.file_id), "report");
  for (const document of [here, elsewhere]) telegram.write(undefined, { document });
  expect(readFileSync((await host.nextEvent()).attachments[0], "utf8")).toBe("report");
  expect((await host.nextEvent()).content).toContain("--dir");
});

test.each([
  [{ TELEGRAM_ALLOW: "1001234567890" }, /starts with a minus/],
  [{ TELEGRAM_ALLOW: "", TELEGRAM_ALLOWED_USERS: "41" }, /Did you mean TELEGRAM_ALLOW\?/],
  [{ TELEGRAM_SHARD: "-1001" }, /Did you mean TELEGRAM_SHARED\?/],
  [{ TELEGRAM_SHARED: "@team" }, /ids of groups/],
  [{ TELEGRAM_API_URL: "http://127.0.0.1:8081/bot" }, /without \/bot/],
])("%j could never take effect, and is refused", async (env, reason) => {
  await expect(start({ env })).rejects.toThrow(reason);
});
