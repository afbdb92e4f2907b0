import type { ChannelEvent } from "@hooman/core";
import type { Context } from "../context.ts";
import { routeFor } from "../routes.ts";
import { personRole, type RouterSettings } from "../settings.ts";
import type { NewMessage } from "../store/message.ts";
import { followRename } from "../turn/conversation-session.ts";
import type { BuiltInCommand } from "./built-in.ts";
import type { CommandResult, Invocation } from "./command.ts";
import { allCommands, isOffered } from "./table.ts";

interface SentCommand {
  readonly command: BuiltInCommand;
  readonly argument?: string;
}

/** The chat command that an event is, if a person sent nothing else on a channel that takes replies. */
export function commandIn(event: ChannelEvent, settings: RouterSettings): SentCommand | undefined {
  if (!event.takesReplies || event.automated || event.return !== undefined || event.attachments?.length)
    return;
  // Editing an old message must not stop a turn or end a session.
  if (event.replaces !== undefined) return;
  const [, word, rest] = /^\s*\/([a-z]+)(\s.*)?$/is.exec(event.content) ?? [];
  if (word === undefined) return;
  const command = allCommands(settings).find(({ name }) => name === word.toLowerCase());
  const argument = rest?.trim() || undefined;
  return command && accepts(command, argument) ? { command, argument } : undefined;
}

function accepts({ takes }: BuiltInCommand, argument: string | undefined): boolean {
  return argument === undefined || takes === "text" || (takes === "word" && !/\s/.test(argument));
}

export async function runCommand(
  context: Context,
  message: NewMessage,
  { command, argument }: SentCommand,
): Promise<void> {
  const { store, settings } = context;
  const { origin } = message.event;
  const route = routeFor(settings.routes, origin);
  const agent = route.agent ?? settings.agent;
  const summary = await store.describe(message.conversation);
  const invocation: Invocation = {
    ...summary,
    state: followRename(summary.state, agent, context.runtime),
    message,
    route,
    agent,
    argument,
    role: personRole(settings, origin, message.event.guest),
  };
  const { text, attachments, ...effects }: CommandResult = isOffered(command, invocation)
    ? await command.run(invocation, context)
    : { text: `\`/${command.name}\` is not available here. \`/help\` lists what is.` };
  // Another model or a shorter history may get past a rate limit.
  const resume = summary.pausedFor === "model" && effects.change !== undefined;
  const reply = { id: message.replyId, origin, kind: "notice", text, attachments } as const;
  if (await store.answerCommand(message, { ...effects, resume, reply })) {
    context.events.emit("progress", {
      replyId: reply.id,
      origin,
      state: "done",
      failed: false,
      lastReply: reply,
    });
  }
}
