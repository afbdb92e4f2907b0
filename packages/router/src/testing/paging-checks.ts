import assert from "node:assert/strict";
import { eachRecord } from "@hooman/core";
import { addAll, type Checks, message, pick, runThrough, same } from "./samples.ts";

export const pagingChecks: Checks = {
  async "records are listed a page at a time"(store) {
    const records = store.records("one");
    const long = `job/${"x".repeat(300)}`;
    await records.write({
      "": 0,
      "job/": 1,
      "job/1": 2,
      [`${long}a`]: 3,
      [`${long}b`]: 4,
      "job/😀": 5,
      jot: 6,
    });
    const values = async (prefix: string, after: string | undefined, limit: number): Promise<unknown[]> =>
      (await records.list(prefix, { after, limit })).map(([, value]) => value);
    same(await values("", undefined, 2), [0, 1]);
    same(await values("job/", "a", 2), [1, 2]);
    same(await values("job/", "job/", 2), [2, 3]);
    same(await values("job/", `${long}a`, 9), [4, 5]);
    same(await values("job/", "job/😀", 9), []);
  },

  async "a page of large records is cut short, and never to nothing"(store) {
    const records = store.records("one");
    const sizes = [2_000_000, 400_000, 400_000, 400_000, 1];
    await records.write(Object.fromEntries(sizes.map((size, index) => [index, "x".repeat(size)])));
    same((await records.list("", { limit: 9 })).length, 1);
    same((await records.list("", { after: "0", limit: 9 })).length, 2);
    const found: number[] = [];
    for await (const [, value] of eachRecord(records, "")) found.push(String(value).length);
    assert.deepEqual(found, sizes);
  },

  async "messages and conversations are listed a page at a time"(store) {
    await runThrough(store, message("a/1", "done"));
    for (const [index, session] of ["1", "2", "3", "2"].entries())
      await addAll(store, message(`a/${session}`, `m${index}`));
    const [, second] = await store.listMessages({ states: ["waiting"], limit: 2 });
    const before = second?.id;
    same(pick(await store.listMessages({ states: ["waiting"], limit: 9, before }), "preview"), ["m1", "m0"]);
    same(pick(await store.listMessages({ conversation: "a/2", limit: 9, before }), "preview"), ["m1"]);
    const [latest] = await store.listConversations(1);
    same(pick(await store.listConversations(9, latest?.lastMessage), "conversation", "open"), [
      ["a/3", 1],
      ["a/1", 1],
    ]);
  },

  async "undelivered replies are listed a page at a time, which long ones cut short"(store) {
    for (const letter of "abc")
      await runThrough(store, message("a/1", "hi"), { answer: letter.repeat(400_000) });
    const first = await store.listReplies(9);
    const rest = await store.listReplies(9, first.at(-1)?.position);
    same(
      [first, rest].map((page) => page.map(({ text }) => text[0])),
      [["a", "b"], ["c"]],
    );
  },
};
