// A session is a channel's id, and for a thread its channel's id, a colon and its own: "1001:2002". That of a
// direct message is the person's id, so that it can be named before they have written.
import type { APIChannel, APIUser } from "discord-api-types/v10";

const DIRECT = 1;
const THREADS = [10, 11, 12];
const PRIVATE_THREAD = 12;

/** Where messages are written. */
export interface Place {
  /** Discord's id of the channel, thread or direct message. */
  readonly id: string;
  readonly session: string;
  /** A direct message has none. */
  readonly guild?: string;
  readonly thread?: "public" | "private";
  readonly name?: string;
}

export function chatOf(session: string): string {
  return session.split(":")[0] ?? "";
}

export function placeOf(channel: Pick<APIChannel, "id" | "type">, guild?: string): Place {
  const { id, type } = channel;
  const {
    parent_id,
    recipients,
    name,
    guild_id = guild,
  } = channel as {
    parent_id?: string;
    recipients?: APIUser[];
    name?: string;
    guild_id?: string;
  };
  if (type === DIRECT) return { id, session: recipients?.[0]?.id ?? id };
  if (!THREADS.includes(type)) return { id, session: id, guild: guild_id, name };
  const thread = type === PRIVATE_THREAD ? "private" : "public";
  return { id, session: `${parent_id}:${id}`, guild: guild_id, thread, name };
}

/** A person chooses their display name freely, so the unique one goes with it. */
export function nameOf({ global_name, username }: APIUser): string {
  return global_name ? `${global_name} (@${username})` : `@${username}`;
}

export function linkTo({ id, guild = "@me" }: Place, message: string): string {
  return `https://discord.com/channels/${guild}/${id}/${message}`;
}
