// A message as text: what a person sees of it.
import type { APIAttachment, APIMessage } from "discord-api-types/v10";
import { nameOf } from "../session.ts";
import { FIELDS, lines } from "./fields.ts";

const THREAD_STARTER = 21;
/** Messages, replies, and bots' answers to the two kinds of command. */
const WITH_CONTENT = [0, 19, 20, 23];
/** Code comes first, since what looks like a mention in it is shown as it stands. */
const TOKEN = /```.*?```|`[^`]*`|<@!?(\d+)>|<a?(:\w+:)\d+>|<t:(-?\d{1,12})(?::\w)?>/gs;

export function isForward({ message_snapshots }: APIMessage): boolean {
  return Boolean(message_snapshots?.length);
}

export function filesOf({ attachments = [], message_snapshots = [] }: Partial<APIMessage>): APIAttachment[] {
  return [...attachments, ...message_snapshots.flatMap(({ message }) => message.attachments ?? [])];
}

export function contentOf(message: Partial<APIMessage>): string {
  const text = readable(message);
  // Marked like this, a forwarded "yes" or "/new" is neither an approval nor a command.
  const forwards = (message.message_snapshots ?? []).map((each) =>
    lines("Forwarded:", contentOf(each.message)),
  );
  const fields = Object.entries(message).filter(([, value]) => value !== null && value !== undefined);
  const known = lines(text, ...forwards, ...fields.map(([name, value]) => read(name, value)));
  if (known || filesOf(message).length > 0) return known;
  // Discord adds details all the time, so a new field is named only where it must be what the person sent.
  const unknown = fields.flatMap(([name]) => (Object.hasOwn(FIELDS, name) ? [] : name));
  return unknown.length > 0 ? `[A kind of message that cannot be read here: ${unknown.join(", ")}]` : "";
}

/** For context and for tools' results. */
export function summaryOf(message: APIMessage): object {
  const { type, referenced_message: starter } = message;
  if (type === THREAD_STARTER && starter) return { chat_id: starter.channel_id, ...summaryOf(starter) };
  const files = filesOf(message).map(({ id, filename, size }) => ({ id, name: filename, size }));
  return {
    message_id: message.id,
    user: message.author.id,
    user_name: nameOf(message.author),
    time: message.timestamp,
    text: lines(
      !WITH_CONTENT.includes(type) && `[A notice from Discord, of type ${type}]`,
      contentOf(message),
    ),
    files: files.length > 0 ? files : undefined,
  };
}

function read(name: string, value: unknown): string {
  const reading = FIELDS[name];
  try {
    return typeof reading === "function" ? reading(value as never) : "";
  } catch {
    // A shape that Discord has changed must not hold up the chat.
    return `[The message's ${name} cannot be read here]`;
  }
}

/** A channel's `<#id>` stays, since the tools take that id. */
function readable({ content = "", mentions = [] }: Partial<APIMessage>): string {
  return content.replace(TOKEN, (token, user?: string, emoji?: string, seconds?: string) => {
    if (seconds) return new Date(Number(seconds) * 1000).toISOString();
    const mentioned = mentions.find(({ id }) => id === user);
    return mentioned ? `@${mentioned.username}` : (emoji ?? token);
  });
}
