// Whether a message in a group is meant for the bot, and what is left of it once the bot's name is out.
import type { Message, User } from "grammy/types";
import { COMMANDS, entitiesOf, repliedTo } from "./message.ts";

const COMMAND = /^\/(\w+)(?:@(\w+))?(?=\s|$)/;

function isMe(username: string | undefined, me: User): boolean {
  return username?.toLowerCase() === me.username?.toLowerCase();
}

export function isForAnotherBot({ text = "" }: Message, me: User): boolean {
  const bot = COMMAND.exec(text)?.[2];
  return bot !== undefined && !isMe(bot, me);
}

export function addressesBot(message: Message, me: User): boolean {
  if (repliedTo(message)?.from?.id === me.id) return true;
  // Whoever forwards a message did not write the names in it.
  if (message.forward_origin) return false;
  const [, command, bot] = COMMAND.exec(message.text ?? "") ?? [];
  if (bot ? isMe(bot, me) : COMMANDS.some((known) => known.command === command)) return true;
  return entitiesOf(message).some((entity) =>
    entity.type === "text_mention"
      ? entity.user.id === me.id
      : entity.type === "mention" && isMe(entity.text.slice(1), me),
  );
}

/** `@bot /stop` and `/stop@bot` both become `/stop`, and the `/start` that opens every chat becomes `/help`. */
export function withoutAddress(text: string, me: User): string {
  const [mention, name] = /^@(\w+)[\s,:]+(?=\S)/.exec(text) ?? [];
  const rest = mention && isMe(name, me) ? text.slice(mention.length) : text;
  const command = COMMAND.exec(rest)?.[1];
  if (command === "start") return "/help";
  return command ? rest.replace(COMMAND, `/${command}`) : rest;
}
