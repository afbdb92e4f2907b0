import { NO_ATTEMPTS } from "../store/message.ts";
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
  ROOMY,
  runThrough,
  same,
} from "./samples.ts";

const KEEP_ALL = { turns: 0, eventIds: 0, grants: 0, spending: 0 };
const never = new AbortController().signal;

export const inspectionChecks: Checks = {
  async "messages are counted and listed by state"(store) {
    await runThrough(store, message("a/1", "done"), { answer: "ok" });
    await runThrough(store, message("a/1", "broken"), { state: "failed", reason: "overloaded" });
    await runThrough(store, message("a/2", "poison"), { state: "set-aside" });
    await addAll(store, message("a/3", "running"), message("a/3", "waiting"));
    await begin(store, "a");
    same(await store.totals(), {
      waiting: 1,
      running: 1,
      failed: 1,
      setAside: 1,
      pendingReplies: 1,
      setAsideReplies: 0,
      oldestWaiting: NOW,
    });
    const listed = await store.listMessages({ states: ["waiting", "running", "failed"], limit: 5 });
    same(pick(listed, "preview", "state", "reason"), [
      ["waiting", "waiting", undefined],
      ["running", "running", undefined],
      ["broken", "failed", "overloaded"],
    ]);
    same(pick(await store.listMessages({ states: ["finished"], limit: 5 }), "preview"), ["done"]);
    same(pick(await store.listMessages({ conversation: "a/1", limit: 1 }), "preview"), ["broken"]);
    same(pick(await store.listConversations(2), "conversation", "open"), [
      ["a/3", 2],
      ["a/2", 0],
    ]);
  },

  async "a message's history has the steps of every try, and its replies"(store) {
    const steps = [
      { at: NOW, kind: "setback", detail: "crash\nedge" },
      { at: NOW + 1, kind: "tool", detail: "ls" },
    ] as const;
    const id = await runThrough(store, message("a/1", "hi"), { state: "waiting", steps: [steps[0]] });
    const charge = { accounts: [], turns: 1, usage: { usd: 1 } };
    const work = await begin(store, "a");
    await store.endTurn(
      ending(work, {
        steps: [steps[1]],
        charge,
        at: NOW + 2,
        replies: [{ id: "r", origin: { server: "a" }, kind: "answer", text: "ok" }],
      }),
    );
    const history = await store.showMessage(id);
    same(
      [history?.state, history?.steps, history?.usage, history?.startedAt, history?.endedAt],
      ["finished", steps, { usd: 1 }, NOW, NOW + 2],
    );
    same(
      [history?.replies.map(({ text, state }) => [text, state]), await store.showMessage(id + 1)],
      [[["ok", "pending"]], undefined],
    );
  },

  async "a set-aside message is retried with a clean slate, and a finished one is not"(store) {
    const finished = await runThrough(store, message("a/1", "done"));
    const attempts = { crashes: 4, interruptions: 2, cutOff: true, counted: true };
    const id = await runThrough(store, message("a/1", "poison"), { state: "set-aside", attempts });
    const heard = nextChange(store, "waiting");
    same(
      [await store.retryMessage(finished), await store.retryMessage(id), await store.retryMessage(id)],
      [false, true, false],
    );
    same((await heard).conversation, "a/1");
    const work = await begin(store, "a");
    same([contents(work), work.messages[0].attempts], [["poison"], { ...NO_ATTEMPTS, cutOff: true }]);
  },

  async "dropping a running message stops it"(store) {
    await addAll(store, message("a/1", "long"));
    const [{ id }] = (await begin(store, "a")).messages;
    const heard = nextChange(store, "stopped");
    same(
      [await store.dropMessage(id, NOW), await store.dropMessage(id, NOW), (await heard).messages],
      [true, false, [id]],
    );
    same(await store.take("a/1", { now: NOW }), undefined);
  },

  async "an operator can lift a pause"(store) {
    await runThrough(store, message("a/1", "loop"), {
      state: "waiting",
      pause: { cause: "loop", until: NOW + HOUR },
    });
    same(
      [await store.resumeConversation("a/1"), await store.resumeConversation("a/1"), await store.claim("a")],
      [true, false, "a/1"],
    );
  },

  async "pruning takes finished turns, and leaves what is owed and the ids that still count"(store) {
    const charge = { accounts: [{ per: "user", name: "ana" }] as const, turns: 1, usage: {} };
    const old = await runThrough(store, message("a/1", "old", { id: "e1" }), { charge });
    const owed = await runThrough(store, message("a/1", "owed"), { answer: "undelivered" });
    const kept = await runThrough(store, message("a/1", "kept"), { state: "set-aside" });
    const young = await runThrough(store, message("a/1", "young"), { at: NOW + 2 * HOUR });
    await store.prune({ ...KEEP_ALL, turns: NOW + HOUR }, never);
    const left = await Promise.all(
      [old, owed, kept, young].map(async (id) => (await store.showMessage(id))?.event.content),
    );
    same(left, [undefined, "owed", "kept", "young"]);
    same(
      [
        await store.add(message("a/1", "old", { id: "e1" }), ROOMY),
        (await store.listSpending("user", 0, 5)).length,
      ],
      ["repeat", 1],
    );
    await store.prune({ ...KEEP_ALL, turns: NOW + HOUR, eventIds: NOW + 1, spending: NOW + 1 }, never);
    same(
      [await store.add(message("a/1", "old", { id: "e1" }), ROOMY), await store.listSpending("user", 0, 5)],
      ["stored", []],
    );
  },

  async "the files in use are those of unfinished messages and undelivered replies"(store) {
    const withFile = (name: string): ReturnType<typeof message> =>
      message("a/1", name, { attachments: [{ path: `/${name}`, copied: true }] });
    const replies = [
      { id: "r", origin: { server: "a" }, kind: "answer", text: "", attachments: ["/outgoing"] },
    ] as const;
    await runThrough(store, withFile("done"), { replies });
    await runThrough(store, withFile("failed"), { state: "failed" });
    await addAll(store, withFile("waiting"));
    same([...(await store.filesInUse())].sort(), ["/failed", "/outgoing", "/waiting"]);
  },
};
