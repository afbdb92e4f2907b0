import { accountsOf } from "../budgets.ts";
import type { Context } from "../context.ts";
import { currentBinding } from "../session/binding.ts";
import { type ConversationSession, toFailure } from "./conversation-session.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import type { RunningTurn } from "./running-turn.ts";

/**
 * Runs a turn that the agent began by itself, in the session that is open. Undefined if that work has been lost
 * with its session, and the agent has to be prompted instead.
 */
export async function followUp(
  context: Context,
  turn: RunningTurn,
  conversation: ConversationSession,
): Promise<Outcome | undefined> {
  const { attempts } = turn.first;
  const binding = currentBinding(turn.work.state);
  const session = conversation.openFor(turn);
  if (!binding || (!session?.background?.active && conversation.background?.active)) {
    // The chat has left that session, or it no longer runs where this person's turns must.
    await conversation.close();
    if (!binding) return { state: "finished", attempts };
  }
  if (!session?.background?.active || turn.cancellation) return undefined;

  conversation.told = undefined;
  turn.showWorking();
  turn.notePrompted(session.id);
  const result = await session.background
    .follow(turn.report, turn.signal, () => turn.awaitsPerson)
    .catch(toFailure);
  turn.end();
  const checkpoint = conversation.save(turn) ?? binding.checkpoint;
  if (result.state === "gone" || result.state === "crashed") await conversation.close();
  const masked = "reason" in result ? { ...result, reason: context.settings.mask(result.reason) } : result;
  const accounts = accountsOf(context.settings, turn.conversation, turn.origin, turn.route).charged;
  return {
    ...outcomeOf(masked, turn.cancellation, { ...attempts, counted: true, cutOff: true }, context.settings),
    charge: { accounts, turns: 0, usage: "usage" in result ? (result.usage ?? {}) : {} },
    // Such work may have filled or compacted the context, so the next header is whole.
    change: { binding: { ...binding, cost: session.cost, told: undefined, checkpoint } },
  };
}
