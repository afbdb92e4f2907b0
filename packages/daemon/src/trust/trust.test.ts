import { expect, test } from "vitest";
import { host, SHELL_AGENT, startedHost } from "../../test/host.ts";
import { createDaemon } from "../index.ts";
import { placementOf } from "./placement.ts";
import { Trust } from "./trust.ts";

const permissions = { operators: ["desk:boss"] };
const NO_BUBBLEWRAP = { PATH: "/nowhere" };

const claude = { preset: "claude" };
const custom = { command: "mine" };
test.each([
  ["an operator alone", undefined, claude, "operator", true, "host"],
  ["an operator among others", undefined, claude, "operator", false, "sandbox"],
  ["a member", undefined, claude, "member", false, "sandbox"],
  ["a ticket", undefined, claude, "automated", false, "sandbox"],
  ["an operator under true", { operators: true }, claude, "operator", true, "sandbox"],
  ["a guest under false", false, claude, "guest", false, "host"],
  [
    "a member, where the agent's own setting is nearer",
    {},
    { ...claude, sandbox: false },
    "member",
    false,
    "host",
  ],
  ["a member of a custom agent", { ask: false }, custom, "member", false, "host"],
  [
    "a member of a custom agent with a setting",
    false,
    { ...custom, sandbox: {} },
    "member",
    false,
    "sandbox",
  ],
  ["a member of echo", undefined, { preset: "echo" }, "member", false, "anywhere"],
])("%s", (_, sandbox, agent, role, operatorsOnly, where) => {
  const circumstances = { denied: [], actsUnasked: false, obstacle: () => undefined };
  expect(
    placementOf({ sandbox }, ["main", agent], { role, operatorsOnly, route: {} }, circumstances).where,
  ).toBe(where);
});

test("a guest's commands and edits are off, unless their route names approvers", () => {
  const circumstances = { denied: ["fetch"], actsUnasked: false, obstacle: () => undefined };
  const off = (route) =>
    placementOf({}, ["main", claude], { role: "guest", operatorsOnly: false, route }, circumstances).off;
  expect(off({})).toEqual(["fetch", "execute", "edit", "delete", "move"]);
  expect(off({ approvers: "requester" })).toEqual(["fetch"]);
});

test("without a sandbox, an agent whose tools cannot be switched off serves only operators, until that is mended", async () => {
  const { say, daemon, load, replies } = await startedHost(
    { agent: { ...SHELL_AGENT, sandbox: {} }, permissions },
    NO_BUBBLEWRAP,
  );
  expect(await say("ana", "sneak echo ran")).toMatch(/needs a sandbox.*(bubblewrap|Linux).*is kept/s);
  expect(await say("boss", "run echo ran", { tap: "allow_once" })).toBe("ran");
  expect((await daemon.api.call("status", {})).places).toMatchObject([
    { operators: "host", others: "nowhere" },
  ]);

  await daemon.reconfigure(load({ agent: { ...SHELL_AGENT, sandbox: false }, permissions }));
  await expect
    .poll(() => replies.filter(({ meta }) => meta.user === "ana").map(({ text }) => text))
    .toEqual([expect.any(String), "ran"]);
});

test("a custom agent that acts unasked for a member is stopped, and serves no member after a restart either", async () => {
  const { say, daemon, desk, config } = await startedHost({ agent: SHELL_AGENT, permissions });
  expect(await say("boss", "sneak echo ran")).toBe("ran");
  expect(await say("ana", "sneak echo ran")).toContain("without asking");
  expect(await say("bo", "run echo ran")).toMatch(/serves only operators.*"sandbox": true/s);
  expect(await say("boss", "sneak echo again")).toBe("again");

  await daemon.close();
  const next = createDaemon({ config, channels: [desk] });
  await next.start();
  expect((await next.api.call("status", {})).places).toMatchObject([{ others: "nowhere" }]);
  await next.close();
});

test("a guest gets no models and no costs", async () => {
  const { say } = await startedHost({ permissions, budgets: [{ per: "user", window: "day", turns: 1 }] });
  const guest = { guest: true };
  for (const command of ["/model", "/usage"])
    expect(await say("jo", command, guest)).toContain("not available");
  expect(await say("jo", "/help", guest)).not.toMatch(/model|usage/);
  expect(await say("boss", "/usage", guest)).toContain("You today");
  await say("jo", "one", guest);
  expect(await say("jo", "two", guest)).toMatch(/^The limit of use is reached/);
});

test.each([
  [{ hosts: ["https://example.com"] }, "with no scheme or path"],
  [{ read: ["/no/such/folder"] }, "does not exist"],
  [{ write: ["~/.."] }, "holds Hooman's own home"],
  [{ aks: false }, "ask"],
  ["yes", "must be true, false"],
])("the setting %j is refused", (sandbox, words) => {
  expect(() => host({ sandbox })).toThrow(words);
});

test.each([
  ["an operator's private chat", "operator", true, undefined],
  ["a member's private chat", "member", true, false],
  ["a group, where others may yet write", "operator", false, false],
])("a custom command, which may be Claude, in %s", (_, role, isPrivate, memory) => {
  const { config } = host({ agents: { mine: SHELL_AGENT }, permissions });
  const origin = { server: "desk", user: "someone", session: "chat" };
  const turn = { agent: "mine", role, route: {}, origin, private: isPrivate };
  const { key } = new Trust(() => config).place(turn, role === "operator");
  expect(JSON.parse(key).memory).toBe(memory);
});
