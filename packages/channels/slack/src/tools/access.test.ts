import { expect, test } from "vitest";
import { ALERT, callAs, member, outsider, TERMINAL } from "../../../../channel-protocol/test/callers.ts";
import { start } from "../../test/start.ts";

const env = { SLACK_ALLOW: "UADA,UBOB,UEVE,CGENERAL,COPS,DADA,DEVE" };
const eve = member("UEVE", "DEVE", { private: true });
const ada = member("UADA", "DADA", { private: true });
const adaInGeneral = member("UADA", "CGENERAL:1.5");
const reads = (channel) => [
  ["get_history", { channel }],
  ["get_thread", { channel, ts: "1.5" }],
  ["search_messages", { channel, query: "a" }],
  ["get_file", { channel, ts: "1.5", id: "F0" }],
  ["list_members", { channel }],
];
const writes = (channel) => [
  ["send_message", { to: channel, text: "a" }],
  ["upload_file", { to: `${channel}:1.5`, filename: "a", content: "a" }],
  ["edit_message", { channel, ts: "1.5", text: "a" }],
  ["delete_message", { channel, ts: "1.5" }],
  ["react", { channel, ts: "1.5", emoji: "x" }],
];

test("these tests cover every tool", async () => {
  const { host } = await start();
  const covered = [...reads(""), ...writes(""), ["list_channels"], ["list_users"]].map(([name]) => name);
  expect((await host.listTools()).map(({ name }) => name).sort()).toEqual(covered.sort());
});

test.each([
  ["a member, another's DM", eve, "DADA"],
  ["a member, another's DM by their user id", eve, "UADA"],
  ["a member, a private channel that they are not in", eve, "COPS"],
  ["a guest, a channel that they are in", { ...eve, guest: true }, "CGENERAL"],
  ["someone with the same id on another platform", outsider("UADA"), "DADA"],
])("no tool opens to %s", async (_, caller, channel) => {
  const { slack, host } = await start({ env });
  for (const [name, input] of [...reads(channel), ...writes(channel)])
    await expect(callAs(host, caller)(name, input)).rejects.toThrow("out of reach");
  expect(slack.posts).toEqual([]);
});

test.each([
  ["a member in a channel", adaInGeneral],
  ["an operator in a channel", { ...adaInGeneral, operator: true }],
  ["a bot's event", { ...member("BALERT", "CGENERAL:1.5"), automated: true }],
])("%s reads that channel, but no DM and no private channel", async (_, caller) => {
  const { host } = await start({ env });
  const call = callAs(host, caller);
  for (const [name, input] of [...reads("COPS"), ...reads("DADA")])
    await expect(call(name, input)).rejects.toThrow("out of reach");
  await call("get_history", { channel: "CGENERAL" });
  expect((await call("list_channels")).channels).toMatchObject([{ id: "CGENERAL" }]);
});

test("in a DM a member reads their channels until they are removed, and an operator reads any", async () => {
  const { slack, host } = await start({ env });
  const listed = async (caller) => (await callAs(host, caller)("list_channels")).channels.map(({ id }) => id);
  expect(await listed(ada)).toEqual(["CGENERAL", "COPS", "DADA"]);
  slack.members.COPS = ["UBOT"];
  expect(await listed(ada)).toEqual(["CGENERAL", "DADA"]);
  for (const caller of [TERMINAL, { ...eve, operator: true }])
    await callAs(host, caller)("get_history", { channel: "DADA" });
});

test("a file is fetched only from the message that has it", async () => {
  const { slack, host } = await start({ env });
  const [open, secret] = [slack.share("a.txt", "open"), slack.share("b.txt", "secret")];
  const { ts } = slack.write("", { channel: "CGENERAL", files: [open] });
  slack.write("", { files: [secret] });
  const get = ({ id }) => callAs(host, eve)("get_file", { channel: "CGENERAL", ts, id });
  expect((await get(open)).text).toBe("open");
  await expect(get(secret)).rejects.toThrow("has no file");
});

test("in a channel, a member changes only what was posted for them", async () => {
  const { slack, host } = await start({ env });
  const { posted } = await callAs(host, adaInGeneral)("send_message", { to: "CGENERAL", text: "a" });
  await expect(callAs(host, eve)("delete_message", posted[0])).rejects.toThrow("can change only");
  await callAs(host, adaInGeneral)("delete_message", posted[0]);
  expect(slack.posts).toEqual([]);
});

test("people are listed only to a full member in a DM", async () => {
  const { slack, host } = await start({ env });
  slack.guests.push("UEVE");
  await callAs(host, ada)("list_users");
  await callAs(host, adaInGeneral)("list_users", { user: "UBOB" });
  for (const caller of [eve, adaInGeneral, outsider("UADA"), ALERT])
    await expect(callAs(host, caller)("list_users")).rejects.toThrow("full member");
});

test("an automated event may post, and a shared channel is open to it and to other platforms", async () => {
  const { host } = await start({ env: { SLACK_ALLOW: "COPS", SLACK_SHARED: "CGENERAL" } });
  await callAs(host, ALERT)("send_message", { to: "COPS", text: "Disk full" });
  await expect(callAs(host, ALERT)("get_history", { channel: "COPS" })).rejects.toThrow("SLACK_SHARED");
  for (const caller of [ALERT, outsider("41")])
    await callAs(host, caller)("get_history", { channel: "CGENERAL" });
});
