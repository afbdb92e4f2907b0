// One action in Telegram's apps can arrive as several messages: an album, a long paste, or forwards and a comment.
import type { Message } from "grammy/types";
import { isCommand } from "./addressing.ts";

const WAIT_MS = 1000;
/** A comment is sent just before its forwards, and nothing marks it. Every text waits for this, so it is short. */
const COMMENT_WAIT_MS = 400;
/** The apps cut a long text at a break in the second half of the 4,096 characters that a message holds. */
const CUT_TEXT_LENGTH = 2000;
/** After downtime everything arrives at once, so only the messages' own dates show what was sent together. */
const TOGETHER_SECONDS = 2;

const isCut = ({ text = "" }: Message): boolean => text.length >= CUT_TEXT_LENGTH;

/** How long to wait for another part after this message. */
export function waitAfter(message: Message): number {
  if (message.media_group_id || message.forward_origin || isCut(message)) return WAIT_MS;
  return message.text && !isCommand(message) ? COMMENT_WAIT_MS : 0;
}

export function continues(last: Message, next: Message): boolean {
  if (last.from?.id !== next.from?.id || isCommand(next)) return false;
  if (last.media_group_id && last.media_group_id === next.media_group_id) return true;
  if (next.date - last.date > TOGETHER_SECONDS) return false;
  // More than ten photos make several albums.
  if (next.forward_origin || (last.media_group_id && next.media_group_id)) return true;
  return next.text !== undefined && (last.forward_origin !== undefined || isCut(last));
}
