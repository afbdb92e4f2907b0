import type { HistoryQuery } from "../store/history.ts";
import { chatKey, MAX_POSTS, newPost } from "../store/post.ts";
import {
  addAll,
  begin,
  type Checks,
  ending,
  HOUR,
  message,
  NOW,
  pick,
  runThrough,
  type StoreUnderTest,
  same,
} from "./samples.ts";

/** Indexes what is queued, with each sender as a scope. */
async function catchUp(store: StoreUnderTest): Promise<void> {
  const queued = await store.unindexed(100);
  await store.index(
    queued.map(({ exchange, ...entry }) => ({
      ...entry,
      scope: exchange?.event.origin.user ?? "",
      terms: `${exchange?.event.content ?? ""} ${exchange?.answer ?? ""}`.split(" ").filter(Boolean),
    })),
  );
}

async function found(
  store: StoreUnderTest,
  words: string,
  query: Partial<HistoryQuery> = {},
): Promise<string[]> {
  const terms = words.split(" ").map((term) => ({ term, prefix: term.length > 3 }));
  return (await store.searchHistory({ terms, limit: 9, ...query })).map(({ event }) => event.content);
}

function pruneAll(store: StoreUnderTest): Promise<void> {
  const later = NOW + HOUR;
  return store.prune({ turns: later, eventIds: 0, grants: 0, spending: 0 }, new AbortController().signal);
}

export const historyChecks: Checks = {
  async "a message is queued for the index when it ends, and found by its words or its answer's"(
    store,
    restart,
  ) {
    await runThrough(store, message("a/1", "book the flights"), { answer: "lisbon 天气" });
    await runThrough(store, message("a/2", "the plumber"));
    await runThrough(store, message("a/3", "the flight", { user: "bob" }));
    await addAll(store, message("a/4", "flight waiting"));
    const reopened = await restart();
    await catchUp(reopened);
    same(await reopened.unindexed(9), []);
    same(await found(reopened, "flight"), ["the flight", "book the flights"]);
    same(await found(reopened, "flights", { scopes: ["bob", "cy"] }), ["the flight"]);
    same(await found(reopened, "the lisb", { scopes: ["ana"] }), ["book the flights", "the plumber"]);
    same(await found(reopened, "the", { conversation: "a/2" }), ["the plumber"]);
    same(
      [await found(reopened, "天气"), await found(reopened, "the", { scopes: [] })],
      [["book the flights"], []],
    );
  },

  async "scopes whose SHA-256 digests start alike are kept apart"(store) {
    await runThrough(store, message("a/1", "secret", { user: "p19847" }));
    await catchUp(store);
    same(await found(store, "secret", { scopes: ["p19847"] }), ["secret"]);
    same(await found(store, "secret", { scopes: ["p42256"] }), []);
  },

  async "a message that is retried is indexed once, with its answer"(store) {
    const sample = message("a/1", "hello");
    await store.retryMessage(await runThrough(store, sample, { state: "failed" }));
    await catchUp(store);
    const replies = [
      { id: sample.replyId, origin: sample.event.origin, kind: "answer", text: "world" } as const,
    ];
    await store.endTurn(ending(await begin(store, "a"), { replies }));
    await catchUp(store);
    same([await found(store, "hello"), await found(store, "world")], [["hello"], ["hello"]]);
  },

  async "pruning takes a message out of the index, also while it is being indexed"(store) {
    await runThrough(store, message("a/1", "old", { id: "remembered" }));
    await catchUp(store);
    await runThrough(store, message("a/1", "old too"));
    const queued = await store.unindexed(9);
    await pruneAll(store);
    await store.index(queued.map((entry) => ({ ...entry, scope: "ana", terms: ["old"] })));
    same([await found(store, "old"), await store.unindexed(9)], [[], []]);
  },

  async "a chat's turns get its newest posts until one has been told"(store) {
    const source = { message: await runThrough(store, message("b/1", "job")), at: NOW, by: "job" } as const;
    const texts = Array.from({ length: MAX_POSTS + 2 }, (_, index) => `post ${index}\0`);
    const posts = texts.map((text) => newPost({ server: "a", session: "1" }, text, source));
    await runThrough(store, message("b/1", "job"), { posts });
    await store.addPost(newPost({ server: "a", user: "ana" }, "direct", source));
    await addAll(store, message("a/1", "one"), message("a/1", "two"), message("a/1", "3", { private: true }));
    const first = await begin(store, "a");
    same(pick(first.posts ?? [], "text"), texts.slice(2));
    const second = (await store.endTurn(ending(first), { now: NOW })) ?? first;
    same(second.posts, first.posts);
    const third = await store.endTurn(ending(second, { toldPosts: second.posts }), { now: NOW });
    same(pick(third?.posts ?? [], "chat", "text"), [[chatKey({ server: "a", user: "ana" }), "direct"]]);
  },

  async "messages and spending are listed between two times, which may be half an hour apart"(store) {
    const times = [NOW, NOW + HOUR / 2, NOW + HOUR];
    const charge = { accounts: [{ per: "user", name: "ana" }], turns: 1, usage: {} } as const;
    for (const at of times)
      await runThrough(store, { ...message("a/1", "hi"), receivedAt: at }, { at, charge });
    const [since = 0, until] = times.slice(1);
    same(pick(await store.listMessages({ states: ["finished"], since, until, limit: 9 }), "receivedAt"), [
      since,
    ]);
    same(pick(await store.listSpending("user", since, 9, until), "turns"), [1]);
  },

  async "a post is pruned with the message that made it"(store) {
    const source = { message: await runThrough(store, message("b/1", "job")), at: NOW, by: "job" } as const;
    await store.addPost(newPost({ server: "a", session: "1" }, "old", source));
    await pruneAll(store);
    await addAll(store, message("a/1", "hello"));
    same((await begin(store, "a")).posts, undefined);
  },
};
