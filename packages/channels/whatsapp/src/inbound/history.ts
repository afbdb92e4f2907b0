import { RecentMessages, type Sender } from "@hooman/channel-protocol/server";
import type { Records } from "@hooman/core";
import type { Message } from "./message.ts";

/** As long as Meta keeps a message's file. */
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export interface Entry {
  /** Whose chat it is in. */
  readonly sender: Pick<Sender, "session">;
  readonly message: Message;
  readonly ours?: boolean;
}

/** A sender's app chooses the id that it quotes, so an id is looked up only in that sender's own chat. */
export const keyOf = (session: string, messageId: string): string => `${session}/${messageId}`;

/** The last week's messages in both directions. A reply names the message that it quotes only by its id. */
export function openHistory(records: Records): RecentMessages<Entry> {
  return new RecentMessages(records, ({ sender, message }) => keyOf(sender.session, message.id), KEPT_MS);
}
