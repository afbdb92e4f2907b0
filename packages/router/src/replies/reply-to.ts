import type { ChannelEvent, Origin } from "@hooman/core";
import type { Route } from "../routes.ts";

/** The event as it is stored under its route. What was asked in private, or scheduled by a person, stays theirs. */
export function withReplyTo(event: ChannelEvent, { replyTo }: Route): ChannelEvent {
  if (!replyTo || event.return !== undefined || (event.private && event.takesReplies)) return event;
  return { ...event, replyTo, takesReplies: false };
}

/** Where an event's answer and notices are posted, if anywhere. */
export function destinationOf({ replyTo, takesReplies, origin }: ChannelEvent): Origin | undefined {
  return replyTo ?? (takesReplies ? origin : undefined);
}
