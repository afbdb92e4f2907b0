import type { Message } from "../store/message.ts";
import {
  addAll,
  begin,
  type Checks,
  contents,
  ending,
  message,
  NOW,
  type StoreUnderTest,
  same,
} from "./samples.ts";

async function takeAlong(store: StoreUnderTest, { id }: Message, most = 10): Promise<Message[]> {
  const accepts = ({ event }: Message): boolean => event.content !== "refused";
  return (await store.takeAlong?.("a/1", { now: NOW, user: "ana", after: id, most, accepts })) ?? [];
}

const texts = (messages: readonly Message[]): string[] => messages.map(({ event }) => event.content);

/** A store without `takeAlong` passes these, and its messages queue. */
export const steeringChecks: Checks = {
  async "a turn takes along its sender's later messages in order, and one commit ends them all"(store) {
    if (!store.takeAlong) return;
    const later = ["two", "three", "refused", "four"].map((text) => message("a/1", text));
    await addAll(store, message("a/1", "one"), message("a/1", "other", { user: "bob" }), ...later);
    const { messages, state } = await begin(store, "a");
    const second = await takeAlong(store, messages[0], 1);
    const third = await takeAlong(store, second[0] ?? messages[0]);
    same([texts(second), texts(third)], [["two"], ["three"]]);
    const all = { messages: [...messages, ...second, ...third] as const, state };
    let work = await store.endTurn(ending(all), { now: NOW });
    const rest = [];
    for (; work; work = await store.endTurn(ending(work), { now: NOW })) rest.push(contents(work));
    same(rest, [["other"], ["refused"], ["four"]]);
  },

  async "what a turn took along is still there after a crash, as cut off"(store, restart) {
    if (!store.takeAlong) return;
    await addAll(store, message("a/1", "one"), message("a/1", "two"));
    await takeAlong(store, (await begin(store, "a")).messages[0]);
    const reopened = await restart();
    const work = await begin(reopened, "a");
    const again = await takeAlong(reopened, work.messages[0]);
    same([contents(work), texts(again), again[0]?.attempts.cutOff], [["one"], ["two"], true]);
  },
};
