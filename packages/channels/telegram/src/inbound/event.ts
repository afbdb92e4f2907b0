import {
  type Channel,
  downloadAll,
  type OutgoingEvent,
  PermanentError,
  type Sender,
} from "@hooman/channel-protocol/server";
import type { Message, User } from "grammy/types";
import type { Bot } from "../api/bot.ts";
import { withoutAddress } from "./addressing.ts";
import type { TelegramFile } from "./files.ts";
import { authorOf, filesOf, linksOf, quoteOf, repliedTo, textOf } from "./message.ts";
import { lines } from "./rich-text.ts";

const MAX_DOWNLOAD_BYTES = 20 * 2 ** 20;
const DOWNLOAD_WITHIN_MS = 120_000;

/** The messages of one action, and who took it. */
export interface Action {
  readonly messages: readonly [Message, ...Message[]];
  readonly sender: Sender;
  readonly me: User;
}

/** Downloads an action's files, and describes it. `failures` says how often that has been tried. */
export async function eventOf(
  channel: Channel,
  bot: Bot,
  action: Action,
  failures: number,
): Promise<Omit<OutgoingEvent, "id">> {
  const { messages, sender, me } = action;
  const [first] = messages;
  const reply = messages.find(quoteOf) ?? first;
  const quote = quoteOf(reply);
  // Our own files are not worth fetching back.
  const quotedFiles = repliedTo(reply)?.from?.id === me.id ? [] : (quote?.files ?? []);
  const files = [...messages.flatMap(filesOf), ...quotedFiles];
  const { paths, notes } = await downloadAll(files, failures, (file) => download(channel, bot, file));
  const links = messages.flatMap(linksOf);
  return {
    content: lines(contentOf(action), ...notes) || (paths.length > 0 ? "" : "[An empty message]"),
    attachments: paths,
    meta: { user: sender.user, session: sender.session, thread: sender.thread },
    event: {
      chat_title: first.chat.title,
      message_id: first.message_id,
      user_name: sender.name,
      reply_to: quote?.details,
      links: links.length > 0 ? links : undefined,
    },
    link: linkTo(first.chat.id, first.message_id),
    private: sender.private,
    sentAt: first.date * 1000,
  };
}

/** Only a supergroup's messages have an address, and only its members can open that. */
function linkTo(chat: number, message: number): string | undefined {
  const [, id] = /^-100(\d{10,})$/.exec(`${chat}`) ?? [];
  return id && `https://t.me/c/${id}/${message}`;
}

export function contentOf({ messages, me }: Action): string {
  const parts = messages.map((message, index) => {
    const { forward_origin: origin, media_group_id: album } = message;
    const previous = messages[index - 1];
    const text = textOf(message);
    if (!origin) return previous?.forward_origin ? `\nThe sender adds: ${text}` : text;
    if (album && album === previous?.media_group_id) return text;
    // Marked like this, a forwarded "yes" or "/new" is neither an approval nor a command.
    return lines(`${previous ? "\n" : ""}Forwarded from ${authorOf(origin)}:`, text);
  });
  return withoutAddress(lines(...parts), me);
}

async function download(channel: Channel, bot: Bot, { id, name, size = 0 }: TelegramFile): Promise<string> {
  if (size > MAX_DOWNLOAD_BYTES)
    throw new PermanentError(`${name} is over the 20 MB that a bot may download.`);
  const response = await bot.fetchFile(id, AbortSignal.timeout(DOWNLOAD_WITHIN_MS));
  return channel.download(response, { name, maxBytes: MAX_DOWNLOAD_BYTES });
}
