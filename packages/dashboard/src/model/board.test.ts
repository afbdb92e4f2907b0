import { Secrets } from "@hooman/relay";
import { expect, test, vi } from "vitest";
import { echo, keyOf, settle, stage } from "../../../router/test/stage.ts";
import { Board } from "./board.ts";

const SECRET = "quite-a-long-password";

function watched(settings) {
  const scene = stage(settings);
  const { router, store, clock } = scene;
  const mask = vi.fn(() => new Secrets([SECRET]));
  const status = vi.fn(async () => ({
    servers: [],
    agents: [],
    ...router.status(),
    messages: await store.totals(),
  }));
  const snapshot = new Board({ router, store, status, mask, now: () => clock.now() }).watch({
    follow: keyOf("a"),
  });
  const lane = (name) => expect.poll(async () => (await snapshot()).lanes[name].cards);
  return { ...scene, mask, status, snapshot, lane };
}

test("a card follows its turn, adds up its usage, and ends with the reason it was disposed", async () => {
  const { router, runtime, clock, say, finish, lane, snapshot } = watched({ idleTimeout: 1000 });
  await say("first");
  await say("second");
  await lane("inProgress").toMatchObject([
    { activity: "thinking", queue: 1, preview: { by: "sender", text: "first" } },
  ]);

  const approval = Promise.withResolvers();
  void router.turnOf(keyOf("a")).awaitPerson(() => approval.promise);
  runtime.running[0].report({ type: "tool", title: "make" });
  await lane("inProgress").toMatchObject([{ activity: "person" }]);
  approval.resolve();
  await lane("inProgress").toMatchObject([{ activity: "tool", detail: "make" }]);

  await finish({ state: "finished", text: "one", usage: { inputTokens: 5, usd: 1 } });
  await finish({ state: "failed", reason: "no luck", usage: { inputTokens: 2 } });
  const usage = { turns: 2, inputTokens: 7, outputTokens: 0, usd: 1 };
  await lane("idle").toMatchObject([{ usage, detail: "The agent failed: no luck" }]);
  await clock.advance(1000);
  await lane("disposed").toMatchObject([{ usage, detail: "idle · The agent failed: no luck" }]);
  expect((await snapshot()).usage).toEqual(usage);
});

test("a message whose agent cannot work is queued, with the reason", async () => {
  const { runtime, say, lane } = watched();
  runtime.refuse = () => ({ state: "unavailable", reason: "Log in first." });
  await say("hello");
  await lane("inProgress").toMatchObject([{ activity: "queued", detail: "Log in first.", queue: 1 }]);
});

test("no snapshot holds a secret, or the start of one that is still arriving or was cut", async () => {
  const { runtime, say, finish, snapshot, lane } = watched({ maxSessions: 1 });
  await say(`old ${SECRET}`);
  await finish();
  await say(`use ${SECRET}`);
  await say(`${".".repeat(190)}${SECRET}`, { session: "b" });
  runtime.running[0].report({ type: "tool", title: `curl -H 'x: ${SECRET}'` });
  await lane("inProgress").toHaveLength(2);
  expect(JSON.stringify(await snapshot())).not.toContain(SECRET.slice(0, 7));

  runtime.running[0].report({ type: "text", text: `It is ${SECRET.slice(0, -1)}` });
  await expect
    .poll(async () => (await snapshot()).followed.exchanges)
    .toEqual([
      { user: "ana", content: "old [redacted]", answer: "re: old [redacted]" },
      {
        user: "ana",
        content: "use [redacted]",
        tools: ["curl -H 'x: [redacted]'"],
        answer: "It is [redacted]",
      },
    ]);
});

test("unwatched, it reads nothing, and a snapshot stays small however much has passed or waits", async () => {
  const { runtime, store, send, status, mask, snapshot } = watched();
  runtime.respond = echo;
  await Promise.all(Array.from({ length: 200 }, (_, index) => send("hi", { session: `past-${index}` })));
  await expect.poll(() => store.totals()).toMatchObject({ waiting: 0, running: 0 });
  runtime.respond = () => undefined;
  await Promise.all(
    Array.from({ length: 1000 }, (_, index) => send("x".repeat(5000), { session: `${index}` })),
  );
  await settle();
  for (const { report } of runtime.running) report({ type: "text", text: "word ".repeat(1e6) });
  expect([status.mock.calls, mask.mock.calls]).toEqual([[], []]);

  const taken = await snapshot();
  expect(taken.lanes.inProgress).toMatchObject({ cards: { length: 50 }, partial: true });
  expect(taken.lanes.disposed.cards).toHaveLength(20);
  expect(JSON.stringify(taken).length).toBeLessThan(40_000);
});

test("a store that cannot be read shows in the status, beside the turns that still run", async () => {
  const { store, say, snapshot } = watched();
  await say("first");
  await say("second");
  for (const read of ["listMessages", "transcript"])
    vi.spyOn(store, read).mockRejectedValue(new Error("I/O error"));
  expect(await snapshot()).toMatchObject({
    status: { storeError: "I/O error" },
    lanes: { inProgress: { cards: [{ activity: "thinking" }] } },
  });
});
