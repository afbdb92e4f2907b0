import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { ANN, BOB, BOT, FakeTelegram, FORUM, refusal, TOKEN } from "../../test/fake-telegram.ts";
import { start } from "../../test/start.ts";

const inForum = { chat: FORUM };

test("a private message becomes an event, with what it quotes beside it", async () => {
  const { telegram, host } = await start();
  const quoted = { message_id: 5, from: BOB, text: "The build is red. Again." };
  const { message_id } = telegram.write("why?", { reply_to_message: quoted, quote: { text: "red" } });
  expect(await host.nextEvent()).toEqual({
    id: `7000:41:${message_id}`,
    content: "why?",
    attachments: [],
    private: true,
    sent_at: expect.any(Number),
    meta: { source: "telegram", user: "41", session: "41" },
    event: {
      message_id,
      user_name: "Ann (@ann)",
      reply_to: { message_id: 5, from: "Bob", text: "red" },
    },
  });
  expect(telegram.called("setMyCommands")[0].commands).toContainEqual(
    expect.objectContaining({ command: "stop" }),
  );
});

test("an update stays with Telegram until it is stored", async () => {
  const { telegram, host } = await start({ stores: false });
  telegram.write("hello");
  await host.status("degraded");
  await expect.poll(() => telegram.called("getUpdates").length).toBeGreaterThan(3);
  expect(telegram.updates).toHaveLength(1);
  host.stores = true;
  await host.nextEvent();
  await expect.poll(() => telegram.updates).toEqual([]);
});

test("a lower update id after an idle spell is not discarded", async () => {
  const { telegram, host } = await start();
  const lastPoll = () => telegram.called("getUpdates").at(-1);
  telegram.write("before");
  await expect.poll(() => lastPoll()?.offset).toBe(1001);
  telegram.timeOutPoll();
  await expect.poll(() => lastPoll().offset).toBeUndefined();
  telegram.nextUpdateId = 7;
  telegram.write("after");
  await expect.poll(() => host.events.map(({ content }) => content)).toEqual(["before", "after"]);
});

test("in a group it hears mentions, replies, commands and topics that it has joined", async () => {
  const { telegram, host } = await start();
  telegram.write("just chatting", inForum);
  telegram.write("@test_bot_2 not you", inForum);
  telegram.write("/stop@other_bot", inForum);
  telegram.write("@Test_Bot, hello", inForum);
  telegram.write("and this", {
    ...inForum,
    message_thread_id: 9,
    reply_to_message: { from: BOT, text: "Hi" },
  });
  telegram.write("/new@test_bot", inForum);
  telegram.write("not joined yet", { ...inForum, topic: 55 });
  telegram.write("@test_bot join", { ...inForum, topic: 55 });
  telegram.write("joined", { ...inForum, topic: 55 });
  const heard = (session) =>
    host.events.filter(({ meta }) => meta.session === session).map(({ content }) => content);
  await expect.poll(() => heard("-1001")).toEqual(["hello", "and this", "/new"]);
  await expect.poll(() => heard("-1001:55")).toEqual(["join", "joined"]);
});

test("bots and anonymous senders are dropped, and a forwarded command is only text", async () => {
  const { telegram, host } = await start({ env: { TELEGRAM_ALLOW: "*" } });
  telegram.write("beep", { from: { ...BOB, is_bot: true }, chat: { id: 41, type: "private" } });
  telegram.write("from a channel", { sender_chat: FORUM });
  telegram.write("/new", { forward_origin: { type: "user", sender_user: BOB } });
  telegram.write("/start");
  await expect
    .poll(() => host.events.map(({ content }) => content))
    .toEqual(["Forwarded from Bob:\n/new", "/help"]);
});

test("four photos with one caption are one event, across polls and in a group", async () => {
  const telegram = await FakeTelegram.start();
  const photo = (index, caption?) =>
    telegram.write(undefined, {
      ...inForum,
      caption,
      media_group_id: "a",
      photo: [telegram.file("small"), telegram.file(`photo ${index}`)],
    });
  photo(0);
  photo(1, "@test_bot compare");
  telegram.before.getUpdates = ({ offset }) =>
    offset === 1002 && [photo(2), photo(3), telegram.write("@test_bot next", inForum)];
  const { host } = await start({ telegram });
  const { content, attachments } = await host.nextEvent();
  expect(content).toBe("compare");
  expect(attachments.map((path) => readFileSync(path, "utf8"))).toEqual([
    "photo 0",
    "photo 1",
    "photo 2",
    "photo 3",
  ]);
  expect((await host.nextEvent()).content).toBe("next");
});

test("documents and voice are saved under harmless names, after a failed try", async () => {
  const { telegram, host } = await start();
  telegram.before.download = () => {
    delete telegram.before.download;
    throw refusal(502, "Bad Gateway");
  };
  telegram.write(undefined, { document: telegram.file("text", { file_name: "../../.bashrc" }) });
  telegram.write(undefined, { voice: telegram.file("sound") });
  const paths = [...(await host.nextEvent()).attachments, ...(await host.nextEvent()).attachments];
  expect(paths.map((path) => [basename(path), readFileSync(path, "utf8")])).toEqual([
    ["_.._.bashrc", "text"],
    ["voice.ogg", "sound"],
  ]);
});

test("a file that is too large is named, not fetched", async () => {
  const { telegram, host } = await start();
  telegram.write(undefined, {
    caption: "look",
    document: telegram.file("", { file_name: "a.iso", file_size: 2 ** 30 }),
  });
  expect((await host.nextEvent()).content).toMatch(/^look\n.*a\.iso.*20 MB/);
  expect(telegram.downloads).toEqual([]);
});

test("a stranger gets one code and no turn or download, until paired", async () => {
  const { telegram, host } = await start();
  telegram.write("@test_bot hi", { from: BOB, ...inForum });
  telegram.write(undefined, { from: BOB, photo: [telegram.file("x")] });
  telegram.write("let me in", { from: BOB });
  const [, code] = /hooman pair (\w+)/.exec((await telegram.posted("hooman pair")).text);
  await expect.poll(() => telegram.updates).toEqual([]);
  await host.pair({ action: "approve", code });
  telegram.write("in at last", { from: BOB });
  expect((await host.nextEvent()).content).toBe("in at last");
  await telegram.posted("You are paired");
  expect(telegram.sent.map(({ chat_id }) => chat_id)).toEqual([BOB.id, BOB.id]);
  expect(telegram.downloads).toEqual([]);
});

test("a group that becomes a supergroup keeps its conversation and its admission", async () => {
  const { telegram, host } = await start({ env: { TELEGRAM_ALLOW: "-5" } });
  telegram.write(undefined, { chat: { id: -5, type: "group" }, migrate_to_chat_id: FORUM.id });
  telegram.write("@test_bot hi", { from: BOB, ...inForum });
  const { meta } = await host.nextEvent();
  expect(meta.session).toBe("-5");
  await host.reply({ text: "Hello", meta });
  expect(telegram.sent[0].chat_id).toBe(FORUM.id);
});

test("after a conflict one poller recovers, and the status shows the fault meanwhile", async () => {
  const { telegram, host } = await start();
  await expect.poll(() => telegram.called("getUpdates")).toHaveLength(2);
  const body = JSON.stringify({ timeout: 0, allowed_updates: [] });
  await fetch(`${telegram.url}/bot${TOKEN}/getUpdates`, { method: "POST", body });
  expect((await host.status("degraded")).detail).toContain("Another program is polling");
  telegram.write("still there?");
  await host.nextEvent();
  await host.status("ok");
  expect(host.statuses.map(({ state }) => state)).toEqual(["ok", "degraded", "ok"]);
  expect(host.statuses[0].detail).toBe("@test_bot");
});

test("polling goes on after a refusal that looks final", async () => {
  const { telegram, host } = await start();
  await host.status("ok");
  telegram.before.getUpdates = () => {
    delete telegram.before.getUpdates;
    throw refusal(403, "Forbidden");
  };
  telegram.write("one");
  await host.status("degraded");
  telegram.write("two");
  await expect.poll(() => host.events.map(({ content }) => content)).toEqual(["one", "two"]);
});

test("in a group, a typed answer need not call on the bot, and counts only from an approver", async () => {
  const { telegram, host } = await start({ env: { TELEGRAM_ALLOW: String(FORUM.id) } });
  host.askQuestion({ question: "Which?", approvers: ["41"], meta: { session: String(FORUM.id) } });
  await telegram.posted("Which?");
  telegram.write("mine", { ...inForum, from: BOB });
  telegram.write("the red one", inForum);
  expect(await host.nextAnswer()).toMatchObject({ answer: "the red one", user: "41" });
  expect(host.events).toEqual([]);
});

test("a wrong token is told in the status, and not shown", async () => {
  const { host } = await start({ env: { TELEGRAM_BOT_TOKEN: "7000:wrong-token" } });
  const { detail } = await host.status("down");
  expect(detail).toContain("Telegram refused TELEGRAM_BOT_TOKEN");
  expect(detail).not.toContain("wrong-token");
});

test("a broken connection is told in the status, without the URL", async () => {
  const telegram = await FakeTelegram.start();
  telegram.hangsUp = true;
  const { host } = await start({ telegram });
  expect((await host.status("down")).detail).toBe("Telegram could not be reached for getMe (ECONNRESET).");
  telegram.hangsUp = false;
  await host.status("ok");
});

test("bad variables are all named, and none is shown", async () => {
  const failure = start({ env: { TELEGRAM_BOT_TOKEN: "hunter22", TELEGRAM_ALLOW: `${ANN.id}, @ann` } });
  await expect(failure).rejects.toThrow(
    /TELEGRAM_BOT_TOKEN is not valid.*\nTELEGRAM_ALLOW\[1\] is not valid/,
  );
  await expect(failure).rejects.not.toThrow("hunter22");
});

test("a host that only lists tools takes no update", async () => {
  const { telegram, host } = await start({ kind: "tools" });
  expect((await host.listTools()).map(({ name }) => name)).toContain("send_message");
  await host.close();
  expect(telegram.calls).toEqual([]);
});
