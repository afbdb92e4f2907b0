import { createHash } from "node:crypto";

import type { Meta, ProgressParams } from "@hooman/channel-protocol";
import { type Block, parseMarkdown, splitBlocks } from "@hooman/channel-protocol/markdown";
import { type BlockChat, PermanentError, readUpload, shorten } from "@hooman/channel-protocol/server";
import type { InlineKeyboardMarkup } from "grammy/types";
import { InputFile } from "grammy/web";
import type { Bot } from "../api/bot.ts";
import { addressOf, chatOf, isPrivate } from "../session.ts";
import { type Formatted, fits, format, plain } from "./format.ts";

const MAX_PHOTO_BYTES = 10 * 2 ** 20;
const MAX_UPLOAD_BYTES = 50 * 2 ** 20;
const LONGEST_LABEL = 60;
/** A preview makes Telegram fetch an address that a model chose, with whatever the model put in it. */
const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

/** How the kit speaks on Telegram. Each message that it posts resolves to its id. */
export function telegramChat(bot: Bot): BlockChat {
  const post = async (
    to: Meta,
    blocks: readonly Block[],
    reply_markup?: InlineKeyboardMarkup,
  ): Promise<number> => {
    const message = { ...addressOf(to), ...NO_PREVIEW, reply_markup };
    return (await formatted(blocks, (text) => bot.api.raw.sendMessage({ ...message, ...text }))).message_id;
  };
  return {
    format: "blocks",
    fits,
    chatOf,
    // Telegram allows a message a second in a chat, with short bursts, and twenty a minute in a group.
    intervalMs: (chat) => (isPrivate(chat) ? 1000 : 3500),
    burst: 3,
    send: (to, blocks) => post(to, blocks),
    sendFile: (to, path) => sendFile(bot, to, path),
    buttons: {
      most: 20,
      show(to, { text, buttons }) {
        const keys = buttons.map(({ label, data }) => ({
          text: shorten(label, LONGEST_LABEL) || "?",
          callback_data: data,
        }));
        const short = keys.length <= 3 && keys.every((key) => key.text.length <= 14);
        return post(to, text, { inline_keyboard: short ? [keys] : keys.map((key) => [key]) });
      },
      retire: (to, id, blocks) => edit(bot, to, id as number, blocks),
    },
    status: {
      // Edits count towards a chat's limit, and most of that is left for answers and approvals.
      intervalMs: (chat) => (isPrivate(chat) ? 3000 : 10_000),
      async post(to, text) {
        const message = { ...addressOf(to), ...NO_PREVIEW, ...inert(text), disable_notification: true };
        return (await bot.api.raw.sendMessage(message)).message_id;
      },
      edit: (to, id, text) =>
        bot.api.raw.editMessageText({ ...messageAt(to, id), ...NO_PREVIEW, ...inert(text) }),
      remove: (to, id) => bot.api.raw.deleteMessage(messageAt(to, id)),
    },
    // Typing shows for five seconds.
    progress: { show: (progress) => showProgress(bot, progress), repeatMs: 4000 },
  };
}

function messageAt(to: Meta, id: unknown): { chat_id: number | string; message_id: number } {
  return { chat_id: addressOf(to).chat_id, message_id: id as number };
}

/** As code, in which Telegram makes no link of a path or a command, and no mention of an `@name`. */
function inert(text: string): Formatted {
  return { text, entities: [{ type: "code", offset: 0, length: text.length }] };
}

/** An edit without a keyboard takes the keyboard away. */
export function edit(bot: Bot, to: Meta, message_id: number, blocks: readonly Block[]): Promise<unknown> {
  const message = { chat_id: addressOf(to).chat_id, message_id, ...NO_PREVIEW };
  return formatted(blocks, (text) => bot.api.raw.editMessageText({ ...message, ...text }));
}

/** Falls back to plain text if Telegram objects to its formatting, such as to a link. */
async function formatted<T>(blocks: readonly Block[], call: (text: Formatted) => Promise<T>): Promise<T> {
  try {
    return await call(format(blocks));
  } catch (error) {
    if (!(error instanceof PermanentError && /entit|url|too long|empty/i.test(error.message))) throw error;
    return call(plain(blocks));
  }
}

async function sendFile({ uploads }: Bot, to: Meta, path: string): Promise<number> {
  const upload = await readUpload(path, MAX_UPLOAD_BYTES);
  // grammY 1.46 writes the name into a header without quoting it.
  const file = new InputFile(await upload.bytes(), upload.name.replace(/[";\\\p{Cc}]/gu, "_"));
  if (upload.size <= MAX_PHOTO_BYTES && /[./](jpe?g|png|webp)$/i.test(upload.type || path)) {
    try {
      return (await uploads.raw.sendPhoto({ ...addressOf(to), photo: file })).message_id;
    } catch (error) {
      // What is too long or too wide for a photo still goes as a document.
      if (!(error instanceof PermanentError)) throw error;
    }
  }
  return (await uploads.raw.sendDocument({ ...addressOf(to), document: file })).message_id;
}

async function showProgress({ api }: Bot, { reply_id, state, text, meta }: ProgressParams): Promise<unknown> {
  if (state === "done") return undefined;
  const latest = text && isPrivate(meta.session ?? "") && [...splitBlocks(parseMarkdown(text), fits)].at(-1);
  if (latest) {
    const draft_id = createHash("sha256").update(reply_id).digest().readUIntBE(0, 3) + 1;
    try {
      // Without `can_stop`, Telegram for Android disables the send button, so nobody could type /stop.
      return await api.raw.sendMessageDraft({
        ...addressOf(meta),
        draft_id,
        can_stop: true,
        ...format(latest),
      });
    } catch (error) {
      // A self-hosted Bot API server may be older than drafts.
      if (!(error instanceof PermanentError)) throw error;
    }
  }
  return api.raw.sendChatAction({ ...addressOf(meta), action: "typing" });
}
