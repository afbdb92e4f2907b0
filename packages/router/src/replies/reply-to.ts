import { type ChannelEvent, isOneToOne, type Origin } from "@hooman/core";
import type { Route } from "../routes.ts";

/** The event as it is stored under its route. What a person asked in private or at a terminal, or scheduled, stays theirs. */
export function withReplyTo(event: ChannelEvent, { replyTo }: Route): ChannelEvent {
  if (!replyTo || event.origin.joined) return event;
  // A job from a chat whose own answers were redirected has nowhere else to report.
  if (event.return !== undefined && (event.takesReplies || event.private)) return event;
  if (event.takesReplies && (event.automated ? event.private : isOneToOne(event))) return event;
  return { ...event, replyTo, takesReplies: false };
}

/** Where an event's answer and notices are posted, if anywhere. */
export function destinationOf({ replyTo, takesReplies, origin }: ChannelEvent): Origin | undefined {
  return replyTo ?? (takesReplies ? origin : undefined);
}
