import type { Pause, Store } from "../store/store.ts";
import {
  addAll,
  begin,
  type Checks,
  contents,
  ending,
  HOUR,
  message,
  NOW,
  pick,
  reply,
  runThrough,
  same,
} from "./samples.ts";

function pause(store: Store, conversation: string, cause: Pause["cause"], until: number): Promise<number> {
  return runThrough(store, message(conversation, "held"), { state: "waiting", pause: { cause, until } });
}

export const pauseChecks: Checks = {
  async "a wait for a model outlasts a person's message and a restart, and is counted"(store, restart) {
    await pause(store, "a/1", "model", NOW + 2 * HOUR);
    await pause(store, "a/2", "model", NOW + HOUR);
    await pause(store, "a/3", "loop", NOW + 3 * HOUR);
    await addAll(store, message("a/1", "hello?"));
    const reopened = await restart();
    same([await reopened.claim("a"), (await reopened.describe("a/1")).pausedFor], [undefined, "model"]);
    same((await reopened.totals()).pauses, [
      { cause: "loop", count: 1, conversation: "a/3", until: NOW + 3 * HOUR },
      { cause: "model", count: 2, conversation: "a/2", until: NOW + HOUR },
    ]);
    same(await reopened.endPauses({ now: NOW, cause: "model" }), NOW + 3 * HOUR);
    same([...(await reopened.queued(9))], [["a", 2]]);
  },

  async "a pause moves back with the clock, also if nobody saw that go back"(store) {
    await pause(store, "a/1", "model", NOW + HOUR);
    same(await store.endPauses({ now: NOW + 1000, setBack: 60_000 }), NOW + HOUR - 60_000);
    same(await store.endPauses({ now: NOW - 5 * HOUR, setBack: 0 }), NOW - 4 * HOUR);
  },

  async "a pause does not outlive a message that was stopped or dropped"(store) {
    const held = { state: "waiting", pause: { cause: "model", until: NOW + HOUR } } as const;
    await addAll(store, message("a/1", "stopped"));
    const work = await begin(store, "a");
    const command = message("a/1", "/stop");
    await store.answerCommand(command, { reply: reply(command, "Stopped."), stop: "all" });
    await addAll(store, message("a/1", "dropped"));
    const next = await store.endTurn(ending(work, held), { now: NOW });
    same(contents(next), ["dropped"]);
    if (next) await store.endTurn(ending(next, held));
    await store.dropMessage(next?.messages[0].id ?? 0, NOW);
    await addAll(store, message("a/1", "fresh"));
    same(contents(await store.take("a/1", { now: NOW })), ["fresh"]);
  },

  async "what a removed server is owed is set aside, but for a turn that still runs"(store, restart) {
    await runThrough(store, message("a/0", "done"), { answer: "undelivered" });
    await runThrough(store, message("b/0", "done"), { answer: "kept" });
    await addAll(
      store,
      message("a/1", "crashed"),
      message("a/2", "running"),
      message("a/2", "waiting"),
      message("b/1", "other"),
    );
    const [crashed] = (await begin(store, "a")).messages;
    const reopened = await restart();
    await reopened.claim("a");
    await begin(reopened, "a");
    await reopened.release("a/1");
    await reopened.setAsideRemoved(["b"], "Removed.", NOW);
    same(
      pick(
        await reopened.listMessages({ states: ["waiting", "running", "set-aside"], limit: 9 }),
        "preview",
        "state",
      ),
      [
        ["other", "waiting"],
        ["waiting", "set-aside"],
        ["running", "running"],
        ["crashed", "set-aside"],
      ],
    );
    same(pick(await reopened.listReplies(9), "state", "error"), [
      ["set-aside", "Removed."],
      ["pending", undefined],
    ]);
    same(
      [[...(await reopened.queued(9))], (await reopened.showMessage(crashed.id))?.attempts.cutOff],
      [[["b", 1]], true],
    );
  },

  async "what was stored while the clock was ahead neither spends today's budget nor stops pruning"(store) {
    const [account, ahead] = [{ per: "user", name: "ana" } as const, NOW + 9000 * HOUR];
    await store.spendTurn([account], [], ahead);
    same(
      await store.spendTurn([account], [{ account, since: NOW, until: NOW + HOUR, turns: 1 }], NOW),
      undefined,
    );
    await addAll(
      store,
      ...Array.from({ length: 500 }, () => ({ ...message("b/1", "future"), receivedAt: ahead })),
    );
    const old = await runThrough(store, message("a/1", "old"));
    const cutOffs = { now: NOW + HOUR, turns: NOW + 1, eventIds: 0, grants: 0, spending: 0 };
    await store.prune(cutOffs, new AbortController().signal);
    same(await store.showMessage(old), undefined);
  },

  async "what was stored while the clock was behind is kept as long as what came before it"(store) {
    await addAll(store, { ...message("b/1", "recent"), receivedAt: NOW + 9000 * HOUR });
    const backdated = await runThrough(store, message("a/1", "backdated"));
    const cutOffs = { now: NOW + 9002 * HOUR, eventIds: 0, grants: 0, spending: 0 };
    const { signal } = new AbortController();
    await store.prune({ ...cutOffs, turns: NOW + 8999 * HOUR }, signal);
    same((await store.showMessage(backdated))?.state, "finished");
    await store.prune({ ...cutOffs, turns: NOW + 9001 * HOUR }, signal);
    same(await store.showMessage(backdated), undefined);
  },
};
