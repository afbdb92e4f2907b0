// The sessions that a conversation has left, and to which `/resume` can return.
import type { Binding, ConversationState } from "../store/store.ts";

const MOST_KEPT = 10;
const TITLE_LENGTH = 60;

/** The conversation's sessions that hold any history, the latest first. */
export function sessionsOf({ binding, earlier = [] }: ConversationState): Binding[] {
  return [...(binding?.used ? [binding] : []), ...earlier];
}

/** What `earlier` becomes once `next` is bound. A session that is `lost` is not worth keeping. */
export function earlierAfter(state: ConversationState, next: Binding, lost: string | undefined): Binding[] {
  return sessionsOf(state)
    .filter(({ session }) => session !== next.session && session !== lost)
    .slice(0, MOST_KEPT)
    .map(({ models, modes, commands, told, ...kept }) => kept);
}

/** The start of a text, on one line. */
export function titleOf(text: string): string {
  const line = text
    .slice(0, 10 * TITLE_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return (line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH)}…` : line).toWellFormed();
}
