import { expect, onTestFinished, test, vi } from "vitest";
import { ann, bob, stage } from "../../../test/stage.ts";

const admitting = (...allow) => ({ channel: { admission: { allow } } });
const stranger = (user) => ({ user, session: `dm-${user}`, name: user.toUpperCase(), private: true });

test("nobody is admitted until listed, as a person, by another id, or through their chat", async () => {
  expect(await (await stage(admitting())).channel.admit(ann)).toBe(false);
  const { channel, sent } = await stage(admitting("ann", "lobby"));
  expect(await channel.admit(ann)).toBe(true);
  expect(await channel.admit(bob)).toBe(false);
  expect(await channel.admit({ ...bob, aliases: ["ann"] })).toBe(true);
  expect(await channel.admit({ ...bob, session: "lobby" })).toBe(true);
  expect(sent).toEqual([]);
});

test("pairing outlasts a restart, and revoking also closes the person's chats to tools", async () => {
  const first = await stage(admitting());
  await first.channel.admit(stranger("bob"));
  await first.host.kill();

  const { host, channel } = await stage({ ...admitting("ann"), records: first.host.records });
  const [{ code }] = (await host.pair({ action: "list" })).pending;
  await expect(channel.checkReach("dm-bob")).rejects.toThrow("not admitted");
  expect(await host.pair({ action: "approve", code: code.toLowerCase() })).toEqual({
    person: { user: "bob", name: "BOB" },
    pending: [],
    paired: [{ user: "bob", name: "BOB" }],
    allowed: ["ann"],
  });
  await expect(host.pair({ action: "approve", code })).rejects.toThrow("Nobody is waiting");
  expect(await channel.admit(bob)).toBe(true);
  await channel.checkReach("room");

  await host.pair({ action: "revoke", user: "bob" });
  expect(await channel.admit(bob)).toBe(false);
  await expect(channel.checkReach("room")).rejects.toThrow("not admitted");
  await expect(host.pair({ action: "revoke", user: "ann" })).rejects.toThrow("allowlist");
});

test("codes go out at a limited rate, and last an hour", async () => {
  const { host, channel, sent } = await stage(admitting());
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  await Promise.all([..."aaabcdefghij"].map((user) => channel.admit(stranger(user))));
  const { pending } = await host.pair({ action: "list" });
  expect(pending.map(({ user }) => user)).toEqual([..."abcde"]);
  expect(sent).toHaveLength(5);
  vi.setSystemTime(Date.now() + 3_600_000);
  await expect(host.pair({ action: "approve", code: pending[0].code })).rejects.toThrow("Nobody is waiting");
});

test("no tool pairs anyone", async () => {
  const { host } = await stage({ ...admitting(), kind: "base" });
  expect((await host.listTools()).map(({ name }) => name)).toEqual(["reply"]);
  await expect(host.callTool("hooman/channel/pair", { action: "list" })).rejects.toThrow("no tool");
});

test("only a person whom nothing but * admits is a guest", async () => {
  const records = new Map([["paired/pat", { user: "pat" }]]);
  const options = { ...admitting("*", "ann", "lobby", "+4915"), records };
  const first = await stage(options);
  await first.channel.admit({ user: "cy", session: "room", aliases: ["+4915"] });
  await first.host.kill();

  const { host, channel } = await stage(options);
  const guestOf = async (meta, rest = {}) => {
    await channel.emit({ id: "1", content: "Hi", meta, ...rest });
    return (await host.nextEvent()).guest;
  };
  expect(await guestOf(bob)).toBe(true);
  expect(await guestOf({ session: "room" })).toBe(true);
  for (const user of ["ann", "pat", "cy"]) expect(await guestOf({ user, session: "room" })).toBeUndefined();
  expect(await guestOf({ ...bob, session: "lobby" })).toBeUndefined();
  expect(await guestOf(bob, { automated: true })).toBeUndefined();
});

test("an edit names the event that it replaces, and answers no approval", async () => {
  const { host, channel, sent } = await stage();
  host.askPermission({ meta: ann });
  await expect.poll(() => sent).toHaveLength(1);
  await channel.emit({ id: "1-edit", replaces: "1", content: "yes", meta: ann });
  expect(await host.nextEvent()).toMatchObject({ id: "1-edit", replaces: "1" });
  expect(host.answers).toEqual([]);
});
