import type { Turn } from "@hooman/core";
import { expect, test } from "vitest";
import { ONCE, shell, stage } from "../../test/stage.ts";

const operators = ["slack:olga", "jira:jo"];
const escalateTo = { server: "slack", session: "OPS" };
const from = (server: string, user?: string) => ({ origin: { server, user, session: "S" } });

// Each row: the listed operators, the turn, the action, where the approval goes, and who may answer it.
test.each<[string, string[], Partial<Turn>, "tool" | "shell", string?, string[]?]>([
  ["the requester approves a shell while nobody is operator", [], {}, "shell", "C1", ["ana"]],
  ["the requester or an operator approves a tool", operators, {}, "tool", "C1", ["ana", "olga"]],
  ["a shell needs an operator once there is one", operators, {}, "shell", "C1", ["olga"]],
  ["an operator elsewhere makes a shell impossible here", ["jira:ana"], {}, "shell"],
  ["no operator can see a private chat", operators, { private: true }, "shell"],
  [
    "an operator approves their own shell",
    operators,
    { ...from("slack", "olga"), private: true },
    "shell",
    "S",
    ["olga"],
  ],
  ["the local channel is an operator", operators, { ...from("local", "owner"), private: true }, "shell", "S"],
  [
    "a route may leave a shell to the requester",
    operators,
    { route: { approvers: "requester" } },
    "shell",
    "C1",
    ["ana", "olga"],
  ],
  [
    "a route may reserve tools for operators",
    operators,
    { route: { approvers: "operators" } },
    "tool",
    "C1",
    ["olga"],
  ],
  [
    "a route for operators with none listed approves nothing",
    [],
    { route: { approvers: "operators" } },
    "tool",
  ],
  ["anyone approves for a sender without a name", [], from("slack"), "tool", "S"],
  ["a sender without a name is no operator", operators, from("slack"), "shell", "S", ["olga"]],
  [
    "an automated sender never approves",
    [],
    { cause: "automated", route: { approvers: "requester" } },
    "tool",
  ],
  [
    "not even if they are an operator",
    operators,
    { ...from("slack", "olga"), cause: "automated", route: { escalateTo } },
    "tool",
  ],
  ["an operator approves for an automated sender", operators, { cause: "automated" }, "tool", "C1", ["olga"]],
  ["the person who scheduled a turn approves in it", [], { cause: "scheduled" }, "tool", "C1", ["ana"]],
  ["a channel without approvals denies", operators, from("jira", "jo"), "tool"],
  [
    "unless its route escalates",
    operators,
    { ...from("jira", "jo"), route: { escalateTo } },
    "tool",
    "OPS",
    ["olga"],
  ],
  ["escalation needs an operator there", [], { ...from("jira", "jo"), route: { escalateTo } }, "tool"],
  [
    "a chat that can approve does not escalate",
    operators,
    { route: { escalateTo } },
    "tool",
    "C1",
    ["ana", "olga"],
  ],
])("%s", async (_, operators, turn, action, session, approvers) => {
  const { allowed, permit, channels } = stage({ operators }, turn);
  channels.script.push({ ...ONCE, user: approvers?.[0] });
  expect(await (action === "tool" ? allowed("shop__buy") : permit(shell("ls")))).toBe(session !== undefined);
  expect(channels.shown.map((shown) => [shown.origin.session, shown.approvers])).toEqual(
    session ? [[session, approvers]] : [],
  );
});

test("neither a denial nor a time-out escalates", async () => {
  const { allowed, channels } = stage({ operators, timeout: 1 }, { route: { escalateTo } });
  channels.script.push({ kind: "approval", behavior: "deny" });
  expect([await allowed("shop__buy"), await allowed("shop__buy")]).toEqual([false, false]);
  expect(channels.shown.map(({ origin }) => origin.session)).toEqual(["C1", "C1"]);
});

test("someone who stops being an operator can no longer answer an open request", async () => {
  const { permit, channels, configure } = stage({ operators });
  const verdict = permit(shell("ls"));
  await channels.next();
  configure({ operators: ["slack:pat"] });
  channels.answer({ ...ONCE, user: "olga" });
  expect(channels.outcomes).toEqual([]);
  channels.answer({ ...ONCE, user: "pat" });
  expect(await verdict).toBe(true);
});
