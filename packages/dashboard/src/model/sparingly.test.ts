import { expect, test } from "vitest";
import { sparingly } from "./sparingly.ts";

test("callers share a read, which rests fifty times as long as it took, also after a failure", async () => {
  let [time, reads] = [0, 0];
  const read = sparingly(
    async () => {
      time += 10;
      if (++reads === 2) throw new Error("no luck");
      return reads;
    },
    () => time,
  );
  expect(await Promise.all([read(), read()])).toEqual([1, 1]);
  time += 499;
  expect(await read()).toBe(1);
  time += 1;
  await expect(read()).rejects.toThrow("no luck");
  time += 500;
  expect(await read()).toBe(3);
});
