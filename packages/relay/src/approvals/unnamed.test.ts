import { expect, test } from "vitest";
import { ALWAYS, DENY, ONCE, shell, stage } from "../../test/stage.ts";

const operators = ["slack:olga", "shop:boss"];
const olgaIn = (session: string, source?: string) => ({
  origin: { server: "slack", source, user: "olga", session },
});
const unnamed = (said: object) => ({ ...said, user: undefined });
const escalateTo = { server: "shop", session: "ops" };

test("a bystander's tap in a group cannot approve an operator's shell", async () => {
  const { permit, channels, by, store, problems } = stage({ operators }, olgaIn("C1"));
  channels.script.push(unnamed(ALWAYS));
  expect([await permit(shell("ls")), by, channels.outcomes]).toEqual([
    false,
    ["no named operator"],
    ["cancelled"],
  ]);
  expect(await store.listGrants()).toEqual([]);
  expect(problems).toEqual([expect.stringContaining("escalateTo")]);
});

test("such a tap passes the request on to escalateTo, and a denial does not", async () => {
  const { permit, channels, by } = stage({ operators }, { ...olgaIn("C1"), route: { escalateTo } });
  channels.script.push(unnamed(ONCE), { ...ONCE, user: "boss" }, unnamed(DENY));
  expect([await permit(shell("ls")), await permit(shell("ls"))]).toEqual([true, false]);
  expect(by).toEqual(["person shop:boss", "unnamed on slack"]);
});

test.each([
  ["that is marked as one", { ...olgaIn("C1"), private: true }],
  ["on Telegram, whose id is the user's", olgaIn("olga")],
  ["on Slack, whose id starts with D", olgaIn("D024", "slack")],
])("in an operator's private chat %s, it approves and makes a grant", async (_, turn) => {
  const { permit, channels, by } = stage({ operators }, turn);
  channels.script.push(unnamed(ALWAYS));
  expect([await permit(shell("ls")), await permit(shell("ls"))]).toEqual([true, true]);
  expect(by).toEqual(["unnamed on slack", "grant"]);
});

test("in a group it approves once what the requester could, and makes no grant", async () => {
  const { allowed, channels, by, store } = stage({ operators });
  channels.script.push(unnamed(ALWAYS));
  expect([await allowed("shop__buy"), by, await store.listGrants()]).toEqual([
    true,
    ["unnamed on slack"],
    [],
  ]);
});

test("it cannot stand in for an operator whom a member needs, and the request stays open", async () => {
  const { permit, channels, by } = stage({ operators });
  channels.script.push(unnamed(ONCE));
  const verdict = permit(shell("ls"));
  await channels.next();
  channels.answer({ ...DENY, user: "olga" });
  expect([await verdict, by]).toEqual([false, ["person slack:olga"]]);
});

test("it counts where a route escalates to an operator's private chat", async () => {
  const route = { escalateTo: { server: "shop", session: "boss" } };
  const { permit, channels, by } = stage({ operators }, { private: true, route });
  channels.script.push(unnamed(ONCE));
  expect([await permit(shell("ls")), by]).toEqual([true, ["unnamed on shop"]]);
});

test("a channel that may show a request to anyone is not asked for an operator, even in their private chat", async () => {
  const { permit, allowed, channels, begin } = stage({ operators }, { ...olgaIn("olga"), private: true });
  channels.anonymous.add("slack");
  expect([await permit(shell("ls")), channels.shown]).toEqual([false, []]);
  channels.script.push(unnamed(ONCE), { ...ONCE, user: "boss" }, unnamed(ONCE));
  expect(await allowed("shop__buy")).toBe(true);
  begin({ ...olgaIn("olga"), route: { escalateTo } });
  expect(await permit(shell("ls"))).toBe(true);
  begin({ ...olgaIn("olga"), route: { approvers: "requester" } });
  expect(await permit(shell("ls"))).toBe(true);
});
