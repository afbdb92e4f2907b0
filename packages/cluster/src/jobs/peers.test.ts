import { HoomanError } from "@hooman/core";
import { expect, test } from "vitest";
import { open } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";

const postgres = usePostgres();
const PATIENT_MS = 60_000;

/** What calls from the node `a`, and the node `b`, which does not answer yet. */
async function two() {
  const url = await postgres.database();
  const [a, b] = [await open(url, "a"), await open(url, "b")];
  return [a.answerPeers(async () => {}).call, b, a, url];
}

test("a node is called by its name, and its error keeps its code", async () => {
  const [call, b] = await two();
  b.answerPeers(async (method, input) => {
    if (method === "find") throw new HoomanError("not_found", "There is none.");
    return input;
  });
  expect(await call("b", "echo", { text: "a\0b" }, PATIENT_MS)).toEqual({ text: "a\0b" });
  await expect(call("b", "find", {}, PATIENT_MS)).rejects.toMatchObject({ code: "not_found" });
  await expect(call("nobody", "echo", {}, PATIENT_MS)).rejects.toMatchObject({ code: "no_answer" });
});

test("a call waits for a node that is starting, and is not run once its time is up", async () => {
  const [call, b, a, url] = await two();
  const waiting = call("b", "in time", {}, PATIENT_MS);
  await expect(call("b", "late", {}, 500)).rejects.toMatchObject({ code: "no_answer" });
  // A further write on each side ends after the cancellation was sent, and after it was read.
  await a.store.records("n").write({});
  await expect.poll(() => query(url, "SELECT FROM hooman_jobs.job WHERE name = 'mail'")).toEqual([]);
  await b.store.records("n").write({});
  const run = [];
  b.answerPeers(async (method) => run.push(method));
  await waiting;
  expect(run).toEqual(["in time"]);
});

test("a call fails as soon as its node leaves", async () => {
  const [call, b] = await two();
  b.answerPeers(() => b.close().then(() => new Promise(() => {})));
  await expect(call("b", "leave", {}, 10 * PATIENT_MS)).rejects.toMatchObject({ code: "no_answer" });
});

test("a letter carries JSON as deep as a protocol message may be", async () => {
  const [call, b] = await two();
  b.answerPeers(async (_method, input) => input);
  const deep = JSON.parse("[".repeat(200) + "]".repeat(200));
  expect(await call("b", "echo", deep, PATIENT_MS)).toEqual(deep);
});
