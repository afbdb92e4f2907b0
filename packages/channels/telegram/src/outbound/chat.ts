import { createHash } from "node:crypto";

import type { Meta, ProgressParams } from "@hooman/channel-protocol";
import {
  type Chat,
  PermanentError,
  readUpload,
  shorten,
  splitMarkdown,
} from "@hooman/channel-protocol/server";
import type { InlineKeyboardMarkup } from "grammy/types";
import { InputFile } from "grammy/web";
import type { Bot } from "../api/bot.ts";
import { addressOf, chatOf, isPrivate } from "../session.ts";
import { type Formatted, format, MAX_TEXT, plain } from "./format.ts";

const MAX_PHOTO_BYTES = 10 * 2 ** 20;
const MAX_UPLOAD_BYTES = 50 * 2 ** 20;
const LONGEST_LABEL = 60;
/** A preview makes Telegram fetch an address that a model chose, with whatever the model put in it. */
const NO_PREVIEW = { link_preview_options: { is_disabled: true } };

/** How the kit speaks on Telegram. Each message that it posts resolves to its id. */
export function telegramChat(bot: Bot): Chat {
  const post = async (to: Meta, markdown: string, reply_markup?: InlineKeyboardMarkup): Promise<number> => {
    const message = { ...addressOf(to), ...NO_PREVIEW, reply_markup };
    return (await formatted(markdown, (text) => bot.api.raw.sendMessage({ ...message, ...text }))).message_id;
  };
  return {
    maxLength: MAX_TEXT,
    chatOf,
    // Telegram allows a message a second in a chat, with short bursts, and twenty a minute in a group.
    intervalMs: (chat) => (isPrivate(chat) ? 1000 : 3500),
    burst: 3,
    send: (to, markdown) => post(to, markdown),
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
      retire: (to, id, markdown) => edit(bot, to, id as number, markdown),
    },
    // Typing shows for five seconds.
    progress: { show: (progress) => showProgress(bot, progress), repeatMs: 4000 },
  };
}

/** An edit without a keyboard takes the keyboard away. */
export function edit(bot: Bot, to: Meta, message_id: number, markdown: string): Promise<unknown> {
  const message = { chat_id: addressOf(to).chat_id, message_id, ...NO_PREVIEW };
  return formatted(markdown, (text) => bot.api.raw.editMessageText({ ...message, ...text }));
}

/** Falls back to the text as it was written if Telegram objects to its formatting, such as to a link. */
async function formatted<T>(markdown: string, call: (text: Formatted) => Promise<T>): Promise<T> {
  try {
    return await call(format(markdown));
  } catch (error) {
    if (!(error instanceof PermanentError && /entit|url|too long|empty/i.test(error.message))) throw error;
    return call(plain(markdown));
  }
}

async function sendFile({ uploads }: Bot, to: Meta, path: string): Promise<number> {
  const upload = await readUpload(path, MAX_UPLOAD_BYTES);
  // grammY 1.46 writes the name into a header without quoting it.
  const file = new InputFile(await upload.bytes(), upload.name.replace(/[";\\\p{Cc}]/gu, "_"));
  if (upload.size <= MAX_PHOTO_BYTES && /\.(jpe?g|png|webp)$/i.test(path)) {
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
  const latest = text && isPrivate(meta.session ?? "") && splitMarkdown(text, MAX_TEXT).at(-1);
  if (latest) {
    const draft_id = createHash("sha256").update(reply_id).digest().readUIntBE(0, 3) + 1;
    try {
      return await api.raw.sendMessageDraft({ ...addressOf(meta), draft_id, ...format(latest) });
    } catch (error) {
      // A self-hosted Bot API server may be older than drafts.
      if (!(error instanceof PermanentError)) throw error;
    }
  }
  return api.raw.sendChatAction({ ...addressOf(meta), action: "typing" });
}
