import type { Outbox } from "@hooman/core";
import { type Checks, HOUR, message, NOW, pick, runThrough, same } from "./samples.ts";

async function due(outbox: Outbox): Promise<unknown[]> {
  return pick(await outbox.nextReplies("a", 10), "text");
}

export const outboxChecks: Checks = {
  async "a reply is announced, and survives a restart until it is delivered"(store, restart) {
    const sample = message("a/1", "hi");
    const heard = new Promise((resolve) => store.watchReplies(resolve));
    await runThrough(store, sample, { answer: "hello" });
    same(await heard, "a");
    const reopened = await restart();
    const pending = {
      id: sample.replyId,
      origin: sample.event.origin,
      kind: "answer",
      text: "hello",
      storedAt: NOW,
      dueAt: NOW,
      failures: 0,
    };
    same([await reopened.nextReplies("a", 10), await reopened.nextReplies("b", 10)], [[pending], []]);
    await reopened.settleReply(sample.replyId, { state: "delivered" });
    same(await due(reopened), []);
  },

  async "a postponed reply holds up its own chat and no other"(store) {
    const first = message("a/1", "hi");
    await runThrough(store, first, { answer: "first" });
    await runThrough(store, message("a/1", "hi"), { answer: "second" });
    await runThrough(store, message("a/2", "hi"), { answer: "elsewhere" });
    await store.settleReply(first.replyId, { state: "postponed", dueAt: NOW + HOUR, error: "502" });
    same(pick(await store.nextReplies("a", 10), "text", "dueAt", "failures"), [
      ["elsewhere", NOW, 0],
      ["first", NOW + HOUR, 1],
    ]);
  },

  async "a reply that is set aside lets later ones go, and can be retried or dropped"(store) {
    const first = message("a/1", "hi");
    await runThrough(store, first, { answer: "first" });
    await runThrough(store, message("a/1", "hi"), { answer: "second" });
    await store.settleReply(first.replyId, { state: "set-aside", error: "blocked" });
    same(await due(store), ["second"]);
    same(pick(await store.listReplies(5), "state", "error"), [
      ["set-aside", "blocked"],
      ["pending", undefined],
    ]);
    same(await store.retryReply(first.replyId, NOW + HOUR), true);
    same(pick(await store.nextReplies("a", 10), "text", "storedAt"), [["first", NOW + HOUR]]);
    same(
      [await store.dropReply(first.replyId), await store.dropReply(first.replyId), await due(store)],
      [true, false, ["second"]],
    );
  },
};
