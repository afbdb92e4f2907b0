import { formatTime } from "@hooman/core";
import { accountsOf, describeBudget, spendTurn } from "../budgets.ts";
import type { Context } from "../context.ts";
import { currentBinding } from "../session/binding.ts";
import { awaitingLoan } from "../session/loan.ts";
import { type Attempts, isSuspect } from "../store/message.ts";
import { forChat } from "../wording.ts";
import { refuseUnknownCommand } from "./agent-command.ts";
import type { ConversationSession } from "./conversation-session.ts";
import { followUp } from "./follow-up.ts";
import { pauseIfLooping } from "./loop-guard.ts";
import { waitForModel } from "./model-wait.ts";
import { givenUp, type Outcome, outcomeOf } from "./outcome.ts";
import { areAllOperators, outsidersInHistory, outsidersWith } from "./placement.ts";
import { heldAfterRestore } from "./restored.ts";
import type { RunningTurn } from "./running-turn.ts";
import { sendPrompt } from "./send-prompt.ts";

const MAX_INTERRUPTIONS = 10;

/** Runs a turn, and returns what becomes of its messages. */
export async function runTurn(
  context: Context,
  turn: RunningTurn,
  session: ConversationSession,
): Promise<Outcome> {
  const bound = currentBinding(turn.work.state);
  const earlier = bound ? (bound.outsiders ?? (await outsidersInHistory(context, turn, bound))) : [];
  const { place, isOperator } = context.settings;
  turn.outsiders = outsidersWith(earlier, turn);
  turn.placement = place(turn, areAllOperators(turn.outsiders, isOperator));
  const held = heldBack(context, turn);
  if (held) return held;
  const followed = turn.first.event.background && (await followUp(context, turn, session));
  if (followed) return followed;
  const refused =
    turn.first.event.command === "agent" && (await refuseUnknownCommand(context, turn, session));
  if (refused) return refused;
  if (!isSuspect(turn.first)) return attempt(context, turn, session);
  return context.gate.runIsolated(() => attempt(context, turn, session).finally(() => session.close()));
}

/** The outcome of a turn that must not start now. */
function heldBack(context: Context, turn: RunningTurn): Outcome | undefined {
  const { gate, clock, settings } = context;
  const { attempts, reason } = turn.first;
  if (turn.cancellation) return outcomeOf({ state: "cancelled" }, turn.cancellation, attempts, settings);
  if (attempts.interruptions >= MAX_INTERRUPTIONS) {
    return givenUp("set-aside", "Work on this message was cut off ten times, so it was set aside.", attempts);
  }
  const pause =
    heldAfterRestore(context, turn) ?? pauseIfLooping(turn, settings.timezone) ?? awaitingLoan(context, turn);
  if (pause) return pause;
  if (turn.placement.refusal) gate.noteOutage(turn, turn.placement.refusal, clock.monotonic());
  const outage = gate.outage(turn, clock.monotonic());
  if (outage) return awaitingAgent(context, turn, outage, attempts);
  if (isSuspect(turn.first) && gate.isolationBusy) {
    return { state: "waiting", reason, attempts, blocked: () => gate.isolationBusy };
  }
  return undefined;
}

async function attempt(context: Context, turn: RunningTurn, session: ConversationSession): Promise<Outcome> {
  const { store, health, gate, clock, settings } = context;
  const accounts = accountsOf(settings, turn.conversation, turn.origin, turn.route);
  let { attempts } = turn.first;
  if (accounts.limits.length > 0 && !attempts.counted) {
    const spent = await health.retry(() => spendTurn(store, accounts, clock.now(), settings.timezone));
    if (spent) {
      const resets = `It resets at ${formatTime(spent.resetsAt, settings.timezone)}.`;
      const reason = `The budget of ${describeBudget(spent.budget)} is spent. ${resets}`;
      const told = turn.role === "guest" ? `The limit of use is reached. ${resets}` : reason;
      return { ...givenUp("set-aside", reason, attempts, told), hold: "budget" };
    }
    attempts = { ...attempts, counted: true };
  }

  const { result, change } = await sendPrompt(context, turn, session);
  turn.end();
  if (result.state === "gone" || result.state === "crashed") await session.close();
  if (result.state === "unavailable" && !turn.cancellation) {
    gate.noteOutage(turn, result.reason, clock.monotonic());
    return awaitingAgent(context, turn, result.reason, attempts);
  }
  const outcome = (): Outcome =>
    result.state === "limited" && !turn.cancellation
      ? waitForModel(context, result, attempts)
      : outcomeOf(result, turn.cancellation, attempts, settings);
  if (!turn.prompted) return outcome();

  gate.noteWorking(turn);
  const charge = {
    accounts: accounts.charged,
    turns: attempts.counted ? 0 : 1,
    usage: result.usage ?? {},
  };
  attempts = { ...attempts, counted: true, cutOff: true, toldOfOutage: undefined };
  return { ...outcome(), charge, change };
}

/** However long an outage lasts, a message gets one notice and one entry in its timeline. */
function awaitingAgent(
  { gate, clock, settings }: Context,
  turn: RunningTurn,
  reason: string,
  attempts: Attempts,
): Outcome {
  return {
    state: "waiting",
    reason,
    attempts: { ...attempts, toldOfOutage: true },
    notice: `${forChat(reason, settings.mask)} Your message is kept, and runs once that is fixed.`,
    hold: "agent",
    repeats: attempts.toldOfOutage,
    blocked: () => gate.outage(turn, clock.monotonic()) !== undefined,
  };
}
