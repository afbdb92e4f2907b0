import type { Senders } from "../store/senders.ts";
import { type Checks, message, NOW, pick, ROOMY, runThrough, type StoreUnderTest, same } from "./samples.ts";

const ana = { server: "a", user: "ana" };

/** A store need not implement `Senders`, and then there is nothing to check. */
function withSenders(check: (store: StoreUnderTest & Senders) => Promise<void>): Checks[string] {
  return async (store) => ("eraseMessage" in store ? check(store as StoreUnderTest & Senders) : undefined);
}

export const senderChecks: Checks = {
  "conversations are found by their state, and records by their namespace": withSenders(async (store) => {
    await runThrough(store, message("a/1", "hi"), { change: { epoch: "ana" } });
    await runThrough(store, message("a/2", "hi"), { change: { epoch: "bo" } });
    await store.records("notes").write({ key: 1 });
    same([await store.findConversations("ana"), await store.listNamespaces()], [["a/1"], ["notes"]]);
  }),

  "a sender's messages include their scheduled tasks, and no namesake's": withSenders(async (store) => {
    const own = await runThrough(store, message("a/1", "hi"));
    const task = await runThrough(store, message("cron/1", "remind", { origin: ana, return: "token" }));
    await runThrough(store, message("b/1", "hi"));
    same(pick(await store.messagesFrom(ana), "id"), [own, task]);
    same(pick(await store.listSenders(), "server", "user", "messages", "lastSeen"), [
      ["a", "ana", 2, NOW],
      ["b", "ana", 1, NOW],
    ]);
    await runThrough(store, message("b/1", "again"));
    same(pick(await store.listSenders(), "messages"), [2, 2]);
  }),

  "an erased message is gone, and still known as a repeat": withSenders(async (store) => {
    const sample = message("a/1", "hi", { id: "e1" });
    const id = await runThrough(store, sample, { answer: "hello" });
    await store.dropReply(sample.replyId);
    same((await store.listSenders()).length, 1);
    await store.eraseMessage(id);
    same([await store.showMessage(id), await store.listSenders()], [undefined, []]);
    same(await store.add(sample, ROOMY), "repeat");
  }),

  "redaction reaches a message's data, timeline and replies, and leaves its content": withSenders(
    async (store) => {
      const steps = [{ at: NOW, kind: "tool", detail: "word" }] as const;
      const sample = message("a/1", "word", { event: { quotes: ["word", "other"] } });
      const id = await runThrough(store, sample, { answer: "word", steps });
      await store.redactMessage(id, (text) => text.replace("word", "gone"));
      const shown = await store.showMessage(id);
      same(
        [shown?.event.content, shown?.event.event, shown?.steps[0]?.detail, shown?.replies[0]?.text],
        ["word", { quotes: ["gone", "other"] }, "gone", "gone"],
      );
    },
  ),
};
