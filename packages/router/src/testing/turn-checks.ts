import { NO_ATTEMPTS } from "../store/message.ts";
import type { Account } from "../store/store.ts";
import {
  addAll,
  begin,
  type Checks,
  contents,
  ending,
  HOUR,
  message,
  NOW,
  nextChange,
  pick,
  reply,
  runThrough,
  same,
} from "./samples.ts";

const AWKWARD = 'it\'s "𝒳" \\ \u0000 \ud800 %_ \n';
const ana: Account = { per: "user", name: "a:ana" };
const route: Account = { per: "route", name: "default" };

export const turnChecks: Checks = {
  async "a message comes back as it went in, whatever its text"(store) {
    const sample = message("a/1", AWKWARD, {
      id: "e'1",
      event: { [AWKWARD]: [AWKWARD] },
      attachments: [{ path: "/a b", copied: true }],
    });
    await addAll(store, sample);
    const [{ id: _id, ...taken }] = (await begin(store, "a")).messages;
    same(taken, { ...sample, attempts: NO_ATTEMPTS });
  },

  async "messages are taken in order, and the end of one takes the next"(store) {
    await addAll(store, message("a/1", "one"), message("a/1", "two"));
    const second = await store.endTurn(ending(await begin(store, "a")), { now: NOW });
    same(contents(second), ["two"]);
    same(second && (await store.endTurn(ending(second), { now: NOW })), undefined);
  },

  async "consecutive messages join a turn until one is refused"(store) {
    await addAll(store, ...["x1", "x2", "y", "x3"].map((content) => message("a/1", content)));
    await store.claim("a");
    const work = await store.take("a/1", {
      now: NOW,
      joins: (_taken, next) => next.event.content.startsWith("x"),
    });
    same(contents(work), ["x1", "x2"]);
    same(contents(work && (await store.endTurn(ending(work), { now: NOW }))), ["y"]);
  },

  async "a turn that was running in a crash is taken again first, as cut off"(store, restart) {
    await addAll(store, message("a/1", "one"), message("a/1", "two"));
    await begin(store, "a");
    await begin(await restart(), "a");
    const [again] = (await begin(await restart(), "a")).messages;
    same(
      [again.event.content, again.attempts],
      ["one", { crashes: 0, interruptions: 2, cutOff: true, counted: true }],
    );
  },

  async "a turn that is put back keeps its place, its attempts and its reason"(store) {
    await addAll(store, message("a/1", "one"), message("a/1", "two"));
    const attempts = { ...NO_ATTEMPTS, crashes: 1 };
    const work = await store.endTurn(
      ending(await begin(store, "a"), { state: "waiting", attempts, reason: "why" }),
      { now: NOW },
    );
    same([contents(work), work?.messages[0].attempts, work?.messages[0].reason], [["one"], attempts, "why"]);
  },

  async "a change of a conversation's state replaces only its own keys"(store, restart) {
    await store.update("a/1", { epoch: "e", model: { agent: "x", name: "deep" } });
    await runThrough(store, message("a/1", "hi"), { change: { model: { agent: "x" }, automated: [1] } });
    same((await (await restart()).describe("a/1")).state, {
      epoch: "e",
      model: { agent: "x" },
      automated: [1],
    });
  },

  async "a stop ends one user's messages for good, and their turn leaves no answer"(store) {
    const [running, waiting] = [message("a/1", "running"), message("a/1", "waiting")];
    await addAll(store, running, waiting, message("a/1", "bob's", { user: "bob" }));
    const work = await begin(store, "a");
    same((await store.describe("a/1")).open, [
      { user: "ana", state: "running", count: 1, since: NOW },
      { user: "ana", state: "waiting", count: 1, since: NOW },
      { user: "bob", state: "waiting", count: 1, since: NOW },
    ]);
    const heard = nextChange(store, "stopped");
    const command = message("a/1", "/stop");
    await store.answerCommand(command, { reply: reply(command, "Stopped."), stop: { user: "ana" } });
    const unanswered = [{ id: waiting.replyId, origin: waiting.event.origin }];
    same(await heard, { type: "stopped", conversation: "a/1", messages: [work.messages[0].id], unanswered });
    const next = await store.endTurn(ending(work, { state: "waiting", replies: [reply(running, "late")] }), {
      now: NOW,
    });
    same(contents(next), ["bob's"]);
    same(pick(await store.listReplies(9), "text"), ["Stopped."]);
  },

  async "a repeated command has no effect"(store) {
    const stop = (): Promise<boolean> => {
      const command = message("a/1", "/stop", { id: "c1" });
      return store.answerCommand(command, { reply: reply(command, "Stopped."), stop: "all" });
    };
    same(await stop(), true);
    await addAll(store, message("a/1", "later"));
    same(
      [await stop(), contents(await begin(store, "a")), (await store.listReplies(9)).length],
      [false, ["later"], 1],
    );
  },

  async "the transcript has the last finished exchanges, without commands"(store) {
    await runThrough(store, message("a/1", "too early"), { answer: "no" });
    const since = await runThrough(store, message("a/1", AWKWARD), { answer: AWKWARD });
    await runThrough(store, message("a/1", "broken"), { state: "failed" });
    const command = message("a/1", "/help");
    await store.answerCommand(command, { reply: reply(command, "Help.") });
    await runThrough(store, message("a/1", "silent"));
    same(await store.transcript("a/1", since, 5), [
      { user: "ana", content: AWKWARD, answer: AWKWARD },
      { user: "ana", content: "silent" },
    ]);
    same(await store.transcript("a/1", 0, 1), [{ user: "ana", content: "silent" }]);
  },

  async "turns that start together cannot overdraw an allowance"(store) {
    const allowances = [
      { account: route, since: NOW, usd: 1 },
      { account: ana, since: NOW, turns: 2 },
    ];
    const results = await Promise.all([1, 2, 3].map(() => store.spendTurn([ana, route], allowances, NOW)));
    same([results.sort(), (await store.spent(route, NOW)).turns], [[1, undefined, undefined], 2]);
  },

  async "an allowance can count several accounts, or all of a kind"(store) {
    const [bo, cy] = [{ per: "user", name: 'b"o,{😀}' } as const, { per: "user", name: "cy" } as const];
    for (const account of [ana, bo, cy]) await store.spendTurn([account, route], [], NOW);
    const linked = { ...ana, sumOf: [ana.name, bo.name] };
    const allowances = [{ account: linked, since: NOW, turns: 3 }];
    const results = await Promise.all(
      [ana, bo].map((account) => store.spendTurn([account], allowances, NOW)),
    );
    same([results.sort(), (await store.spent({ ...cy, sumOf: "all" }, NOW)).turns], [[0, undefined], 4]);
  },

  async "a turn's usage is charged to each account, in its hour"(store) {
    const charge = {
      accounts: [ana, route],
      turns: 1,
      usage: { inputTokens: 7, outputTokens: 3, usd: 0.25 },
    };
    for (const at of [NOW - 1, NOW, NOW + HOUR])
      await runThrough(store, message("a/1", "hi"), { charge, at });
    const two = { turns: 2, inputTokens: 14, outputTokens: 6, usd: 0.5 };
    same(
      [await store.spent(ana, NOW), await store.listSpending("route", NOW, 5)],
      [two, [{ name: "default", ...two }]],
    );
    same(await store.spendTurn([ana], [{ account: ana, since: NOW, usd: 0.5 }], NOW), 0);
  },

  async "records are kept by namespace and listed by prefix"(store, restart) {
    await store
      .records("one")
      .write({ "job/2": AWKWARD, "job/1": false, "job/😀": [], "job%": 0, jot: 1, gone: 1 });
    await store.records("two").write({ "job/3": 3 });
    await store.records("one").write({ gone: null, "job/1": { a: 1 } });
    const records = (await restart()).records("one");
    same(await records.list("job/"), [
      ["job/1", { a: 1 }],
      ["job/2", AWKWARD],
      ["job/😀", []],
    ]);
    same(
      [
        await records.list("job%"),
        await records.get("gone"),
        await records.get("jot"),
        (await records.list("")).length,
      ],
      [[["job%", 0]], undefined, 1, 5],
    );
  },
};
