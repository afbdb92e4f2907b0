import { setImmediate as tick } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { echo, keyOf, settle, stage } from "../../test/stage.ts";

test("the least recently used idle session makes room, and is resumed later", async () => {
  const { runtime, say } = stage({ maxSessions: 2 });
  runtime.respond = echo;
  for (const session of ["a", "b", "a", "c"]) await say("hi", { session });
  expect(runtime.closed).toEqual(["s2"]);
  await say("hi", { session: "b" });
  expect([runtime.closed, runtime.requests.at(-1).resume]).toEqual([["s2", "s1"], "s2"]);
});

test("an idle session closes after its time, and leaves no timer", async () => {
  const { runtime, say, clock, router } = stage({ idleTimeout: 1000 });
  runtime.respond = echo;
  const timers = clock.timers.size;
  await say("hi");
  await clock.advance(999);
  expect(runtime.closed).toEqual([]);
  await clock.advance(1);
  expect([runtime.closed, router.status().slots.used, clock.timers.size]).toEqual([["s1"], 0, timers]);
});

test("a busy conversation gives way after each turn, and slots go round the servers", async () => {
  const { runtime, say, finish } = stage({ maxSessions: 1 });
  await say("j1", { server: "jira", session: "1" });
  await say("j1 again", { server: "jira", session: "1" });
  for (const session of ["2", "3"]) await say(`j${session}`, { server: "jira", session });
  for (const session of ["1", "2"]) await say(`s${session}`, { server: "slack", session });
  while (runtime.running.length > 0) await finish();
  expect(runtime.contents).toEqual(["j1", "s1", "j2", "s2", "j3", "j1 again"]);
});

test("a backlog longer than the pool drains after a restart", async () => {
  const first = stage({ maxSessions: 2 });
  await Promise.all(Array.from({ length: 20 }, (_, n) => first.send(`m${n}`, { session: `c${n % 10}` })));
  await settle();
  void first.router.close();
  await first.clock.advance(2000);

  const { runtime, replies } = stage({ store: first.store, maxSessions: 2 });
  runtime.respond = echo;
  await expect.poll(replies).toHaveLength(20);
});

test("a wait for a person expires after two minutes only if another conversation needs the slot", async () => {
  const { router, say, clock } = stage({ maxSessions: 1 });
  await say("work");
  const crowded = vi.fn();
  void router
    .turnOf(keyOf("a"))
    .awaitPerson((signal) => new Promise(() => signal.addEventListener("abort", crowded)));
  await clock.advance(130_000);
  expect(crowded).not.toHaveBeenCalled();
  await say("me too", { session: "b" });
  await clock.advance(1000);
  expect(crowded).toHaveBeenCalled();
});

test("a running turn may finish within the grace, and no other starts", async () => {
  const { router, runtime, say, finish, store } = stage();
  await say("one");
  await say("two");
  const closing = router.close(5000);
  await finish();
  await closing;
  expect([runtime.contents, runtime.sessions.size, (await store.totals()).waiting]).toEqual([["one"], 0, 1]);
});

const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ send: fc.nat(5), server: fc.constantFrom("x", "y") }) },
  {
    weight: 4,
    arbitrary: fc.record({
      end: fc.nat(3),
      as: fc.constantFrom("finished", "finished", "failed", "crashed", "gone"),
    }),
  },
  { weight: 4, arbitrary: fc.record({ ticks: fc.integer({ min: 1, max: 6 }) }) },
  { weight: 1, arbitrary: fc.record({ wait: fc.constantFrom(200, 1000) }) },
);

test("under any timing there is order, one turn per conversation, the cap, no starvation and no leaked slot", async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 4 }),
    fc.array(step, { maxLength: 80, size: "max" }),
    fc.array(fc.nat(3), { minLength: 7 }),
    async (maxSessions, steps, delays) => {
      const { router, runtime, clock, store, send } = stage({
        maxSessions,
        idleTimeout: 1000,
        turnTimeout: 0,
      });
      const breaches = [];
      const sent = {};
      const ended = {};
      let draining = false;
      let delayed = 0;
      runtime.delay = async () => {
        const open = [...runtime.sessions].map(({ request }) => request.conversation);
        if (open.length > maxSessions || new Set(open).size < open.length) breaches.push(`open: ${open}`);
        for (let left = delays[delayed++ % delays.length]; left > 0; left--) await tick();
      };
      runtime.respond = (turn) => {
        const { conversation } = turn.session.request;
        if (!turn.session.alive) breaches.push("a closed session was prompted");
        if (runtime.running.filter(({ session }) => session.request.conversation === conversation).length > 1)
          breaches.push("two turns");
        if (turn.content !== sent[conversation][ended[conversation]?.length ?? 0])
          breaches.push(`${turn.content} is out of order`);
        return draining ? echo(turn) : undefined;
      };
      router.on("ended", ({ conversation, state }) => {
        if (state !== "waiting")
          ended[conversation] = [
            ...(ended[conversation] ?? []),
            sent[conversation][ended[conversation]?.length ?? 0],
          ];
      });

      for (const [index, { send: session, server, end, as, ticks = 0, wait }] of steps.entries()) {
        if (server) {
          sent[keyOf(session, server)] = [...(sent[keyOf(session, server)] ?? []), `m${index}`];
          void send(`m${index}`, { server, session: String(session) });
        }
        if (as) runtime.running[end % runtime.running.length]?.end({ state: as, text: "ok", reason: "no" });
        if (wait) await clock.advance(wait);
        for (let left = ticks; left > 0; left--) await tick();
      }
      draining = true;
      for (const turn of runtime.running) turn.end();
      // Well short of the periodic look at the queue, which would hide a lost wake-up.
      for (let round = 0; round < 40; round++) await clock.advance(200);

      expect(breaches).toEqual([]);
      expect(ended).toEqual(sent);
      expect([runtime.sessions.size, router.status().slots.used, (await store.queued(1)).size]).toEqual([
        0, 0, 0,
      ]);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 150 });
});
