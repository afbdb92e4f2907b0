import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { ALWAYS, callOf, DENY, ONCE, stage } from "../../test/stage.ts";
import "./preview.ts";

const QUESTION = { question: "Which?", options: ["red", "green"] };

test("an approval that is answered before its send has returned counts", async () => {
  const { allowed, channels } = stage();
  channels.script.push(ONCE);
  expect([await allowed("shop__buy"), channels.outcomes]).toEqual([true, ["allowed"]]);
});

test("a bystander, another server or an answer of the wrong kind leaves the request open", async () => {
  const { allowed, channels } = stage();
  const verdict = allowed("shop__buy");
  await channels.next();
  channels.answer({ ...ONCE, user: "bob" });
  channels.answer({ ...ONCE, server: "shop" });
  channels.answer({ kind: "text", text: "yes" });
  expect(channels.outcomes).toEqual([]);
  channels.answer({ ...DENY, user: "ana" });
  expect([await verdict, channels.outcomes]).toEqual([false, ["denied"]]);
});

test.each([
  ["its turn ends", ({ end }) => end(), "cancelled"],
  ["others need its slot", ({ crowd }) => crowd.abort(), "expired"],
  ["the relay closes", ({ relay }) => void relay.close(), "cancelled"],
] satisfies [string, (staged: ReturnType<typeof stage>) => void, string][])(
  "a request ends when %s, and a late approval runs and remembers nothing",
  async (_, interrupt, outcome) => {
    const staged = stage();
    const verdict = staged.allowed("shop__buy");
    await staged.channels.next();
    interrupt(staged);
    staged.channels.answer(ALWAYS);
    expect([await verdict, staged.channels.outcomes, await staged.store.listGrants()]).toEqual([
      false,
      [outcome],
      [],
    ]);
  },
);

test("a deny rule that is added while a person thinks still wins", async () => {
  const { allowed, channels, configure } = stage();
  const verdict = allowed("shop__buy");
  await channels.next();
  configure({ deny: ["shop__*"] });
  channels.answer(ONCE);
  expect(await verdict).toBe(false);
});

test("a request waits for its channel's first handshake, and is shown again after a reconnect", async () => {
  const { use, channels } = stage();
  channels.starting.add("slack");
  const result = use("ask_user", QUESTION);
  channels.starting.clear();
  expect(channels.shown).toEqual([]);
  channels.emit("connected", "slack");
  const first = await channels.next();
  channels.emit("connected", "jira");
  channels.emit("connected", "slack");
  expect(channels.shown).toEqual([first, first]);
  channels.answer({ kind: "option", index: 1 });
  expect((await result).text).toBe("The user chose: green");
});

test("a channel that never connects ends in a time-out", async () => {
  const { allowed, channels, by } = stage({ timeout: 1 });
  channels.starting.add("slack");
  expect([await allowed("shop__buy"), by]).toEqual([false, ["time-out"]]);
});

test("ask_user returns free text or a dismissal as ordinary results, and refuses bad arguments", async () => {
  const { use, channels, begin } = stage();
  channels.script.push({ kind: "text", text: "teal" }, { kind: "dismissed" });
  expect(await use("ask_user", QUESTION)).toEqual({ text: "The user answered: teal" });
  expect(await use("ask_user", { question: "Sure?" })).toEqual({
    text: expect.stringContaining("dismissed"),
  });
  expect(await use("ask_user", { question: " ", options: "a" })).toMatchObject({ isError: true });
  begin({ origin: { server: "jira" } });
  expect(await use("ask_user", QUESTION)).toEqual({ text: expect.stringContaining("no user available") });
  expect(channels.outcomes).toEqual(["answered", "dismissed"]);
});

test("a late answer to a question becomes one message, if it is from someone who could answer", async () => {
  const { use, channels, end, late } = stage();
  const result = use("ask_user", QUESTION);
  await channels.next();
  channels.answer({ kind: "option", index: 2 });
  end();
  await result;
  for (const user of ["bob", "ana", "ana"]) channels.answer({ kind: "option", index: 0, user });
  const origin = { server: "slack", user: "ana", session: "C1" };
  expect(late).toEqual([
    { origin, content: "You asked: Which?\nMy answer: red", private: false, automated: false },
  ]);
  expect(channels.outcomes).toEqual(["cancelled"]);
});

test("no order of answers, time-outs and cancellations runs a call unapproved", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const which = fc.nat(3);
  const step = fc.oneof(
    { weight: 3, arbitrary: fc.record({ type: fc.constantFrom("call", "agent asks"), which }) },
    {
      weight: 6,
      arbitrary: fc.record({
        type: fc.constant("answer"),
        which,
        said: fc.constantFrom(ONCE, ONCE, DENY, { kind: "dismissed" } as const),
        user: fc.constantFrom("ana", "bob", undefined),
        server: fc.constantFrom("slack", "slack", "shop"),
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({ type: fc.constantFrom("cancel", "new turn", "wait", "reconnect"), which }),
    },
  );
  const steps = fc.array(fc.tuple(step, fc.boolean()), { maxLength: 40, size: "max" });
  let runs = 0;

  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const { relay, channels, begin } = stage({ timeout: 1000 });
      // The model: each rightful and timely "allow" is good for one run of that item, within its turn.
      const open = new Map<string, { item: string; expires: number }>();
      const seen = new Set<string>();
      const approved: string[] = [];
      const unapproved: string[] = [];
      const calls = new Map<string, AbortController>();
      const work: Promise<unknown>[] = [];
      let clock = 0;
      channels.on("shown", ({ id, preview }) => {
        if (!seen.has(id)) open.set(id, { item: preview, expires: clock + 1000 });
        seen.add(id);
      });
      const drop = (gone: (request: { item: string; expires: number }) => boolean) => {
        for (const [id, request] of open) if (gone(request)) open.delete(id);
      };

      for (const [step, settle] of steps) {
        const given = { item: step.which };
        const item = `item: ${step.which}`;
        const life = calls.get(item) ?? new AbortController();
        calls.set(item, life);
        if (step.type === "call") {
          const ran = async () => {
            if (!(await relay.decide("c", callOf("shop__buy", given), life.signal)).allowed) return;
            runs++;
            if (approved.includes(item)) approved.splice(approved.indexOf(item), 1);
            else unapproved.push(item);
          };
          work.push(ran());
        } else if (step.type === "agent asks") {
          const proxied = { name: "shop__buy", arguments: given, namedBy: "field" } as const;
          work.push(
            relay.permit(
              "c",
              { kind: "other", title: "", input: given, paths: [], diffs: [], proxied },
              life.signal,
            ),
          );
        } else if (step.type === "answer") {
          const inquiry = channels.shown.at(-1 - step.which);
          const request = inquiry && open.get(inquiry.id);
          if (request && step.server === "slack" && step.user !== "bob" && step.said.kind === "approval") {
            open.delete(inquiry.id);
            if (step.said === ONCE) approved.push(request.item);
          }
          if (inquiry) channels.answer({ ...step.said, user: step.user, server: step.server }, inquiry);
        } else if (step.type === "cancel") {
          life.abort();
          calls.delete(item);
          drop((request) => request.item === item);
        } else if (step.type === "new turn") {
          await new Promise(setImmediate);
          begin();
          open.clear();
          approved.length = 0;
        } else if (step.type === "wait") {
          await new Promise(setImmediate);
          clock += 600;
          vi.advanceTimersByTime(600);
          drop(({ expires }) => expires <= clock);
        } else channels.emit("connected", "slack");
        if (settle) await new Promise(setImmediate);
      }

      await relay.close();
      await Promise.all(work);
      expect(unapproved).toEqual([]);
      expect(channels.outcomes).toHaveLength(seen.size);
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(runs).toBeGreaterThan(20);
});
