// Who wrote a message, and whether it is meant for the bot.
import type { Sender } from "@hooman/channel-protocol/server";
import type { APIMessage, APIUser } from "discord-api-types/v10";
import type { Directory } from "../api/directory.ts";
import { nameOf, type Place } from "../session.ts";

/** Messages and replies. Every other type is Discord's own notice, or a bot's answer to a command. */
const WRITTEN = [0, 19];

export function isFromPerson({ type, author, webhook_id }: APIMessage): boolean {
  return WRITTEN.includes(type) && !author.bot && !author.system && !webhook_id;
}

/** The allowlist may name a person's server, or a role that they have there. */
export function senderOf(
  place: Place,
  user: APIUser,
  roles: readonly string[] | undefined,
  sentAt: number,
): Sender {
  return {
    user: user.id,
    aliases: place.guild ? [place.guild, ...(roles ?? [])] : [],
    name: nameOf(user),
    session: place.session,
    thread: place.thread && place.id,
    private: !place.guild,
    sentAt,
  };
}

/** The ids by which a message addresses the bot: its own, or that of its role, which the apps offer under the same name. */
export async function addressesIn(
  directory: Directory,
  message: APIMessage,
  guild: string | undefined,
): Promise<string[]> {
  const { id: me } = await directory.self();
  const { mentions, mention_roles, referenced_message } = message;
  const ids = referenced_message?.author.id === me || mentions.some(({ id }) => id === me) ? [me] : [];
  if (!guild || mention_roles.length === 0) return ids;
  const { roles } = await directory.guild(guild);
  return [
    ...ids,
    ...roles.flatMap(({ id, tags }) => (tags?.bot_id === me && mention_roles.includes(id) ? id : [])),
  ];
}

/** `@bot /stop` becomes `/stop`. A message that is only a mention stays one. */
export function withoutAddress(content: string, addresses: readonly string[]): string {
  const [mention = "", id = ""] = /^<@[!&]?(\d+)>[\s,:]*(?=[^\s,:])/.exec(content) ?? [];
  return addresses.includes(id) ? content.slice(mention.length) : content;
}
