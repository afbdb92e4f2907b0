import { expect, test } from "vitest";
import { ALERT, callAs, member, outsider, TERMINAL } from "../../../../channel-protocol/test/callers.ts";
import { start } from "../../test/start.ts";
import { ANN, BOB, BOT, GENERAL, STAFF } from "../../test/world.ts";

const DISCORD_ALLOW = [ANN.id, BOB.id, GENERAL, STAFF].join();
const inPrivate = ({ id }, more = {}) => member(id, id, { private: true, ...more });

test("the tools post, edit, react, read, fetch and delete", async () => {
  const { discord, host } = await start({ env: { DISCORD_ALLOW } });
  const call = callAs(host, member(ANN.id, GENERAL));
  const upload = discord.write("", {
    channel: GENERAL,
    author: BOB,
    attachments: [discord.file("a.txt", "inside")],
  });
  const { message_ids } = await call("send_message", { chat_id: GENERAL, text: "Hi @everyone" });
  const message = { chat_id: GENERAL, message_id: message_ids[0] };
  await call("edit_message", { ...message, text: `Hi <@${BOB.id}>` });
  await call("react", { ...message, emoji: "👍🏽" });
  const { messages } = await call("get_history", { chat_id: GENERAL });
  expect(messages).toMatchObject([{ user: BOT.id }, { user_name: "@bob", files: [{ name: "a.txt" }] }]);
  const theirs = { chat_id: GENERAL, message_id: upload.id };
  expect((await call("get_file", { ...theirs, file_id: messages[1].files[0].id })).text).toBe("inside");
  await expect(call("delete_message", theirs)).rejects.toThrow("only what send_message posted");
  await expect(call("react", { ...message, emoji: ".." })).rejects.toThrow("expected the emoji");
  await expect(
    call("send_message", { chat_id: GENERAL, text: "x", files: [import.meta.filename] }),
  ).rejects.toThrow("not a file that");
  await call("delete_message", message);
  expect(discord.sent).toEqual([]);
});

test("a tool reaches only what its caller could, and shows it only where everyone may see it", async () => {
  const { discord, host } = await start({ env: { DISCORD_ALLOW } });
  const [secret, staffThread] = [discord.thread(GENERAL, [ANN]), discord.thread(STAFF)];
  const chats = {
    general: GENERAL,
    staff: STAFF,
    // Under a channel that it is not in.
    staffThread: `${GENERAL}:${staffThread}`,
    secret,
    ann: ANN.id,
    annByChannel: discord.direct(ANN),
  };
  const reached = async (caller, tool = "get_history", more = {}) => {
    const names = [];
    for (const [name, chat_id] of Object.entries(chats)) {
      await callAs(host, caller)(tool, { chat_id, ...more }).then(
        () => names.push(name),
        (error) => expect(error.message).toContain("out of reach"),
      );
    }
    return names;
  };
  const all = Object.keys(chats);
  expect(await reached(TERMINAL)).toEqual(all);
  expect(await reached(inPrivate(ANN))).toEqual(all);
  expect(await reached(inPrivate(BOB))).toEqual(["general"]);
  expect(await reached(member(ANN.id, GENERAL))).toEqual(["general"]);
  expect(await reached(member(ANN.id, GENERAL, { operator: true }))).toEqual(["general"]);
  expect(await reached(member(ANN.id, STAFF, { operator: true }))).toEqual([
    "general",
    "staff",
    "staffThread",
  ]);
  expect(await reached(member(ANN.id, `${GENERAL}:${secret}`))).toEqual(["general", "secret"]);
  expect(await reached(inPrivate(BOB, { guest: true }))).toEqual([]);
  expect(await reached(outsider(ANN.id))).toEqual([]);
  expect(await reached(ALERT)).toEqual([]);
  expect(await reached(member(BOB.id, GENERAL), "send_message", { text: "Hi" })).toEqual(["general"]);
});

test("someone who is muted or kept from a channel's past gets neither through the bot", async () => {
  const { discord, host } = await start({ env: { DISCORD_ALLOW } });
  discord.deny(GENERAL, BOB, "SendMessages", "ReadMessageHistory");
  await expect(
    callAs(host, inPrivate(BOB))("send_message", { chat_id: GENERAL, text: "Hi" }),
  ).rejects.toThrow("out of reach");
  await expect(callAs(host, member(BOB.id, GENERAL))("get_history", { chat_id: GENERAL })).rejects.toThrow(
    "out of reach",
  );
});

test("a shared channel is open to other platforms, but not its private threads", async () => {
  const { discord, host } = await start({ env: { DISCORD_SHARED: GENERAL } });
  const read = (chat_id) => callAs(host, outsider("U1"))("get_history", { chat_id });
  expect((await read(discord.thread(GENERAL))).messages).toEqual([]);
  await expect(read(discord.thread(GENERAL, [ANN]))).rejects.toThrow("out of reach");
  await expect(callAs(host, TERMINAL)("get_history", { chat_id: STAFF })).rejects.toThrow("not admitted");
  discord.deny(GENERAL, BOT, "ReadMessageHistory");
  await expect(read(GENERAL)).rejects.toThrow("lacks Read Message History");
});
