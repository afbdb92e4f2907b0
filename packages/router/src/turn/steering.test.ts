import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openSqliteStore } from "../../../store-sqlite/src/index.ts";
import { keyOf, settle, stage } from "../../test/stage.ts";

function steering(settings = {}, answer = async () => true) {
  const scene = stage(settings);
  const steers = [];
  const steer = ({ content }) => {
    steers.push(content);
    return answer();
  };
  scene.runtime.equip = () => ({ steerable: true, steer });
  const states = async () =>
    (await Promise.all([1, 2, 3].map((id) => scene.store.showMessage(id))))
      .flatMap((shown) => shown?.state ?? [])
      .sort();
  return { ...scene, steers, states };
}

test("the sender's message joins their turn, past another's, and ends in that turn's commit", async () => {
  const { say, finish, steers, states, runtime, replies } = steering();
  await say("build it");
  await say("me too", { user: "bob" });
  await say("use pnpm");
  expect([steers, await states()]).toEqual([["use pnpm"], ["running", "running", "waiting"]]);
  await finish("built");
  await finish();
  expect(runtime.contents).toEqual(["build it", "me too"]);
  expect(await replies()).toEqual(["built", "re: me too"]);
});

test("a message counts as an addition before the agent can act on it", async () => {
  const counts = [];
  const { say, router } = steering({}, async () => counts.push(router.turnOf(keyOf("a")).additions));
  for (const text of ["build it", "use pnpm", "and test it"]) await say(text);
  expect(counts).toEqual([1, 2]);
});

test.each([
  ["from another thread", { thread: "other" }],
  ["that is automated", { automated: true }],
  ["with a file", { attachments: [{ path: "/a", copied: true }] }],
  ["from a sender who has become a guest", { guest: true }],
])("a message %s waits, and so does the next", async (_, difference) => {
  const { say, steers } = steering();
  await say("one");
  await say("two", difference);
  await say("three");
  expect(steers).toEqual([]);
});

test("nothing joins after /new, or on a route that queues", async () => {
  const { say, steers } = steering({ routes: [{ match: { session: "b" }, busy: "queue" }] });
  for (const text of ["one", "/new", "two"]) await say(text);
  for (const text of ["one", "two"]) await say(text, { session: "b" });
  expect(steers).toEqual([]);
});

test("a message that the agent declines as its turn ends gets the next turn, as a fresh one", async () => {
  const verdict = Promise.withResolvers();
  const { say, finish, runtime, replies } = steering({}, () => verdict.promise);
  await say("one");
  await say("two");
  await finish();
  verdict.resolve(false);
  await settle();
  expect(runtime.running[0].text).not.toContain("cut off");
  await finish();
  expect(await replies()).toEqual(["re: one", "re: two"]);
});

test("/stop ends what has joined too", async () => {
  const { say, states, runtime } = steering();
  for (const text of ["one", "two", "/stop"]) await say(text);
  expect([await states(), runtime.contents]).toEqual([["finished", "stopped", "stopped"], ["one"]]);
});

test("after a kill both messages run again in one prompt, and are answered once", async () => {
  const folder = mkdtempSync(join(tmpdir(), "steering-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const killed = steering({ store: openSqliteStore(join(folder, "db")) });
  await killed.say("one");
  await killed.say("two");
  await killed.store.close();
  const { runtime, finish, replies, states } = steering({ store: openSqliteStore(join(folder, "db")) });
  await settle();
  await finish("both");
  expect([runtime.contents, await replies()]).toEqual([["one\ntwo"], ["both"]]);
  expect(await states()).toEqual(["finished", "finished"]);
});
