import type { ChannelEvent } from "@hooman/core";
import type { Context } from "../context.ts";
import { newReplyId } from "../replies/notices.ts";
import type { RouterSettings } from "../settings.ts";
import type { NewMessage } from "../store/message.ts";
import { agentCommand, beginsWithPath } from "./agent-commands.ts";
import type { BuiltInCommand } from "./built-in.ts";
import type { CommandResult } from "./command.ts";
import { invocationOf } from "./invocation.ts";
import { allCommands, isOffered } from "./table.ts";

interface SentCommand {
  readonly command: BuiltInCommand;
  readonly argument?: string;
}

/** The chat command that an event is, if a person sent nothing else on a channel that takes replies. */
export function commandIn(event: ChannelEvent, settings: RouterSettings): SentCommand | undefined {
  if (!event.takesReplies || event.automated || event.return !== undefined) return;
  // Editing an old message must not stop a turn or end a session.
  if (event.replaces !== undefined) return;
  const [, word, rest] = /^\s*\/([a-z][\w:-]{0,63})(\s.*)?$/is.exec(event.content) ?? [];
  if (word === undefined) return;
  const name = word.toLowerCase();
  const argument = rest?.trim() || undefined;
  // The files that come with `/new text` belong to the new session's first message.
  if (event.attachments?.length && (name !== "new" || argument === undefined)) return;
  const command = allCommands(settings).find((each) => each.name === name);
  if (command) return accepts(command, argument) ? { command, argument } : undefined;
  return beginsWithPath(word, argument) ? undefined : { command: agentCommand(name), argument };
}

function accepts({ takes }: BuiltInCommand, argument: string | undefined): boolean {
  return argument === undefined || takes === "text" || (takes === "word" && !/\s/.test(argument));
}

/** Answers a command, and returns the message for the agent that it gives rise to, if any. */
export async function runCommand(
  context: Context,
  message: NewMessage,
  { command, argument }: SentCommand,
): Promise<NewMessage | undefined> {
  const { event, receivedAt } = message;
  const { origin } = event;
  const invocation = await invocationOf(context, message, argument);
  const result: CommandResult = isOffered(command, invocation)
    ? await command.run(invocation, context)
    : { text: `\`/${command.name}\` is not available here. \`/help\` lists what is.` };
  if ("passOn" in result)
    return { ...message, event: { ...event, content: result.passOn, command: "agent" } };

  const { text, attachments, followUp, ...effects } = result;
  // Another model or a shorter history may get past a rate limit.
  const resume = invocation.pausedFor === "model" && effects.change !== undefined;
  const reply = { id: message.replyId, origin, kind: "notice", text, attachments } as const;
  const isNew = await context.store.answerCommand(message, { ...effects, resume, reply });
  if (followUp) {
    // Its id follows from the command's, so after a crash between the two commits the resend completes the pair.
    const id = event.id && `${event.id}/follow-up`;
    return {
      ...message,
      replyId: newReplyId(receivedAt),
      event: { ...event, ...followUp, id, command: "host" },
    };
  }
  if (isNew) {
    const done = { replyId: reply.id, origin, state: "done", failed: false, lastReply: reply } as const;
    context.events.emit("progress", done);
  }
  return undefined;
}
