import { expect, onTestFinished, test, vi } from "vitest";
import { ONCE, stage } from "../../test/stage.ts";
import "./preview.ts";

const HOUR = 3_600_000;

/** The wall clock can be moved without the timers, as it is by a sleep or a change of the time. */
function withClock() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const clock = { now: 100 * HOUR };
  return { clock, ...stage({}, {}, { now: () => clock.now }) };
}

test("an approval that is given after the machine has slept past its deadline runs nothing", async () => {
  const { allowed, channels, clock, by } = withClock();
  const verdict = allowed("shop__buy");
  await channels.next();
  clock.now += 8 * HOUR;
  channels.answer(ONCE);
  expect([await verdict, by, channels.outcomes]).toEqual([false, ["time-out"], ["expired"]]);
});

test("an answer to a question after such a sleep arrives as a new message", async () => {
  const { use, channels, clock, late } = withClock();
  const result = use("ask_user", { question: "Which?" });
  await channels.next();
  clock.now += 8 * HOUR;
  channels.answer({ kind: "text", text: "Red" });
  expect((await result).text).toContain("not answered in time");
  expect(late).toMatchObject([{ content: expect.stringContaining("Red") }]);
});

test.each([
  ["within seconds of waking", 8 * HOUR, 5000],
  ["after its time-out if the clock has gone back", -HOUR, 600_000],
])("an unanswered request ends %s", async (_, jump, elapsed) => {
  const { allowed, channels, clock } = withClock();
  const verdict = allowed("shop__buy");
  await channels.next();
  clock.now += jump;
  vi.advanceTimersByTime(elapsed);
  expect([await verdict, channels.outcomes]).toEqual([false, ["expired"]]);
});
