import {
  type Channel,
  downloadAll,
  PermanentError,
  PRESS_REFUSALS,
  type Sender,
} from "@hooman/channel-protocol/server";
import type { CallbackQuery, Message, Update, User } from "grammy/types";
import type { Bot } from "../api/bot.ts";
import type { Migrations } from "../api/migrations.ts";
import { nameOf, senderOf } from "../session.ts";
import { addressesBot, isForAnotherBot, withoutAddress } from "./addressing.ts";
import { authorOf, entitiesOf, fileOf, repliedTo, type TelegramFile, textOf } from "./message.ts";

const MAX_DOWNLOAD_BYTES = 20 * 2 ** 20;
const DOWNLOAD_WITHIN_MS = 120_000;
const BURST_MS = 1000;
/** Telegram's apps cut a long text into messages of about the greatest length. */
const CUT_TEXT_LENGTH = 4000;

interface Item {
  readonly message: Message;
  readonly sender: Sender;
  readonly me: User;
}

/** Makes the function that takes an update. When that resolves, the update may be confirmed. */
export function openIntake(
  channel: Channel,
  bot: Bot,
  migrations: Migrations,
): (update: Update, me: User) => Promise<void> {
  const idOf = ({ chat, message_id }: Message): string => `${bot.id}:${chat.id}:${message_id}`;
  const inbox = channel.inbox<Item>({
    burst: {
      waitMs: ({ message }) =>
        message.media_group_id || (message.text ?? "").length >= CUT_TEXT_LENGTH ? BURST_MS : 0,
      joins: (last, { message, sender }) =>
        sender.user === last.sender.user &&
        message.media_group_id === last.message.media_group_id &&
        !message.text?.startsWith("/"),
    },
    async handle(items, failures) {
      const [{ message, sender, me }] = items;
      const messages = items.map((item) => item.message);
      const sentAt = message.date * 1000;
      const text = contentOf(messages, me);
      // An answer need not call on the bot, and a file that it quotes is not part of it.
      if (message.text && (await channel.answer(text, { ...sender, sentAt }))) return;
      if (!(await isHeard(channel, items))) return;
      const replied = repliedTo(message);
      // Our own files are not worth fetching back.
      const carriers = replied && replied.from?.id !== me.id ? [...messages, replied] : messages;
      const files = carriers.flatMap((each) => fileOf(each) ?? []);
      const { paths, notes } = await downloadAll(files, failures, (file) => download(channel, bot, file));
      await channel.emit({
        id: idOf(message),
        content: [text, ...notes].filter(Boolean).join("\n"),
        attachments: paths,
        meta: { user: sender.user, session: sender.session, thread: sender.thread },
        event: detailsOf(message, sender),
        private: sender.private,
        sentAt,
      });
    },
  });

  return async ({ message, callback_query: query }, me) => {
    if (query) return press(channel, bot, query, migrations);
    if (message?.migrate_to_chat_id) return migrations.note(message.chat.id, message.migrate_to_chat_id);
    if (message?.migrate_from_chat_id) return migrations.note(message.migrate_from_chat_id, message.chat.id);
    // With `sender_chat`, a channel or an anonymous admin wrote, and `from` is a stand-in that all of them share.
    if (!message?.from || message.from.is_bot || message.sender_chat || isForAnotherBot(message, me)) return;
    if (textOf(message) === "" && !fileOf(message)) return;
    const sender = senderOf(message.from, message, migrations);
    if (await channel.admit(sender))
      await inbox.add({ id: idOf(message), session: sender.session, item: { message, sender, me } });
  };
}

/** In a group the bot hears what calls on it, and everything in a topic where something once has. */
async function isHeard({ records }: Channel, items: [Item, ...Item[]]): Promise<boolean> {
  const [{ sender }] = items;
  if (sender.private) return true;
  const key = `joined/${sender.session}`;
  if (sender.thread && (await records.get(key))) return true;
  const called = items.some(({ message, me }) => addressesBot(message, me));
  if (called && sender.thread) await records.write({ [key]: true });
  return called;
}

function contentOf(messages: Message[], me: User): string {
  const text = messages.map(textOf).filter(Boolean).join("\n");
  const origin = messages[0]?.forward_origin;
  // Marked like this, a forwarded "yes" or "/new" is neither an approval nor a command.
  return origin ? `Forwarded from ${authorOf(origin)}:\n${text}` : withoutAddress(text, me);
}

function detailsOf(message: Message, sender: Sender): Record<string, unknown> {
  const replied = repliedTo(message);
  const quoted = message.quote?.text ?? (replied && textOf(replied));
  const links = entitiesOf(message).flatMap((entity) =>
    entity.type === "text_link" ? [{ text: entity.text, url: entity.url }] : [],
  );
  return {
    chat_id: sender.session,
    chat_title: message.chat.title,
    message_id: message.message_id,
    from: sender.name,
    reply_to:
      quoted === undefined
        ? undefined
        : { message_id: replied?.message_id, from: replied?.from && nameOf(replied.from), text: quoted },
    links: links.length > 0 ? links : undefined,
  };
}

async function download(channel: Channel, bot: Bot, { id, name, size = 0 }: TelegramFile): Promise<string> {
  if (size > MAX_DOWNLOAD_BYTES)
    throw new PermanentError(`${name} is over the 20 MB that a bot may download.`);
  const response = await bot.fetchFile(id, AbortSignal.timeout(DOWNLOAD_WITHIN_MS));
  return channel.download(response, { name, maxBytes: MAX_DOWNLOAD_BYTES });
}

async function press(
  channel: Channel,
  { api }: Bot,
  { id, data, from, message }: CallbackQuery,
  migrations: Migrations,
): Promise<void> {
  const outcome = data && message ? await channel.press(data, senderOf(from, message, migrations)) : "closed";
  // This only stops the button's spinner, and Telegram refuses it for an old press.
  api.answerCallbackQuery(id, { text: PRESS_REFUSALS[outcome] }).catch((error) => channel.log(error));
}
