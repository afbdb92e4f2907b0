import type { ChatCommand, MessageHistory, NewMessage } from "@hooman/router";
import type { Libraries } from "../wiring/libraries.ts";

const LOOKED_AT = 50;

export function retryCommand(libraries: () => Libraries): ChatCommand {
  return {
    name: "retry",
    help: "runs your last message again",
    async run({ message }) {
      const { store } = libraries();
      const last = await lastMessage(store, message);
      if (!last) return { text: "You have no message here to run again." };
      if (last.state === "waiting" || last.state === "running")
        return { text: "Your last message has not ended yet. `/stop` ends it." };
      const text = "Running your last message again.";
      // One that did not finish goes back in the queue, so that its agent is told that part of it may be done.
      if (await store.retryMessage(last.id)) return { text };
      const { content, attachments, event, command } = last.event;
      if (command === "agent") return { passOn: content };
      return { text, followUp: { content, attachments, event } };
    },
  };
}

/** The sender's latest message that was no chat command. There is none for a resend of a `/retry` that has run. */
async function lastMessage(
  store: Libraries["store"],
  { conversation, event }: NewMessage,
): Promise<MessageHistory | undefined> {
  const { server, user } = event.origin;
  const recent = await store.listMessages({ conversation, limit: LOOKED_AT });
  const own = await Promise.all(
    recent.filter((each) => each.user === user).map(({ id }) => store.showMessage(id)),
  );
  if (event.id !== undefined && own.some((each) => each?.event.id === event.id)) return undefined;
  return own.find(
    (each) =>
      each?.event.origin.server === server &&
      !each.event.automated &&
      !each.event.background &&
      (each.state !== "finished" || each.steps.length > 0),
  );
}
