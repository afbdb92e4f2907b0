// A session is a chat's id, and for a topic also a colon and the topic's id: "-1001234:55".
import type { Meta } from "@hooman/channel-protocol";
import type { Sender } from "@hooman/channel-protocol/server";
import type { MaybeInaccessibleMessage, Message, User } from "grammy/types";
import type { Migrations } from "./api/migrations.ts";

/** The General topic of a forum, which the Bot API refuses as a thread. */
const GENERAL = 1;

export function chatOf(session: string): string {
  return session.split(":")[0] ?? "";
}

/** Groups and channels have negative ids. */
export function isPrivate(chat: string): boolean {
  return !chat.startsWith("-");
}

export function addressOf({ session = "" }: Meta): { chat_id: number; message_thread_id?: number } {
  const [chat, topic] = session.split(":").map(Number);
  return { chat_id: chat ?? 0, ...(topic && topic !== GENERAL && { message_thread_id: topic }) };
}

export function nameOf({ first_name, last_name, username }: User): string {
  return [first_name, last_name, username && `(@${username})`].filter(Boolean).join(" ");
}

export function senderOf(from: User, message: MaybeInaccessibleMessage, migrations: Migrations): Sender {
  // A reply outside a topic has a thread id too, which is only that of the message it answers.
  const { is_topic_message, message_thread_id: thread = GENERAL } = message as Message;
  const topic = is_topic_message && thread !== GENERAL ? String(thread) : undefined;
  const chat = migrations.firstId(message.chat.id);
  return {
    user: String(from.id),
    // The allowlist may name a group that has moved by its new id.
    aliases: chat === String(message.chat.id) ? [] : [String(message.chat.id)],
    name: nameOf(from),
    session: topic ? `${chat}:${topic}` : chat,
    thread: topic,
    private: message.chat.type === "private",
  };
}
