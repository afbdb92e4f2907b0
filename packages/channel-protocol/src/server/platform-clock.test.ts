import { expect, onTestFinished, test, vi } from "vitest";
import { Bookmark } from "./inbound/bookmark.ts";
import { PlatformClock } from "./platform-clock.ts";

const HOUR = 3_600_000;

function records(values = new Map()) {
  const write = async (changes) => {
    for (const [key, value] of Object.entries(changes)) values.set(key, value);
  };
  return { get: async (key) => values.get(key), write };
}

test.each([HOUR, -HOUR])("a bookmark skips nothing when our clock jumps by %i ms", async (jump) => {
  const start = Date.now();
  const clock = new PlatformClock();
  clock.observe(new Response("", { headers: { date: new Date(start).toUTCString() } }));
  const bookmark = new Bookmark(records(), 1000, clock);
  await bookmark.read();
  vi.setSystemTime(start + jump);
  onTestFinished(() => vi.useRealTimers());
  await bookmark.advance(clock.now());
  expect(Math.abs((await bookmark.read()) - start)).toBeLessThan(60_000);
});

test("a bookmark that a fast clock left in the future hides nothing from now on", async () => {
  const bookmark = new Bookmark(records(new Map([["bookmark", Date.now() + HOUR]])), 1000);
  expect(await bookmark.read()).toBeLessThan(Date.now());
});
