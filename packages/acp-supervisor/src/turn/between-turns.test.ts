import { expect, test } from "vitest";
import { origin, run, supervise } from "../../test/supervise.ts";

const never = new AbortController().signal;
const correction = { origin, text: "use pnpm", attachments: [] };
const build = { sessionUpdate: "tool_call", toolCallId: "b", title: "make", status: "in_progress" };
const built = { sessionUpdate: "tool_call_update", toolCallId: "b", status: "completed" };
const ask = {
  request: "session/request_permission",
  params: {
    toolCall: { toolCallId: "c", kind: "execute", rawInput: { command: "ls" } },
    options: [{ optionId: "yes", kind: "allow_once", name: "Yes" }],
  },
};

function activity({ background }) {
  return new Promise((resolve) => {
    background.onActivity = resolve;
  });
}

test.each([
  ["injected", true],
  ["promptRequired", false],
  [undefined, false],
])("with the outcome %s, whether a message joins the turn is %s", async (steers, joins) => {
  const { open, got, touch } = supervise({ steers });
  const session = await open();
  expect([session.steerable, await session.steer(correction)]).toEqual([steers !== undefined, false]);
  const turn = run(session, [{ until: "go" }]);
  expect(await session.steer(correction)).toBe(joins);
  touch("go");
  await turn;
  const sent = { prompt: [{ text: "use pnpm" }], _meta: { steering: { idleBehavior: "promptRequired" } } };
  expect(got("_session/steering")).toMatchObject(steers ? [{ params: sent }] : []);
});

test("a plan is reported whole", async () => {
  const updates = [];
  const entries = [{ content: "Read", status: "completed", priority: "low" }];
  await run(await supervise().open(), [{ update: { sessionUpdate: "plan", entries } }], { updates });
  expect(updates).toEqual([{ type: "plan", plan: [{ text: "Read", status: "completed" }] }]);
});

test("a call left in progress is a task, and what follows it is a turn with its own requests", async () => {
  const asked = [];
  const permit = async (_, { command }) => asked.push(command) > 0;
  const { open, touch } = supervise({ host: { permit }, limits: { quietInCall: 100 } });
  const session = await open();
  const active = activity(session);
  await run(session, [{ update: build }, { later: [{ until: "go" }, { update: built }, ask] }]);
  expect(session.background.tasks).toEqual(["b"]);
  touch("go");
  await active;
  expect([session.background.tasks, asked]).toEqual([[], []]);
  const updates = [];
  const result = await session.background.follow(
    (update) => updates.push(update),
    never,
    () => updates.length === 0,
  );
  expect([result.text, asked]).toEqual([expect.stringContaining('"optionId":"yes"'), ["ls"]]);
  expect(session.background.active).toBe(false);
});

test("what the agent said just before a prompt is kept apart from that prompt's answer", async () => {
  const { open, touch } = supervise();
  const session = await open();
  const active = activity(session);
  await run(session, [{ later: [{ until: "go" }, { say: "Built." }] }]);
  touch("go");
  await active;
  expect((await run(session, [{ say: "Hello." }])).text).toBe("Hello.");
  expect(
    (
      await session.background.follow(
        () => {},
        never,
        () => false,
      )
    ).text,
  ).toBe("Built.");
});

test("what trails a cancelled turn begins nothing, and its request is refused", async () => {
  const { open, touch, journal, got } = supervise({ host: { permit: async () => true } });
  const session = await open();
  void activity(session);
  const stop = new AbortController();
  const steps = [{ later: [{ until: "go" }, { say: "more" }, ask] }, { until: "cancelled" }];
  const turn = run(session, steps, { signal: stop.signal });
  await expect.poll(() => got("session/prompt")).toHaveLength(1);
  stop.abort();
  touch("cancelled");
  await turn;
  touch("go");
  await expect.poll(() => journal().at(-1).result).toEqual({ outcome: { outcome: "cancelled" } });
  expect(session.background.active).toBe(false);
});

test("a session tells of each tool call that has ended, and of none that still runs", async () => {
  const session = await supervise().open();
  let ended = 0;
  session.onToolEnd = () => ended++;
  await run(session, [{ update: build }, { update: { ...built, status: "in_progress" } }]);
  expect(ended).toBe(0);
  await run(session, [{ update: built }, { update: { ...build, toolCallId: "c", status: "failed" } }]);
  expect(ended).toBe(2);
});
