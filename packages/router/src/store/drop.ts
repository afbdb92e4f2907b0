import { noticesFor } from "../replies/notices.ts";
import type { Inspection } from "./inspection.ts";
import type { Store } from "./store.ts";

const TOLD: Readonly<Record<string, string>> = {
  running: "An operator stopped this turn. Part of the work may be done, and it will not run again.",
  waiting: "An operator dropped your message before its turn, so it will not run.",
};

/**
 * Gives a message up for an operator, and tells a chat that still expects an answer. False if there is
 * nothing to give up. It needs no router, so it also works while no daemon runs.
 */
export async function dropAndTell(store: Store & Inspection, id: number, now: number): Promise<boolean> {
  const message = await store.showMessage(id);
  if (!message || !(await store.dropMessage(id, now))) return false;
  const text = TOLD[message.state];
  const replies = noticesFor(message.event, text ? [text] : [], now);
  if (replies.length > 0) await store.update(message.conversation, {}, { message: id, at: now, replies });
  return true;
}
