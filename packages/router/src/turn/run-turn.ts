import { formatTime, messageOf, type TurnResult } from "@hooman/core";
import { accountsOf, describeBudget, spendTurn } from "../budgets.ts";
import type { Context } from "../context.ts";
import { awaitingLoan } from "../session/loan.ts";
import { endMode } from "../session/mode.ts";
import { type Attempts, isSuspect } from "../store/message.ts";
import type { Binding, ConversationState, TranscriptEntry } from "../store/store.ts";
import { forChat } from "../wording.ts";
import { refuseUnknownCommand } from "./agent-command.ts";
import { type ConversationSession, currentBinding, toFailure } from "./conversation-session.ts";
import { followUp } from "./follow-up.ts";
import { headerFor, toldAfter } from "./header.ts";
import { pauseIfLooping } from "./loop-guard.ts";
import { waitForModel } from "./model-wait.ts";
import { givenUp, type Outcome, outcomeOf } from "./outcome.ts";
import { areAllOperators, mayHear, outsidersInHistory, outsidersWith } from "./placement.ts";
import { promptFor } from "./prompt.ts";
import { heldAfterRestore } from "./restored.ts";
import type { RunningTurn } from "./running-turn.ts";
import { Steering } from "./steering.ts";
import { transcribeTurn } from "./transcripts.ts";

const MAX_INTERRUPTIONS = 10;
const RECAP_LENGTH = 10;
const MISSED_LENGTH = 40;
const MAX_EDITS = 20;
const MAX_REASON_LENGTH = 2000;

interface Prompted {
  readonly result: TurnResult;
  readonly change?: ConversationState;
}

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

  const { result, change } = await prompt(context, turn, session);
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

/** Never rejects. Masks secrets in a failure's reason, because that is stored. */
async function prompt(context: Context, turn: RunningTurn, session: ConversationSession): Promise<Prompted> {
  const prompted = await send(context, turn, session).catch(
    (error): Prompted => ({ result: toFailure(error) }),
  );
  const { result } = prompted;
  if (!("reason" in result)) return prompted;
  const reason = context.settings.mask(result.reason).trim().slice(0, MAX_REASON_LENGTH);
  return { ...prompted, result: { ...result, reason } };
}

async function send(context: Context, turn: RunningTurn, session: ConversationSession): Promise<Prompted> {
  const { store, health } = context;
  turn.showWorking();
  if (turn.messages.some(({ event }) => event.attachments)) await transcribeTurn(context, turn);
  const ready = await session.readyFor(turn);
  if (ready.state !== "open") return { result: ready };
  const { binding } = ready;
  if (turn.work.state.mode) await endMode(context, turn, ready.session);
  const transcript = await unheardBy(context, turn, binding);
  const { lastEdit = 0, toldEdit = 0 } = turn.work.state;
  const edits =
    lastEdit > toldEdit ? await health.retry(() => store.edits(turn.conversation, toldEdit, MAX_EDITS)) : [];
  const isCommand = turn.first.event.command === "agent";
  const briefing = binding.briefed || isCommand ? undefined : await briefingFor(context, turn);
  const before = turn.first.attempts.cutOff ? undefined : (binding.told ?? session.told);
  const header = headerFor(turn, context.clock.now(), context.settings, before);
  // If the daemon died in this turn, the stored note would otherwise outlive the header that replaces it.
  if (binding.told && (isCommand || binding.told.setting !== header.told.setting))
    await health.retry(() => store.update(turn.conversation, { binding: { ...binding, told: undefined } }));
  session.told = undefined;
  const steering = ready.session.steerable && (await Steering.begin(context, turn, ready.session));
  if (turn.cancellation) return { result: { state: "cancelled" } };
  turn.notePrompted(binding.session);
  const hears = (user: string | undefined): boolean => mayHear(turn, user, context.settings.isOperator);
  const prompting = ready.session.prompt(
    promptFor(turn, {
      header,
      timezone: context.settings.timezone,
      briefing,
      transcript: transcript.filter(({ user }) => hears(user)),
      edits: edits.filter(({ original, event }) => original >= binding.since && hears(event.origin.user)),
    }),
    turn.report,
    turn.signal,
  );
  const result = await (steering ? steering.during(prompting) : prompting);
  // A command of the agent's own carries neither the last exchanges nor the edits, so they are still owed.
  const completed =
    !["crashed", "gone", "limited"].includes(result.state) &&
    !(isCommand && transcript.length + edits.length > 0);
  const used = binding.used || completed;
  const isHeard = completed && !isCommand && result.state !== "unavailable";
  const briefed = binding.briefed || isHeard;
  if (isHeard) turn.toldPosts = turn.work.posts;
  const { cost, commands = binding.commands ?? [] } = ready.session;
  const missedFrom = completed ? undefined : binding.missedFrom;
  // A turn that did not finish may be missing from the agent's history, and a command may have cleared that.
  const isKept = result.state === "finished" && !isCommand && ready.session.keepsHistory;
  const after = isKept ? toldAfter(turn, header) : undefined;
  const told = after?.tokens === undefined ? undefined : after;
  if (!told) session.told = after;
  const checkpoint = session.save(turn) ?? binding.checkpoint;
  const differs =
    checkpoint !== binding.checkpoint ||
    told !== binding.told ||
    missedFrom !== binding.missedFrom ||
    used !== binding.used ||
    briefed !== binding.briefed ||
    cost !== binding.cost ||
    `${commands}` !== `${binding.commands}`;
  const change = {
    ...(differs && { binding: { ...binding, used, briefed, cost, commands, missedFrom, told, checkpoint } }),
    ...(completed && lastEdit > toldEdit && { toldEdit: edits.at(-1)?.id ?? lastEdit }),
  };
  return { result, change };
}

/**
 * The exchanges that a session has to be told of: those before it, if it replaces a lost one and has had no turn,
 * or those that ran in another lane.
 */
async function unheardBy(
  { store, health }: Context,
  turn: RunningTurn,
  { used, since, missedFrom }: Binding,
): Promise<TranscriptEntry[]> {
  const from = Math.min(missedFrom ?? turn.message, used ? turn.message : since);
  const limit = missedFrom === undefined ? RECAP_LENGTH : MISSED_LENGTH;
  return from < turn.message ? health.retry(() => store.transcript(turn.conversation, from, limit)) : [];
}

/** A message is answered even if this cannot be read. */
function briefingFor({ settings }: Context, turn: RunningTurn): Promise<string | undefined> {
  return settings.briefing(turn).catch((error) => void turn.note("setback", messageOf(error)));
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
