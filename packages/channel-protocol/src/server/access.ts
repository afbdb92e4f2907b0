import type { Caller } from "@hooman/core";
import type { Channel } from "./channel.ts";
import { PermanentError } from "./errors.ts";
import { noteRecent, readRecent } from "./host/recent.ts";

/** What a tool does with a chat. A reaction counts as a post. */
export type ChatUse = "read" | "post";

export interface AccessOptions {
  /** The chat of a session, such as a thread's channel. The default is the session itself. */
  chatOf?(session: string): string;
  /** Chats that every member and every automated event may use, and the variable that lists them. */
  readonly shared?: { readonly chats: readonly string[]; readonly variable: string };
  /** Whether this person of the platform is in the chat. */
  isMember?(user: string, chat: string): Promise<boolean> | boolean;
  /** Whether the chat's messages are for its members alone, so that not even an operator shows them in a group. */
  isConfidential?(chat: string): Promise<boolean>;
}

/** A host that names no caller has one user, who runs the server. */
export function isOperator(caller: Caller | undefined): boolean {
  return caller === undefined || caller.operator;
}

/**
 * Keeps a tool call to what its caller could do on the platform themselves. What a tool reads ends up in the
 * chat that asked, so from a group it reads only that group.
 */
export class ChatAccess {
  readonly #channel: Pick<Channel, "checkReach" | "records">;
  readonly #options: AccessOptions;

  constructor(channel: Pick<Channel, "checkReach" | "records">, options: AccessOptions = {}) {
    this.#channel = channel;
    this.#options = options;
  }

  /** Throws a `PermanentError`, which says what would work, unless `caller` may use the session's chat so. */
  async check(caller: Caller | undefined, use: ChatUse, session: string): Promise<void> {
    const chat = this.#chatOf(session);
    if (this.#isOwn(caller, chat) || this.isShared(caller, chat)) return;
    // This comes first, so that a refusal does not show which chats are admitted.
    const refusal = caller && (await this.#refusal(caller, use, chat));
    if (refusal) {
      const { shared } = this.#options;
      const fix =
        shared && !caller.guest ? ` An operator can open a chat to all members with ${shared.variable}.` : "";
      throw new PermanentError(`That chat is out of reach. ${refusal}${fix}`);
    }
    await this.#channel.checkReach(session);
  }

  /** Notes who had the bot post these messages, so that they may change them for two days. */
  async notePosts(caller: Caller | undefined, session: string, messages: readonly unknown[]): Promise<void> {
    if (!caller || caller.operator) return;
    const notes = messages.map((message) => noteRecent(this.#postKey(session, message), caller.id));
    await this.#channel.records.write(Object.assign({}, ...notes));
  }

  /** Throws unless `caller` may edit or delete a message. In a group it may be another's, or an open approval. */
  async checkChange(caller: Caller | undefined, session: string, message: unknown): Promise<void> {
    await this.check(caller, "post", session);
    if (isOperator(caller) || (caller?.private && this.#isOwn(caller, this.#chatOf(session)))) return;
    if ((await readRecent(this.#channel.records, this.#postKey(session, message))) === caller?.id) return;
    throw new PermanentError(
      "Outside their private chat, a person can change only what send_message posted for them in the last two days.",
    );
  }

  isShared(caller: Caller | undefined, session: string): boolean {
    return !caller?.guest && (this.#options.shared?.chats.includes(this.#chatOf(session)) ?? false);
  }

  async #refusal(caller: Caller, use: ChatUse, chat: string): Promise<string | undefined> {
    const { origin } = caller;
    const leaks = use === "read" && !caller.private;
    const inPrivate = "Everyone here would see it. Ask in a private chat.";
    if (caller.operator)
      return leaks && origin && (await this.#options.isConfidential?.(chat)) ? inPrivate : undefined;
    if (caller.guest) return "A guest's tools reach only the chat in which they ask.";
    // It approves nothing itself, so a rule or an operator has allowed this post.
    if (caller.automated) return use === "post" ? undefined : "An automated event reads only its own chat.";
    if (origin?.user === undefined) return "The person who asks is not known on this platform.";
    if (leaks) return inPrivate;
    return (await this.#options.isMember?.(origin.user, chat))
      ? undefined
      : "The person who asks is not in it.";
  }

  #isOwn(caller: Caller | undefined, chat: string): boolean {
    const session = caller?.origin?.session;
    return session !== undefined && this.#chatOf(session) === chat;
  }

  #chatOf(session: string): string {
    return this.#options.chatOf?.(session) ?? session;
  }

  #postKey(session: string, message: unknown): string {
    return `posted/${this.#chatOf(session)}/${message}`;
  }
}
