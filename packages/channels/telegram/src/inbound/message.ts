// What a Telegram message says, and what it carries.
import type { Message, MessageEntity, MessageOrigin } from "grammy/types";
import { nameOf } from "../session.ts";

/** The chat commands that a Hooman daemon answers itself. */
export const COMMANDS = [
  { command: "stop", description: "Stop the current answer" },
  { command: "new", description: "Start a new conversation" },
  { command: "status", description: "Show what is running" },
  { command: "usage", description: "Show what this has cost" },
  { command: "model", description: "Show or change the model" },
  { command: "help", description: "List the commands" },
];

export interface TelegramFile {
  readonly id: string;
  readonly name: string;
  readonly size?: number;
}

/** Each kind of file, and the name for one that comes without. */
const FILE_NAMES = {
  document: "document",
  voice: "voice.ogg",
  audio: "audio.mp3",
  video: "video.mp4",
  video_note: "video-note.mp4",
} as const;

export function fileOf(message: Message): TelegramFile | undefined {
  const photo = message.photo?.at(-1);
  if (photo) return { id: photo.file_id, name: `photo-${message.message_id}.jpg`, size: photo.file_size };
  for (const [kind, name] of Object.entries(FILE_NAMES)) {
    const file = message[kind as keyof typeof FILE_NAMES];
    if (file)
      return {
        id: file.file_id,
        name: ("file_name" in file && file.file_name) || name,
        size: file.file_size,
      };
  }
  return undefined;
}

/** The message's words, or a line that describes a message without any. Empty for a service message. */
export function textOf({
  text,
  caption,
  sticker,
  venue,
  location,
  contact,
  poll,
  dice,
  rich_message,
}: Message): string {
  if (sticker) return `[Sticker ${sticker.emoji ?? ""}]`;
  const other = Object.entries({ venue, location, contact, poll, dice, rich_message }).find(
    ([, value]) => value,
  );
  return text ?? caption ?? (other ? `[${other[0]}: ${JSON.stringify(other[1])}]` : "");
}

/** The message that this one answers. In a topic, Telegram has every message answer the topic's creation. */
export function repliedTo({ reply_to_message: replied }: Message): Message | undefined {
  return replied?.forum_topic_created ? undefined : replied;
}

export function entitiesOf(message: Message): (MessageEntity & { text: string })[] {
  const text = message.text ?? message.caption ?? "";
  const entities = message.entities ?? message.caption_entities ?? [];
  return entities.map((entity) => ({
    ...entity,
    text: text.slice(entity.offset, entity.offset + entity.length),
  }));
}

export function authorOf(origin: MessageOrigin): string {
  if (origin.type === "user") return nameOf(origin.sender_user);
  if (origin.type === "hidden_user") return origin.sender_user_name;
  return (origin.type === "chat" ? origin.sender_chat : origin.chat).title ?? "a chat";
}
