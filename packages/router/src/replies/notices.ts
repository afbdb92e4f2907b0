import { randomUUID } from "node:crypto";
import type { ChannelEvent, Reply } from "@hooman/core";
import { asCode } from "../wording.ts";
import { destinationOf } from "./reply-to.ts";

/** Unique anywhere, and rising with time, which keeps a store's index of them compact. */
export function newReplyId(now: number): string {
  return `${now.toString(36)}-${randomUUID().slice(-12)}`;
}

/** The notices for a chat. A channel that takes no replies gets none, and a `replyTo` chat is told what they concern. */
export function noticesFor(event: ChannelEvent, texts: readonly string[], now: number): Reply[] {
  const origin = destinationOf(event);
  if (!origin) return [];
  const { server, session } = event.origin;
  const about = event.replyTo
    ? `About ${asCode(session === undefined ? server : `${server}:${session}`)}: `
    : "";
  return texts.map((text) => ({ id: newReplyId(now), origin, kind: "notice", text: about + text }));
}
