import { expect, test } from "vitest";
import { ALERT, callAs, member, outsider, TERMINAL } from "../../../channel-protocol/test/callers.ts";
import { start } from "../test/start.ts";

const env = { TELEGRAM_ALLOW: "41,42,-1001,-1002" };
const annInPrivate = member("41", "41", { private: true });
const annInGroup = member("41", "-1001:5");
const callsOn = (chat_id) => [
  ["send_message", { chat_id, text: "a" }],
  ["edit_message", { chat_id, message_id: 1, text: "a" }],
  ["delete_message", { chat_id, message_id: 1 }],
  ["react", { chat_id, message_id: 1 }],
  ["forward_message", { from_chat_id: chat_id, message_id: 1, chat_id: "41" }],
  ["forward_message", { from_chat_id: "41", message_id: 1, chat_id }],
  ["get_chat", { chat_id }],
];

test.each([
  ["a member, another's private chat", annInPrivate, "42"],
  ["a member, a group that they have left", annInPrivate, "-1002"],
  ["a guest, any other chat", { ...annInPrivate, guest: true }, "-1001"],
  ["someone with the same id on another platform", outsider("42"), "42"],
])("no tool opens to %s", async (_, caller, chat) => {
  const { telegram, host } = await start({ env });
  telegram.members = { "-1001": [41] };
  const names = (await host.listTools()).map(({ name }) => name);
  expect(new Set(callsOn(chat).map(([name]) => name))).toEqual(new Set(names));
  for (const [name, input] of callsOn(chat))
    await expect(callAs(host, caller)(name, input)).rejects.toThrow("out of reach");
  expect(telegram.sent).toEqual([]);
});

test("a member posts where they are, and from a group reads only that group", async () => {
  const { telegram, host } = await start({ env });
  telegram.members = { "-1001": [41], "-1002": [41] };
  await callAs(host, annInPrivate)("forward_message", {
    from_chat_id: "41",
    message_id: 1,
    chat_id: "-1002",
  });
  const call = callAs(host, annInGroup);
  await call("send_message", { chat_id: "41", text: "a" });
  await call("get_chat", { chat_id: "-1001" });
  await expect(call("get_chat", { chat_id: "-1002" })).rejects.toThrow("Ask in a private chat");
  await expect(
    call("forward_message", { from_chat_id: "-1001", message_id: 1, chat_id: "41" }),
  ).rejects.toThrow("Only an operator");
});

test("in a group, a member changes only what was posted for them", async () => {
  const { host } = await start({ env });
  const { message_ids } = await callAs(host, annInGroup)("send_message", { chat_id: "-1001", text: "a" });
  const message = { chat_id: "-1001", message_id: message_ids[0] };
  await expect(callAs(host, member("42", "-1001"))("delete_message", message)).rejects.toThrow(
    "can change only",
  );
  await callAs(host, annInGroup)("edit_message", { ...message, text: "b" });
  await callAs(host, TERMINAL)("delete_message", message);
});

test("an automated event posts to admitted chats and reads none, and a shared group is open to all but guests", async () => {
  const { host } = await start({ env: { ...env, TELEGRAM_SHARED: "-1003" } });
  await callAs(host, ALERT)("send_message", { chat_id: "41", text: "Disk full" });
  await expect(callAs(host, ALERT)("send_message", { chat_id: "43", text: "a" })).rejects.toThrow(
    "not admitted",
  );
  await expect(callAs(host, ALERT)("get_chat", { chat_id: "41" })).rejects.toThrow("TELEGRAM_SHARED");
  for (const caller of [ALERT, outsider("7")]) await callAs(host, caller)("get_chat", { chat_id: "-1003" });
  await expect(
    callAs(host, { ...annInPrivate, guest: true })("get_chat", { chat_id: "-1003" }),
  ).rejects.toThrow("guest");
});
