// Whether a message in a group is meant for the bot, and what is left of it once the bot's name is out.
import { CHAT_COMMANDS } from "@hooman/channel-protocol/server";
import type { Message, User } from "grammy/types";
import { entitiesOf, repliedTo, textOf } from "./message.ts";

const COMMAND = /^\/(\w+)(?:@(\w+))?(?=\s|$)/;

function isMe(username: string | undefined, me: User): boolean {
  return username?.toLowerCase() === me.username?.toLowerCase();
}

/** The command that a person typed. Whoever forwards one did not type it. */
function commandOf(message: Message): { name?: string; bot?: string } {
  const [, name, bot] = (!message.forward_origin && COMMAND.exec(textOf(message))) || [];
  return { name, bot };
}

/** A path such as `/srv` is no command. */
export function isCommand(message: Message): boolean {
  const { name } = commandOf(message);
  return name === "start" || CHAT_COMMANDS.some(({ command }) => command === name);
}

export function isForAnotherBot(message: Message, me: User): boolean {
  const { bot } = commandOf(message);
  return bot !== undefined && !isMe(bot, me);
}

export function addressesBot(message: Message, me: User): boolean {
  if (repliedTo(message)?.from?.id === me.id) return true;
  // Whoever forwards a message did not write the names in it.
  if (message.forward_origin) return false;
  const { name, bot } = commandOf(message);
  if (bot ? isMe(bot, me) : name !== "start" && isCommand(message)) return true;
  const entities = entitiesOf(message).map((entity) => ({ ...entity, username: entity.text.slice(1) }));
  return mentions([entities, message.rich_message], me);
}

/** Entities and a rich message's nodes have the same two kinds of mention. */
function mentions(node: unknown, me: User): boolean {
  if (typeof node !== "object" || node === null) return false;
  const { type, username, user } = node as { type?: string; username?: string; user?: User };
  if (type === "mention") return isMe(username?.replace(/^@/, ""), me);
  if (type === "text_mention") return user?.id === me.id;
  return Object.values(node).some((child) => mentions(child, me));
}

/** `@bot /stop` and `/stop@bot` both become `/stop`, and the `/start` that opens every chat becomes `/help`. */
export function withoutAddress(text: string, me: User): string {
  const [mention, name] = /^@(\w+)[\s,:]+(?=\S)/.exec(text) ?? [];
  const rest = mention && isMe(name, me) ? text.slice(mention.length) : text;
  const command = COMMAND.exec(rest)?.[1];
  if (command === "start") return "/help";
  return command ? rest.replace(COMMAND, `/${command}`) : rest;
}
