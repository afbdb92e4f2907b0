import { noSuchCommand } from "../commands/agent-commands.ts";
import { invocationOf } from "../commands/invocation.ts";
import type { Context } from "../context.ts";
import { type ConversationSession, toFailure } from "./conversation-session.ts";
import type { Outcome } from "./outcome.ts";
import type { RunningTurn } from "./running-turn.ts";

/** Ends a turn that would pass on a command that its session lacks, before it costs a prompt or any budget. */
export async function refuseUnknownCommand(
  context: Context,
  turn: RunningTurn,
  session: ConversationSession,
): Promise<Outcome | undefined> {
  const { first } = turn;
  const ready = await session.readyFor(turn).catch(toFailure);
  if (ready.state !== "open") return undefined;
  const commands = (await ready.session.awaitCommands?.()) ?? [];
  const [name = ""] = first.event.content.slice(1).split(" ", 1);
  if (commands.includes(name)) return undefined;
  const invocation = await context.health.retry(() => invocationOf(context, first));
  return {
    state: "finished",
    attempts: first.attempts,
    notice: noSuchCommand(context.settings, invocation, name, commands),
    change: { binding: { ...ready.binding, commands } },
  };
}
