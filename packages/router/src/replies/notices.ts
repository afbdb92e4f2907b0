import { randomUUID } from "node:crypto";
import type { ChannelEvent, Reply } from "@hooman/core";

/** Unique anywhere, and rising with time, which keeps a store's index of them compact. */
export function newReplyId(now: number): string {
  return `${now.toString(36)}-${randomUUID().slice(-12)}`;
}

function notice(event: ChannelEvent, text: string, now: number): Reply {
  return { id: newReplyId(now), origin: event.origin, kind: "notice", text };
}

/** The notices for a chat. A channel that takes no replies gets none. */
export function noticesFor(event: ChannelEvent, texts: readonly string[], now: number): Reply[] {
  return event.takesReplies ? texts.map((text) => notice(event, text, now)) : [];
}
