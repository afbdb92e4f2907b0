import { expect, onTestFinished, test, vi } from "vitest";
import { EventIds } from "./event-ids.ts";

test("the same body after the clock went back an hour is a new event, not a retry", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const stored = {};
  const ids = new EventIds({
    get: async (key) => stored[key],
    write: async (changes) => Object.assign(stored, changes),
  });
  const next = () => ids.of("alert", { id: "body", bodyOnly: true });
  const first = await next();
  expect(await next()).toBe(first);
  vi.setSystemTime(Date.now() - 3_600_000);
  expect(await next()).not.toBe(first);
});
