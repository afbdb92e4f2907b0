import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answered, begin, message, open, ROOMY } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";

const postgres = usePostgres();
const never = new AbortController().signal;
const jobs = (url) => query(url, "SELECT state FROM hooman_jobs.job WHERE name LIKE 'conversations/%'");
const seen = (nodes) => Promise.all(nodes.map(async ({ store }) => (await store.queued(9)).get("chat") ?? 0));

async function two(slots) {
  const url = await postgres.database();
  return [await open(url, "a", slots), await open(url, "b", slots), url];
}

/** Runs a conversation's one message on `node`, and gives it another. */
async function hadTurnOn(node, conversation) {
  await node.store.add(message(conversation, "one"), ROOMY);
  await node.store.endTurn(answered(await begin(node)));
  await node.store.release(conversation);
  await node.store.add(message(conversation, "two"), ROOMY);
}

test("a conversation returns to its last node, even if that holds more than another", async () => {
  const [a, b] = await two();
  await b.store.add(message("other", "hi"), ROOMY);
  await begin(b);
  await hadTurnOn(b, "c");
  expect([await seen([a, b]), await a.store.claim("chat")]).toEqual([[0, 1], undefined]);
  expect(await b.store.claim("chat")).toBe("c");
});

test("it goes to another once its last node is full, and that one hears of it", async () => {
  const [a, b] = await two(1);
  await hadTurnOn(b, "c");
  await b.store.add({ ...message("other", "hi"), server: "mail" }, ROOMY);
  await b.store.claim("mail");
  await expect.poll(() => a.changes).toContainEqual({ type: "room" });
  expect([await seen([a, b]), await a.store.claim("chat")]).toEqual([[1, 0], "c"]);
});

test.for(["retire", "close"])("or once its last node has been told to %s", async (method) => {
  const [a, b] = await two();
  await hadTurnOn(b, "c");
  await b[method]();
  await expect.poll(() => a.store.claim("chat")).toBe("c");
});

test("a new conversation is left to the node that holds fewest", async () => {
  const [a, b] = await two();
  for (const name of ["one", "two", "three"]) await a.store.add(message(name, "hi"), ROOMY);
  await begin(a);
  expect(await seen([a, b])).toEqual([0, 1]);
  await begin(b);
  expect(await seen([a, b])).toEqual([1, 1]);
});

test("but not for long, if that node takes nothing", async () => {
  const [a, b, url] = await two();
  for (const name of ["one", "two"]) await a.store.add(message(name, "hi"), ROOMY);
  await begin(a);
  await query(url, "UPDATE hooman.line SET queued_at = now() - interval '6 s'");
  expect([await seen([a, b]), await a.store.claim("chat")]).toEqual([[1, 1], "two"]);
});

test("a message that arrives as its conversation is released is never stranded, and no job is left over", async () => {
  const [a, b, url] = await two();
  const delay = fc.integer({ min: 0, max: 6 });
  await a.store.add(message("c", "first"), ROOMY);
  const race = fc.asyncProperty(delay, delay, async (releaseAfter, addAfter) => {
    await b.store.endTurn(answered(await begin(b)));
    await Promise.all([
      sleep(releaseAfter).then(() => b.store.release("c")),
      sleep(addAfter).then(() => a.store.add(message("c", "next"), ROOMY)),
    ]);
    expect(await jobs(url)).toEqual([{ state: "created" }]);
  });
  await fc.assert(race, { seed: 1, numRuns: 40, endOnFailure: true });
  await b.store.endTurn(answered(await begin(b)));
  await b.store.release("c");
  expect(await jobs(url)).toEqual([]);
});

test("a conversation is retried however often its node dies", async () => {
  const url = await postgres.database();
  await (await open(url)).store.add(message("c", "hi"), ROOMY);
  // pg-boss's own limit is two retries.
  for (let life = 0; life < 5; life++) expect(await (await open(url, "node")).store.claim("chat")).toBe("c");
});

test("the job of a conversation whose messages were dropped is passed over and deleted", async () => {
  const [a, , url] = await two();
  for (const name of ["dropped", "kept"]) await a.store.add(message(name, "hi"), ROOMY);
  await a.store.dropMessage(1, 0);
  expect([await a.store.claim("chat"), await jobs(url)]).toEqual(["kept", [{ state: "active" }]]);
});

test("a job that pg-boss dropped for its age is sent again, in its old place", async () => {
  const [a, , url] = await two();
  await a.store.add(message("old", "hi"), ROOMY);
  await query(url, "DELETE FROM hooman_jobs.job WHERE state = 'created'");
  await a.store.add(message("new", "hi"), ROOMY);
  await a.store.prune({ turns: 0, eventIds: 0, grants: 0, spending: 0 }, never);
  expect([await a.store.claim("chat"), await a.store.claim("chat")]).toEqual(["old", "new"]);
});
