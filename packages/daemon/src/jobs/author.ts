import { CAPABILITY } from "@hooman/channel-protocol";
import type { ChannelEvent, Origin } from "@hooman/core";
import type { Libraries } from "../wiring/libraries.ts";

const LOOKED_AT = 50;
/** The tokens of jobs whose author last wrote as a guest. It outlasts the message that showed it. */
const NAMESPACE = "guests-returns";

/**
 * A job's run, marked as a guest's if its author last wrote as one. They may have left the allowlist since, and
 * the first release let guests schedule. Only their channel knows, and it says so only in their messages.
 */
export async function asItsAuthor(
  libraries: Pick<Libraries, "router" | "store">,
  event: ChannelEvent,
  token: string,
): Promise<ChannelEvent> {
  const address = await libraries.router.returns.find(token);
  if (!address) return event;
  const records = libraries.store.records(NAMESPACE);
  const wasGuest = (await records.get(token)) === true;
  const last = await lastFrom(address.origin, libraries);
  const guest = last ? last.guest === true : wasGuest;
  if (guest !== wasGuest) await records.write({ [token]: guest || null });
  return guest ? { ...event, guest } : event;
}

async function lastFrom(
  origin: Origin,
  { router, store }: Pick<Libraries, "router" | "store">,
): Promise<ChannelEvent | undefined> {
  const channel = CAPABILITY.channel;
  const conversation = router.conversationOf({ origin, channel, content: "", takesReplies: true });
  const recent = await store.listMessages({ conversation, limit: LOOKED_AT });
  const last = recent.find(({ user }) => user === origin.user);
  return last && (await store.showMessage(last.id))?.event;
}
