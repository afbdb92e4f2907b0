import { expect, test, vi } from "vitest";
import { DENY, FOR_TURN, SANDBOX, shell, stage } from "../../test/stage.ts";

const own = (kind: string) => ({ kind, title: kind, input: {}, paths: ["/a"], diffs: [] });

/** Makes `turn` the running one of the member ana, so that the test can change it. */
function steered(turn) {
  const origin = { server: "slack", user: "ana", session: "C1" };
  const { signal } = new AbortController();
  const awaitPerson = (wait) => wait(signal);
  Object.assign(turn, {
    message: 1,
    conversation: "C1",
    origin,
    cause: "person",
    route: {},
    signal,
    awaitPerson,
  });
  return stage({ operators: ["slack:bob"] }, {}, { turnOf: () => turn, placeOf: () => SANDBOX });
}

test("one tap covers the agent's commands and edits until the turn ends, and each is on record", async () => {
  const { permit, channels, by, begin } = stage({ deny: ["agent:execute(rm *)"] });
  channels.script.push(FOR_TURN);
  const actions = [shell("make"), shell("ls > a"), own("edit"), shell("ls; rm a")];
  const allowed = [];
  for (const action of actions) allowed.push(await permit(action));
  expect(allowed).toEqual([true, true, true, false]);
  expect(by).toEqual([
    "person slack:ana, for the task",
    "task approval by person slack:ana",
    "task approval by person slack:ana",
    "rule agent:execute(rm *)",
  ]);
  begin();
  channels.script.push(DENY);
  expect(await permit(shell("make"))).toBe(false);
});

test("it covers no tool, fetch, host or change of mode, and is not offered for the last three", async () => {
  const { permit, allowed, reach, channels } = stage({}, {}, { placeOf: () => SANDBOX });
  channels.script.push(FOR_TURN, DENY, FOR_TURN, DENY, DENY, DENY);
  await permit(shell("make"));
  expect(await allowed("shop__buy")).toBe(false);
  expect([await permit(own("fetch")), await permit(own("fetch"))]).toEqual([true, false]);
  expect([await reach("a.test"), await permit(own("switch_mode"))]).toEqual([false, false]);
  expect(channels.shown.map(({ forTurn }) => forTurn)).toEqual([true, true, false, false, false, false]);
});

test("for a tool it covers that one tool", async () => {
  const { permit, allowed, channels } = stage();
  channels.script.push(FOR_TURN, DENY, DENY);
  expect([await allowed("shop__buy", { a: 1 }), await allowed("shop__buy", { a: 2 })]).toEqual([true, true]);
  expect([await allowed("shop__sell"), await permit(shell("ls"))]).toEqual([false, false]);
});

test("it ends when its giver may no longer approve", async () => {
  const { permit, channels, configure } = stage({ operators: ["slack:bob"] });
  channels.script.push({ ...FOR_TURN, user: "bob" }, { ...DENY, user: "eve" });
  expect([await permit(shell("a")), await permit(shell("b"))]).toEqual([true, true]);
  configure({ operators: ["slack:eve"] });
  expect(await permit(shell("c"))).toBe(false);
});

test.each([
  ["an operator's ends", "bob", false],
  ["the requester's own lasts", "ana", true],
])("%s when the requester adds to the task", async (_, user, lasts) => {
  const turn = { additions: 0 };
  const { permit, channels } = steered(turn);
  channels.script.push({ ...FOR_TURN, user }, DENY);
  expect([await permit(shell("a")), await permit(shell("b"))]).toEqual([true, true]);
  turn.additions++;
  expect(await permit(shell("c"))).toBe(lasts);
});

test("an operator's does not cover what was added while they were being asked", async () => {
  const turn = { additions: 0 };
  const { permit, channels } = steered(turn);
  const [first] = [permit(shell("a")), await channels.next()];
  turn.additions++;
  channels.answer({ ...FOR_TURN, user: "bob" });
  channels.script.push(DENY);
  expect([await first, await permit(shell("b"))]).toEqual([true, false]);
});

test("an answer that may be a bystander's allows once", async () => {
  const { permit, channels } = stage();
  channels.script.push({ ...FOR_TURN, user: undefined }, DENY);
  expect([await permit(shell("a")), await permit(shell("b"))]).toEqual([true, false]);
});

test("it also settles the requests that are open beside it", async () => {
  const { permit, channels } = stage();
  const both = Promise.all([permit(shell("a")), permit(shell("b"))]);
  await vi.waitFor(() => expect(channels.shown).toHaveLength(2));
  channels.answer(FOR_TURN);
  expect([await both, channels.outcomes]).toEqual([
    [true, true],
    ["allowed", "allowed"],
  ]);
});

test("the reason for a denial is a tool's result, and follows a command as a message", async () => {
  const { permit, decide, channels, late } = stage();
  channels.script.push({ ...DENY, reason: "too dear" }, { ...DENY, reason: "use pnpm" });
  expect(await decide("shop__buy")).toEqual({
    allowed: false,
    reason: "Denied by the user, who says: too dear",
  });
  expect(await permit(shell("npm install"))).toBe(false);
  expect(late).toMatchObject([
    { origin: { user: "ana" }, content: "Denied: agent:execute(npm install)\nThe reason: use pnpm" },
  ]);
});

test("a long diff comes whole as a file, without secrets", async () => {
  const { permit, channels } = stage({ secrets: ["hunter2hunter2"] });
  const newText = `${Array.from({ length: 500 }, (_, line) => `line ${line}`).join("\n")}\nhunter2hunter2\n`;
  channels.script.push(DENY);
  await permit({ ...own("edit"), diffs: [{ path: "/a", oldText: "old\n", newText }] });
  const { name, text } = channels.shown[0].attachment;
  expect([name, text.match(/^\+line/gm).length, text.includes("hunter2")]).toEqual([
    "change.diff",
    500,
    false,
  ]);
});
