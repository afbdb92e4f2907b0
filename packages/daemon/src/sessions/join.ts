import { JOIN_PREFIX } from "@hooman/control";
import type { ChannelEvent, Joined, Receipt } from "@hooman/core";
import { asItsAuthor } from "../jobs/author.ts";
import type { Libraries } from "../wiring/libraries.ts";

const LOOKED_AT = 20;

/** Gives an event to the router. One from `hooman chat --join` goes to the conversation that its session names. */
export function receive(libraries: Libraries, event: ChannelEvent): Promise<Receipt> {
  const { server, session } = event.origin;
  if (event.return !== undefined) return receiveScheduled(libraries, event, event.return);
  if (server !== "local" || !session?.startsWith(JOIN_PREFIX)) return libraries.router.receive(event);
  return chatOf(libraries, session.slice(JOIN_PREFIX.length)).then(
    (joined) =>
      joined
        ? // Others may read this history, so the terminal's private notes stay out of it.
          libraries.router.receive({ ...event, private: false, origin: { ...event.origin, joined } })
        : {
            accepted: false,
            reason: "That conversation has no stored message to continue from.",
            retry: false,
          },
    () => ({ accepted: false, reason: "The conversation could not be read.", retry: true }),
  );
}

function receiveScheduled(libraries: Libraries, event: ChannelEvent, token: string): Promise<Receipt> {
  return asItsAuthor(libraries, event, token).then(
    (marked) => libraries.router.receive(marked),
    () => ({ accepted: false, reason: "The job's author could not be read.", retry: true }),
  );
}

/** Who wrote last in a conversation. Their route gives it its agent, project and sandbox. */
async function chatOf({ store }: Libraries, conversation: string): Promise<Joined | undefined> {
  for (const { id } of await store.listMessages({ conversation, limit: LOOKED_AT })) {
    const { event } = (await store.showMessage(id)) ?? {};
    if (!event) continue;
    const { server, source, session, user, joined } = event.origin;
    return joined ?? { conversation, server, source, session, user, private: event.private };
  }
  return undefined;
}
