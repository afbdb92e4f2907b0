import { expect, test } from "vitest";
import { keyOf, settle, stage } from "../../test/stage.ts";

const MINUTE = 60_000;

/** A conversation whose first turn has left a build running. */
async function building(settings = {}, sender = {}) {
  const scene = stage(settings);
  const result = Promise.withResolvers();
  const followed = Promise.withResolvers();
  const background = {
    tasks: ["build"],
    active: false,
    attend() {
      wake();
      return followed.promise;
    },
    follow() {
      followed.resolve();
      return result.promise.finally(() => {
        background.active = false;
      });
    },
  };
  const wake = () => {
    background.active = true;
    background.onActivity();
    return settle();
  };
  const end = (outcome) => {
    result.resolve(outcome);
    return settle();
  };
  scene.runtime.equip = () => (scene.runtime.requests.length === 1 ? { background } : {});
  await scene.say("build it", sender);
  await scene.finish("started");
  return { ...scene, background, wake, end };
}

test("what the agent says later is posted, in a turn of the person who started the work", async () => {
  const { say, finish, background, wake, end, router, replies, runtime } = await building(
    { isOperator: ({ user }) => user === "olga" },
    { guest: true, thread: "t" },
  );
  await say("hello", { user: "olga" });
  await finish("hi");
  background.tasks = [];
  await wake();
  expect(router.turnOf(keyOf("a"))).toMatchObject({ role: "guest", origin: { user: "ana", thread: "t" } });
  await end({ state: "finished", text: "It passed." });
  expect([await replies(), runtime.prompts.length]).toEqual([["started", "hi", "It passed."], 2]);
});

test("a request of background work gets a turn, which may end without a word", async () => {
  const { router, end, replies } = await building();
  const asker = await router.attend(keyOf("a"), () => router.turnOf(keyOf("a"))?.origin.user);
  await end({ state: "finished", text: "" });
  expect([asker, await replies()]).toEqual(["ana", ["started"]]);
});

test("without background work, a request between turns gets none", async () => {
  const { router, background } = await building();
  background.tasks = [];
  expect(router.attend(keyOf("a"), () => router.turnOf(keyOf("a")))).toBeUndefined();
});

test("if the agent dies while it reports, it is asked again", async () => {
  const { wake, end, runtime } = await building();
  await wake();
  await end({ state: "gone", reason: "It died." });
  expect(runtime.running[0].content).toContain("Say how that work stands");
});

test("after /new the old session is closed, and says nothing", async () => {
  const { say, wake, runtime } = await building();
  await say("/new");
  await wake();
  expect([runtime.closed, runtime.prompts.length]).toEqual([["s1"], 1]);
});

test("the session outlasts the idle time up to its limit, and the chat hears when it is closed", async () => {
  const { clock, runtime, replies } = await building({ idleTimeout: MINUTE, backgroundTimeout: 10 * MINUTE });
  await clock.advance(10 * MINUTE);
  expect(runtime.closed).toEqual([]);
  await clock.advance(2 * MINUTE);
  expect([runtime.closed, await replies()]).toEqual([
    ["s1"],
    ["started", expect.stringContaining("background")],
  ]);
});

test("it gives up its slot once others have waited two minutes", async () => {
  const { clock, runtime, say } = await building({ maxSessions: 1 });
  await say("next", { session: "b" });
  await clock.advance(MINUTE);
  expect(runtime.closed).toEqual([]);
  await clock.advance(1.2 * MINUTE);
  expect(runtime.running[0].content).toBe("next");
});

test("on a route with replyTo, what the agent says later goes to that chat too", async () => {
  const replyTo = { server: "chat", session: "alerts" };
  const { wake, end, store } = await building({ routes: [{ match: {}, replyTo }] }, { automated: true });
  await wake();
  await end({ state: "finished", text: "It passed." });
  expect(await store.listReplies(10)).toMatchObject([
    { origin: replyTo, text: "started" },
    { origin: replyTo, text: "It passed." },
  ]);
});
