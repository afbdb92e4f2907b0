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
  ROOMY,
  runThrough,
  same,
} from "./samples.ts";

export const queueChecks: Checks = {
  async "an event id counts once per server, also after its turn and a restart"(store, restart) {
    await runThrough(store, message("a/1", "first", { id: "e1" }));
    const reopened = await restart();
    const samples = [
      message("a/2", "again", { id: "e1" }),
      message("b/1", "other", { id: "e1" }),
      message("b/1", "other", { id: "e1" }),
      message("b/1", "no id"),
      message("b/1", "no id"),
    ];
    same(await Promise.all(samples.map((sample) => reopened.add(sample, ROOMY))), [
      "repeat",
      "stored",
      "repeat",
      "stored",
      "stored",
    ]);
  },

  async "a full backlog refuses new events of that server alone, until one ends"(store) {
    const add = (conversation: string, id: string): Promise<string> =>
      store.add(message(conversation, id, { id }), { ...ROOMY, backlog: 2 });
    same(
      await Promise.all([
        add("a/1", "1"),
        add("a/2", "2"),
        add("a/3", "3"),
        add("a/1", "1"),
        add("b/1", "1"),
      ]),
      ["stored", "stored", "full", "repeat", "stored"],
    );
    await store.endTurn(ending(await begin(store, "a")));
    same(await add("a/3", "3"), "stored");
  },

  async "an event is coalesced while an earlier one with its key is open, and stays known"(store) {
    const add = (id: string): Promise<string> =>
      store.add(message("a/1", id, { id, coalesce: "job" }), ROOMY);
    same([await add("1"), await add("2")], ["stored", "coalesced"]);
    await store.endTurn(ending(await begin(store, "a")));
    same([await add("2"), await add("3")], ["repeat", "stored"]);
  },

  async "a server's conversations are claimed in order of arrival, each by one holder"(store) {
    for (const conversation of ["a/2", "a/1", "b/1", "a/2", "a/3"])
      await addAll(store, message(conversation, "hi"));
    same(Object.fromEntries(await store.queued(2)), { a: 2, b: 1 });
    same(
      [await store.claim("a"), await store.claim("a"), await store.claim("a"), await store.claim("a")],
      ["a/2", "a/1", "a/3", undefined],
    );
    await addAll(store, message("a/1", "more"));
    same([...(await store.queued(2))], [["b", 1]]);
  },

  async "a released conversation goes to the back if it has messages, and else leaves the queue"(store) {
    for (const conversation of ["a/1", "a/1", "a/2", "a/3"]) await addAll(store, message(conversation, "hi"));
    for (const conversation of ["a/1", "a/2"]) {
      await store.endTurn(ending(await begin(store, "a")));
      await store.release(conversation);
    }
    same([await store.claim("a"), await store.claim("a"), await store.claim("a")], ["a/3", "a/1", undefined]);
  },

  async "a pause lasts until its time, whatever automated events come"(store) {
    await runThrough(store, message("a/1", "loop", { automated: true }), {
      state: "waiting",
      pause: { cause: "loop", until: NOW + HOUR },
    });
    await addAll(store, message("a/1", "loop", { automated: true }));
    same(
      [await store.claim("a"), (await store.queued(1)).size, (await store.describe("a/1")).pausedUntil],
      [undefined, 0, NOW + HOUR],
    );
    same([await store.endPauses({ now: NOW + HOUR - 1 }), await store.claim("a")], [NOW + HOUR, undefined]);
    const heard = nextChange(store, "missed");
    same([await store.endPauses({ now: NOW + HOUR }), await store.claim("a")], [undefined, "a/1"]);
    await heard;
  },

  async "a person's message lifts a pause"(store) {
    await runThrough(store, message("a/1", "loop", { automated: true }), {
      state: "waiting",
      pause: { cause: "loop", until: NOW + HOUR },
    });
    await addAll(store, message("a/1", "go on"));
    same(contents(await begin(store, "a")), ["loop"]);
  },

  async "watchers hear of a new message, and of whom it interrupts"(store) {
    const heard = nextChange(store, "waiting");
    await store.add(message("a/1", "hi", { user: "bob" }), { ...ROOMY, interrupts: true });
    const before = (await begin(store, "a")).messages[0].id;
    same(await heard, { type: "waiting", conversation: "a/1", interrupts: { user: "bob", before } });
  },
};
