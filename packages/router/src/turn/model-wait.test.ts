import { describe, expect, test } from "vitest";
import { echo, keyOf, settle, stage } from "../../test/stage.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const limited = (retryAfterMs) => ({ state: "limited", reason: "Overloaded (529)\nrequest 1", retryAfterMs });

async function waiting(ms, settings) {
  const staged = stage(settings);
  await staged.say("hi");
  await staged.finish(limited(ms));
  staged.runtime.respond = echo;
  return staged;
}

test("a short outage is told once, and the message then runs in the same session, with the note", async () => {
  const { runtime, say, clock, replies, store } = stage();
  const end = clock.now() + 8000;
  runtime.respond = (turn) => (clock.now() < end ? limited() : echo(turn));
  await say("hi");
  await clock.advance(15_000);
  expect(await replies()).toEqual([
    expect.stringMatching(/Overloaded \(529\)\. .* again in 1 second,/),
    "re: hi",
  ]);
  expect([runtime.requests.length, runtime.prompts.length]).toEqual([1, 5]);
  expect(runtime.prompts.at(-1).text).toContain("cut off");
  expect((await store.spent({ per: "route", name: "default" }, 0)).turns).toBe(1);
});

test("a stated wait is kept to and told, holds no slot, and keeps later messages behind it", async () => {
  const { router, runtime, say, clock, replies } = await waiting(HOUR);
  await say("hello?");
  await say("/status");
  expect(router.status().slots.used).toBe(0);
  await clock.advance(HOUR - 1);
  expect(await replies()).toEqual([
    expect.stringContaining("in 60 minutes, at 2030-01-15 13:00 UTC"),
    expect.stringContaining("Waiting for the model until 2030-01-15 13:00 UTC"),
  ]);
  await clock.advance(100);
  expect(runtime.contents).toEqual(["hi", "hi", "hello?"]);
});

test("a short wait gives its slot to another conversation", async () => {
  const { say, replies } = await waiting(30_000, { maxSessions: 1 });
  await say("other", { session: "b" });
  expect((await replies()).at(-1)).toBe("re: other");
});

test("a limit that is met while the session opens costs no history", async () => {
  const { runtime, say, clock, replies } = stage({ idleTimeout: 1 });
  runtime.respond = echo;
  await say("one");
  await clock.advance(1);
  runtime.refuse = () => limited(5000);
  await say("two");
  runtime.refuse = () => undefined;
  await clock.advance(5000);
  expect([runtime.prompts[1].session.id, (await replies()).length]).toEqual(["s1", 3]);
});

test("/stop ends the wait for good, and the next message runs at once", async () => {
  const { runtime, say, clock, replies } = await waiting(HOUR);
  await say("/stop");
  await say("next");
  expect((await replies()).slice(1)).toEqual(["Stopped 1 waiting message.", "re: next"]);
  clock.jumped += 2 * HOUR;
  await clock.advance(30_000);
  expect(runtime.contents).toEqual(["hi", "next"]);
});

test.for([
  ["another model", ({ say }) => say("/model deep")],
  ["new settings", ({ router }) => router.configure({})],
])("with %s it is tried at once", async ([, change]) => {
  const staged = await waiting(HOUR);
  await change(staged);
  await settle();
  expect((await staged.replies()).at(-1)).toBe("re: hi");
});

test("after a day it fails, and a reminder's text still arrives", { timeout: 60_000 }, async () => {
  const { router, runtime, say, finish, clock, replies, store } = stage();
  await say("remind me");
  const token = await router.returns.issue("cron", router.turnOf(keyOf("a")));
  await finish();
  runtime.respond = () => limited();
  const start = clock.now();
  await say("Take the ```pills```", { server: "cron", return: token });
  for (let next = start; next; next = await store.endPauses({ now: 0 })) {
    clock.jumped += next - clock.now();
    await clock.advance(10_000);
  }
  expect((clock.now() - start) / HOUR).toBeCloseTo(24, 0);
  expect(runtime.prompts.length).toBeLessThan(200);
  expect((await replies()).slice(1)).toEqual([
    expect.stringMatching(/unavailable for now.*pills/s),
    expect.stringMatching(/unavailable for a day.*\n````\nTake the ```pills```\n````$/s),
  ]);
  expect((await store.totals()).failed).toBe(1);
});

test("a wait of more than a day is not begun", async () => {
  const { replies } = await waiting(25 * HOUR);
  expect(await replies()).toEqual([expect.stringContaining("not be available within a day")]);
});

describe("the clock", () => {
  test.for([HOUR, 10_000])("going back by %i ms makes a wait neither longer nor shorter", async (jump) => {
    const { runtime, clock } = await waiting(50_000);
    await clock.advance(45_000);
    clock.jumped -= jump;
    await clock.advance(4000);
    expect(runtime.contents).toEqual(["hi"]);
    await clock.advance(1100);
    expect(runtime.contents).toEqual(["hi", "hi"]);
  });

  test("going back just before a wait does not shorten it", async () => {
    const { runtime, say, finish, clock } = stage();
    await say("hi");
    clock.jumped -= HOUR;
    await finish(limited(MINUTE));
    await clock.advance(MINUTE - 1000);
    expect(runtime.contents).toEqual(["hi"]);
  });

  test("going back while no router runs does not lengthen it", async () => {
    const { router, store } = await waiting(2 * MINUTE);
    await router.close();
    const { runtime, clock } = stage({ store, jumped: -HOUR });
    await clock.advance(2 * MINUTE + 100);
    expect(runtime.contents).toEqual(["hi"]);
  });

  test("going forward by days, as in a sleep, ends a wait and does not use up the day", async () => {
    const { runtime, clock, store } = await waiting(HOUR);
    runtime.respond = () => limited();
    clock.jumped += 72 * HOUR;
    await clock.advance(10_000);
    expect([runtime.prompts.length, await store.totals()]).toMatchObject([2, { waiting: 1, failed: 0 }]);
  });

  test("going back does not delay the retry of a missing agent", async () => {
    const { runtime, say, clock } = stage();
    runtime.refuse = () => ({ state: "unavailable", reason: "Log in." });
    await say("hi");
    clock.jumped -= HOUR;
    runtime.refuse = () => undefined;
    await clock.advance(1000);
    expect(runtime.contents).toEqual(["hi"]);
  });

  test.for([
    ["stands still", (clock) => (clock.jumped += HOUR)],
    ["runs on", (clock) => clock.sleepCounted(HOUR)],
  ])("of a turn does not count a sleep in which the monotonic one %s", async ([, sleep]) => {
    const { router, say, finish, clock, replies } = stage({ turnTimeout: MINUTE });
    await say("hi");
    sleep(clock);
    await clock.advance(1000);
    await router.turnOf(keyOf("a")).awaitPerson(async () => {});
    await clock.advance(1000);
    await finish();
    expect(await replies()).toEqual(["re: hi"]);
  });

  test("going back does not make a slow stream of events look like a loop", async () => {
    const { runtime, say, clock } = stage();
    runtime.respond = echo;
    for (let n = 0; n < 30; n++) {
      clock.jumped += n === 15 ? -HOUR : MINUTE;
      await say("tick", { automated: true });
    }
    expect(runtime.prompts.length).toBe(30);
  });
});
