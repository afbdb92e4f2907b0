import { type Person, personOf } from "@hooman/core";
import type { Binding, ConversationState } from "@hooman/router";
import { inBatches, messagesOf } from "../people/block.ts";
import type { Libraries } from "../wiring/libraries.ts";
import { Quotations } from "./quotations.ts";

const PAGE = 500;

/** Where a person has written. A conversation and the audit outlive its messages, so each is searched too. */
export interface Traces {
  readonly messages: number[];
  readonly conversations: Set<string>;
}

/** What only their messages can tell, read before those go. */
export interface Contents {
  readonly words: Quotations;
  /** The files that they sent or were sent. */
  readonly files: string[];
  readonly sessions: Set<string>;
  readonly replies: string[];
}

export async function findTraces(libraries: Libraries, person: Person): Promise<Traces> {
  const { store } = libraries;
  const sent = await messagesOf(libraries, person);
  const messages = new Set(sent.map(({ id }) => id));
  const conversations = new Set(sent.map(({ conversation }) => conversation));
  for (let page = await store.listDecisions({ limit: PAGE }); page.length > 0; ) {
    for (const { message, conversation } of page.filter(({ requester }) => person.ids.includes(requester))) {
      messages.add(message);
      conversations.add(conversation);
    }
    page = await store.listDecisions({ after: page.at(-1)?.id, limit: PAGE });
  }
  for (const { server, user } of person.senders) {
    const wroteIn = ({ by, outsiders = [] }: Binding): boolean =>
      [by, ...(outsiders === "many" ? [] : outsiders.map(personOf))].includes(`${server}:${user}`);
    for (const key of await store.findConversations(JSON.stringify(user).slice(1, -1))) {
      const [onServer, _dialect, ...session] = key.split(":");
      const isOwnChat = onServer === server && session.join(":") === user;
      if (isOwnChat || bindingsIn((await store.describe(key)).state).some(wroteIn)) conversations.add(key);
    }
  }
  return { messages: [...messages], conversations };
}

export async function readContents(
  { store }: Libraries,
  { messages, conversations }: Traces,
): Promise<Contents> {
  const contents: Contents = { words: new Quotations(), files: [], sessions: new Set(), replies: [] };
  await inBatches(messages, async (id) => {
    const message = await store.showMessage(id);
    if (!message) return;
    const { event, replies, steps } = message;
    contents.words.add(event.content);
    for (const { path, copied } of event.attachments ?? []) if (copied) contents.files.push(path);
    for (const reply of replies) {
      contents.replies.push(reply.id);
      contents.files.push(...(reply.attachments ?? []));
    }
    for (const { kind, detail } of steps)
      if (kind === "session") contents.sessions.add(detail.replace(/.* /s, ""));
  });
  for (const conversation of conversations)
    for (const { session } of bindingsIn((await store.describe(conversation)).state))
      contents.sessions.add(session);
  return contents;
}

function bindingsIn({ binding, resumed, earlier = [] }: ConversationState): Binding[] {
  return [binding, resumed, ...earlier].filter((each) => each !== undefined);
}
