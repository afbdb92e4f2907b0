import { expect, test } from "vitest";
import { MemoryGrantStore } from "../test/stage.ts";
import type { Grant } from "./store/grant-store.ts";
import { grantStoreChecks } from "./testing.ts";

for (const { name, run } of grantStoreChecks) test(name, () => run(new MemoryGrantStore()));

test("the checks catch a store that lets a private grant hold everywhere", async () => {
  class Careless extends MemoryGrantStore {
    override async useGrant(grant: Grant, now: number) {
      return (await super.useGrant(grant, now)) || super.useGrant({ ...grant, conversation: undefined }, now);
    }
  }
  await expect(Promise.all(grantStoreChecks.map(({ run }) => run(new Careless())))).rejects.toThrow();
});
