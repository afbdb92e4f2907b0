import { parseMarkdown } from "@hooman/channel-protocol/markdown";
import { type Channel, ChatAccess, isOperator, PermanentError } from "@hooman/channel-protocol/server";
import type { ReactionTypeEmoji } from "grammy/types";
import * as z from "zod";
import type { Bot } from "./api/bot.ts";
import { edit } from "./outbound/chat.ts";
import { fits, MAX_TEXT } from "./outbound/format.ts";
import { addressOf, chatOf, isPrivate } from "./session.ts";

const chat_id = z
  .union([z.string().regex(/^-?[1-9]\d{0,15}(:\d{1,10})?$/, "expected a chat's numeric id"), z.int()])
  .transform(String)
  .describe('A chat\'s id, with a colon and the topic for a topic: "42" or "-1001234:55"');
const message_id = z.int().positive();
const text = z.string().trim().min(1).describe("Markdown");

export function addTools(channel: Channel, bot: Bot, shared: readonly string[]): void {
  const { raw } = bot.api;
  const access = new ChatAccess(channel, {
    chatOf,
    shared: { chats: shared, variable: "TELEGRAM_SHARED" },
    isMember: (user, chat) => (isPrivate(chat) ? chat === user : isInGroup(bot, user, chat)),
  });
  const inChat = <T>(session: string, call: (chat: number) => Promise<T>): Promise<T> =>
    channel.paced({ session }, () => call(addressOf({ session }).chat_id));

  channel.tool({
    name: "send_message",
    description: "Sends a message to a Telegram chat. A long one is split. Returns the ids of the messages.",
    input: {
      chat_id,
      text,
      files: z.array(z.string()).max(10).optional().describe("Paths of files to attach"),
    },
    effect: "adds",
    posts: { text: "text", args: { chat_id: "session" } },
    async call({ chat_id: session, text, files = [] }, { caller }) {
      await access.check(caller, "post", session);
      const paths = await Promise.all(files.map((path) => channel.sendableFile(path)));
      const ids = await channel.say({ session }, text, paths);
      await access.notePosts(caller, session, ids);
      return { message_ids: ids };
    },
  });

  channel.tool({
    name: "edit_message",
    description: "Replaces the text of a message that the bot sent.",
    input: { chat_id, message_id, text: text.max(MAX_TEXT) },
    effect: "changes",
    idempotent: true,
    async call({ chat_id: session, message_id, text }, { caller }) {
      await access.checkChange(caller, session, message_id);
      const blocks = parseMarkdown(text);
      if (!fits(blocks)) throw new Error("The text is too long for one message. Send it as a new one.");
      await inChat(session, () => edit(bot, { session }, message_id, blocks));
    },
  });

  channel.tool({
    name: "delete_message",
    description:
      "Deletes a message that is less than 48 hours old. In a group, another's takes admin rights.",
    input: { chat_id, message_id },
    effect: "changes",
    idempotent: true,
    async call({ chat_id: session, message_id }, { caller }) {
      await access.checkChange(caller, session, message_id);
      await inChat(session, (chat_id) => raw.deleteMessage({ chat_id, message_id }));
    },
  });

  channel.tool({
    name: "react",
    description: "Sets the bot's reaction to a message, or without an emoji takes it away.",
    input: {
      chat_id,
      message_id,
      emoji: z.string().optional().describe("One of Telegram's reactions, such as 👍 👎 ❤ 🔥 🎉 👀"),
    },
    effect: "changes",
    idempotent: true,
    async call({ chat_id: session, message_id, emoji }, { caller }) {
      await access.check(caller, "post", session);
      // Telegram lists its reactions without the variation selector that most keyboards add.
      const reaction = emoji
        ? [{ type: "emoji", emoji: emoji.replaceAll("\ufe0f", "") } as ReactionTypeEmoji]
        : [];
      await inChat(session, (chat_id) => raw.setMessageReaction({ chat_id, message_id, reaction }));
    },
  });

  channel.tool({
    name: "forward_message",
    description: "Forwards a message from one chat to another.",
    input: { from_chat_id: chat_id, message_id, chat_id },
    effect: "adds",
    async call({ from_chat_id: from, message_id, chat_id: session }, { caller }) {
      await access.check(caller, "read", from);
      await access.check(caller, "post", session);
      // A group can hide its earlier messages from those who joined later, and ids are easy to guess.
      if (!isOperator(caller) && !isPrivate(from) && !access.isShared(caller, from))
        throw new PermanentError("Only an operator forwards from a group, unless it is in TELEGRAM_SHARED.");
      const forward = {
        ...addressOf({ session }),
        from_chat_id: addressOf({ session: from }).chat_id,
        message_id,
      };
      return { message_id: (await inChat(session, () => raw.forwardMessage(forward))).message_id };
    },
  });

  channel.tool({
    name: "get_chat",
    description: "Looks up a chat's name, kind and description.",
    input: { chat_id },
    effect: "reads",
    async call({ chat_id: session }, { caller }) {
      await access.check(caller, "read", session);
      const chat = await inChat(session, (chat_id) => raw.getChat({ chat_id }));
      // Not the whole of it, which has the invite link.
      const { id, type, title, username, first_name, last_name, description, is_forum } = chat;
      return { id, type, title, username, first_name, last_name, description, is_forum };
    },
  });
}

async function isInGroup({ api }: Bot, user: string, chat: string): Promise<boolean> {
  try {
    const member = await api.getChatMember(Number(chat), Number(user));
    // Someone whom the group has muted does not get to speak through the bot.
    if (member.status === "restricted") return member.is_member && member.can_send_messages;
    return member.status !== "left" && member.status !== "kicked";
  } catch (error) {
    // Telegram refuses if the bot is not in the group, or has not met the person.
    if (error instanceof PermanentError) return false;
    throw error;
  }
}
