import type { NewMessage } from "../store/message.ts";
import {
  addAll,
  begin,
  type Checks,
  contents,
  ending,
  message,
  NOW,
  ROOMY,
  runThrough,
  same,
} from "./samples.ts";

function edit(content: string, user?: string): NewMessage {
  return message("a/1", content, { id: `edit ${content}`, replaces: "m", user });
}

export const editChecks: Checks = {
  async "an edit replaces a waiting message in its place, keeps its files, and counts once"(store) {
    const attachments = [{ path: "/photo", copied: true }];
    await addAll(store, message("a/1", "at 5", { id: "m", attachments }), message("a/1", "later"));
    const added = await Promise.all(
      ["at 6", "at 7", "at 6"].map((text) => store.add(edit(text), { ...ROOMY, backlog: 2 })),
    );
    same(added, ["edited", "edited", "repeat"]);
    const work = await begin(store, "a");
    same([contents(work), work.messages[0].event.attachments, work.state], [["at 7"], attachments, {}]);
    same(contents(await store.endTurn(ending(work), { now: NOW })), ["later"]);
  },

  async "an edit of a message that has run starts no turn, and is kept for the next"(store, restart) {
    const original = await runThrough(store, message("a/1", "at 5", { id: "m" }));
    await addAll(store, edit("at 6"));
    const reopened = await restart();
    const { lastEdit = 0 } = (await reopened.describe("a/1")).state;
    same(await reopened.edits("a/1", 0, 9), [
      { id: lastEdit, original, before: "at 5", event: edit("at 6").event },
    ]);
    same([await reopened.edits("a/1", lastEdit, 9), await reopened.claim("a")], [[], undefined]);
    same((await reopened.transcript("a/1", 0, 9)).length, 1);
  },

  async "an edit of an unknown message runs in its place"(store) {
    await addAll(store, edit("@bot hi"), edit("@bot hello"));
    same(await store.add(message("a/1", "hi", { id: "m" }), ROOMY), "repeat");
    const work = await begin(store, "a");
    same([contents(work), await store.endTurn(ending(work), { now: NOW })], [["@bot hello"], undefined]);
  },

  async "an amended message is shown and run again with its new event"(store, restart) {
    const file = { path: "/voice", copied: true };
    await addAll(store, message("a/1", "", { attachments: [file] }));
    const [{ id, event }] = (await begin(store, "a")).messages;
    const amended = { ...event, content: "buy milk", attachments: [{ ...file, transcript: "buy milk" }] };
    await store.amend("a/1", id, amended);
    const reopened = await restart();
    same((await reopened.showMessage(id))?.event, amended);
    same((await begin(reopened, "a")).messages[0].event, amended);
  },

  async "nobody edits another person's message"(store) {
    await addAll(store, message("a/1", "ana's", { id: "m" }), edit("bob's", "bob"));
    const work = await begin(store, "a");
    same([contents(work), contents(await store.endTurn(ending(work), { now: NOW }))], [["ana's"], ["bob's"]]);
  },
};
