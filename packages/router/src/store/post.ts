import type { Origin, Reply } from "@hooman/core";
import type { NewMessage } from "./message.ts";

/** Something that one conversation posted in another's chat. It is kept until a turn of that chat has been told. */
export interface Post {
  /** From `chatKey`. */
  readonly chat: string;
  /** The message whose turn posted it. The post is deleted with it. */
  readonly message: number;
  readonly at: number;
  readonly by: "job" | "conversation";
  readonly text: string;
}

export interface StoredPost extends Post {
  readonly id: number;
}

/** A turn is told of this many, the newest. */
export const MAX_POSTS = 10;
const MAX_LENGTH = 4000;

/** Without a session, a user stands for the private chat with them. */
export function chatKey({ server, session, user }: Origin): string {
  return JSON.stringify(
    session === undefined && user !== undefined ? [server, null, user] : [server, session],
  );
}

/** The keys of the chat that this message was written in. Scheduled work only reports to one. */
export function chatsOf({ server, event }: Pick<NewMessage, "server" | "event">): string[] {
  const { origin } = event;
  if (event.return !== undefined || origin.server !== server) return [];
  return event.private ? [chatKey(origin), chatKey({ server, user: origin.user })] : [chatKey(origin)];
}

export function newPost(to: Origin, text: string, source: Omit<Post, "chat" | "text">): Post {
  const cut = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH).toWellFormed()}…` : text;
  return { ...source, chat: chatKey(to), text: cut };
}

/** Those of a turn's replies that go to another conversation's chat. */
export function postsAmong(
  replies: readonly Reply[],
  first: NewMessage & { readonly id: number },
  at: number,
): Post[] {
  const own = chatsOf(first);
  const by = first.event.return === undefined ? "conversation" : "job";
  return replies
    .filter(({ origin }) => !own.includes(chatKey(origin)))
    .map(({ origin, text, attachments = [] }) => {
      const files = attachments.map((path) => `[file: ${path.split("/").at(-1)}]`);
      return newPost(origin, [text, ...files].join("\n").trim(), { message: first.id, at, by });
    });
}
