// What a person sees in a Telegram message, as text and files.
import { shorten } from "@hooman/channel-protocol/server";
import type { Message, MessageEntity, MessageOrigin } from "grammy/types";
import { nameOf } from "../session.ts";
import { FIELDS, LEGACY_FIELD } from "./fields.ts";
import { filesIn, type TelegramFile } from "./files.ts";
import { lines, withEntities } from "./rich-text.ts";

const LONGEST_DATA = 4000;
/** Ids of files and previews mean nothing to a model. */
const NOISE = /^(file_id|file_unique_id|thumbnail|persistent_id)$/;

/** A message, or the part of one that Telegram gives for a reply to another chat. */
type Content = Partial<Message>;

export interface Link {
  readonly text: string;
  readonly url: string;
}

const readingOf = (field: string) => FIELDS[field as keyof Message] as (typeof FIELDS)["text"] | undefined;

/** Whether it is Telegram's own note that someone joined, pinned a message or the like. */
export function isNotice(message: Content): boolean {
  return Object.keys(message).some((field) => readingOf(field) === "notice");
}

/** The message's words, then a reading of all else in it. Files are left out, unless `namesFiles`. */
export function textOf(message: Content, { namesFiles = false } = {}): string {
  const rest = contentFields(message).map(([field, value]) => {
    const reading = readingOf(field);
    if (typeof reading === "function") return readOrDescribe(field, value, reading);
    if (reading === "file") return namesFiles ? `[${field}]` : undefined;
    if (reading === "notice") return `[${field}]`;
    if (reading === "data") return `[${field}: ${describe(value)}]`;
    // Beside a text or a file, a field that we do not know is a new detail rather than a new kind.
    const isDetail = message.text !== undefined || (typeof value !== "object" && filesOf(message).length > 0);
    return isDetail ? undefined : `[Content of a kind that cannot be read here: ${field} ${describe(value)}]`;
  });
  const words = withEntities(
    message.text ?? message.caption ?? "",
    message.entities ?? message.caption_entities,
  );
  return lines(words, ...rest);
}

export function filesOf(message: Content): TelegramFile[] {
  return filesIn(Object.fromEntries(contentFields(message)));
}

function contentFields(message: Content): [string, unknown][] {
  return Object.entries(message).filter(
    ([field, value]) => value !== undefined && readingOf(field) !== "detail" && !LEGACY_FIELD.test(field),
  );
}

/** Telegram changes its kinds before grammY follows. Throwing would hold up every update behind this one. */
function readOrDescribe(field: string, value: unknown, read: (value: never) => string): string {
  try {
    return read(value as never);
  } catch {
    return `[${field}: ${describe(value)}]`;
  }
}

function describe(value: unknown): string {
  return shorten(
    JSON.stringify(value, (key, each) => (NOISE.test(key) ? undefined : each)),
    LONGEST_DATA,
  );
}

/** The message that this one answers. In a topic, Telegram has every message answer the topic's creation. */
export function repliedTo({ reply_to_message: replied }: Message): Message | undefined {
  return replied?.forum_topic_created ? undefined : replied;
}

export interface Quote {
  readonly details: object;
  readonly files: TelegramFile[];
}

/** What a message replies to: a message here or in another chat, a part of one, a task, an option or a story. */
export function quoteOf(message: Message): Quote | undefined {
  const { quote, external_reply, reply_to_story: story } = message;
  const { origin, ...external } = external_reply ?? {};
  const replied: Content | undefined = repliedTo(message) ?? (origin ? external : story && { story });
  if (!replied && !quote) return undefined;
  const source = replied?.forward_origin;
  const links = new Map([...linksOf(replied ?? {}), ...linksOf(quote ?? {})].map((link) => [link.url, link]));
  const details = {
    message_id: origin ? undefined : replied?.message_id,
    from: origin
      ? authorOf(origin)
      : (replied?.sender_chat?.title ?? (replied?.from && nameOf(replied.from))),
    forwarded_from: source && authorOf(source),
    text: quote?.text ?? textOf(replied ?? {}, { namesFiles: true }),
    task: replied?.checklist?.tasks.find(({ id }) => id === message.reply_to_checklist_task_id)?.text,
    option: replied?.poll?.options.find((each) => each.persistent_id === message.reply_to_poll_option_id)
      ?.text,
    links: links.size > 0 ? [...links.values()] : undefined,
  };
  return { details, files: filesOf(replied ?? {}) };
}

export function entitiesOf(message: Content): (MessageEntity & { text: string })[] {
  const text = message.text ?? message.caption ?? "";
  const entities = message.entities ?? message.caption_entities ?? [];
  return entities.map((entity) => ({
    ...entity,
    text: text.slice(entity.offset, entity.offset + entity.length),
  }));
}

/** The addresses that a message's text does not show. */
export function linksOf(message: Content): Link[] {
  const preview = message.link_preview_options?.url;
  const hidden = entitiesOf(message).flatMap((entity) =>
    entity.type === "text_link" ? [{ text: entity.text, url: entity.url }] : [],
  );
  const shown = !preview || message.text?.includes(preview) || hidden.some(({ url }) => url === preview);
  return shown ? hidden : [...hidden, { text: "preview", url: preview }];
}

/** A public channel's post is named with its address. */
export function authorOf(origin: MessageOrigin): string {
  if (origin.type === "user") return nameOf(origin.sender_user);
  if (origin.type === "hidden_user") return origin.sender_user_name;
  const chat = origin.type === "chat" ? origin.sender_chat : origin.chat;
  const post =
    origin.type === "channel" && chat.username && `(https://t.me/${chat.username}/${origin.message_id})`;
  return [chat?.title ?? "a chat", origin.author_signature && `by ${origin.author_signature}`, post]
    .filter(Boolean)
    .join(" ");
}
