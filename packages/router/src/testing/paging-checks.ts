import assert from "node:assert/strict";
import { eachRecord } from "@hooman/core";
import { type Checks, same } from "./samples.ts";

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
};
