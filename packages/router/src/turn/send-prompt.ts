import { messageOf, type TurnResult } from "@hooman/core";
import type { Context } from "../context.ts";
import { endMode } from "../session/mode.ts";
import type { Edit } from "../store/edit.ts";
import type { Binding, ConversationState, TranscriptEntry } from "../store/store.ts";
import { type ConversationSession, type Ready, toFailure } from "./conversation-session.ts";
import { type Header, headerFor, toldAfter } from "./header.ts";
import { mayHear } from "./placement.ts";
import { promptFor } from "./prompt.ts";
import type { RunningTurn } from "./running-turn.ts";
import { Steering } from "./steering.ts";
import { transcribeTurn } from "./transcripts.ts";

const RECAP_LENGTH = 10;
const MISSED_LENGTH = 40;
const MAX_EDITS = 20;
const MAX_REASON_LENGTH = 2000;

interface Prompted {
  readonly result: TurnResult;
  /** What to store with the end of the turn. */
  readonly change?: ConversationState;
}

/** What a prompt tells the session ahead of the messages themselves. */
interface Preamble {
  readonly header: Header;
  readonly briefing: string | undefined;
  readonly transcript: readonly TranscriptEntry[];
  readonly edits: readonly Edit[];
}

/** Puts a turn's messages to the agent. It never rejects, and masks secrets in a failure's reason, because that is stored. */
export async function sendPrompt(
  context: Context,
  turn: RunningTurn,
  session: ConversationSession,
): Promise<Prompted> {
  const prompted = await send(context, turn, session).catch(
    (error): Prompted => ({ result: toFailure(error) }),
  );
  const { result } = prompted;
  if (!("reason" in result)) return prompted;
  const reason = context.settings.mask(result.reason).trim().slice(0, MAX_REASON_LENGTH);
  return { ...prompted, result: { ...result, reason } };
}

async function send(context: Context, turn: RunningTurn, session: ConversationSession): Promise<Prompted> {
  const { timezone, isOperator } = context.settings;
  turn.showWorking();
  if (turn.messages.some(({ event }) => event.attachments)) await transcribeTurn(context, turn);
  const ready = await session.readyFor(turn);
  if (ready.state !== "open") return { result: ready };
  const { binding } = ready;
  if (turn.work.state.mode) await endMode(context, turn, ready.session);
  const preamble = await preambleFor(context, turn, session, binding);
  const steering = ready.session.steerable && (await Steering.begin(context, turn, ready.session));
  if (turn.cancellation) return { result: { state: "cancelled" } };

  turn.notePrompted(binding.session);
  const hears = (user: string | undefined): boolean => mayHear(turn, user, isOperator);
  const prompt = promptFor(turn, {
    header: preamble.header,
    timezone,
    briefing: preamble.briefing,
    transcript: preamble.transcript.filter(({ user }) => hears(user)),
    edits: preamble.edits.filter(
      ({ original, event }) => original >= binding.since && hears(event.origin.user),
    ),
  });
  const prompting = ready.session.prompt(prompt, turn.report, turn.signal);
  const result = await (steering ? steering.during(prompting) : prompting);
  return { result, change: noteWhatWasHeard(turn, session, ready, preamble, result) };
}

async function preambleFor(
  context: Context,
  turn: RunningTurn,
  session: ConversationSession,
  binding: Binding,
): Promise<Preamble> {
  const { store, health, clock, settings } = context;
  const { conversation, first, work } = turn;
  const { from, limit } = unheardBy(turn, binding);
  const transcript =
    from < turn.message ? await health.retry(() => store.transcript(conversation, from, limit)) : [];
  const { lastEdit = 0, toldEdit = 0 } = work.state;
  const edits =
    lastEdit > toldEdit ? await health.retry(() => store.edits(conversation, toldEdit, MAX_EDITS)) : [];
  const isCommand = first.event.command === "agent";
  const briefing = binding.briefed || isCommand ? undefined : await briefingFor(context, turn);
  const before = first.attempts.cutOff ? undefined : (binding.told ?? session.told);
  const header = headerFor(turn, clock.now(), settings, before);
  // If the daemon died in this turn, the stored note would otherwise outlive the header that replaces it.
  if (binding.told && (isCommand || binding.told.setting !== header.told.setting))
    await health.retry(() => store.update(conversation, { binding: { ...binding, told: undefined } }));
  session.told = undefined;
  return { header, briefing, transcript, edits };
}

/**
 * The exchanges that a session has to be told of: those before it, if it replaces a lost one and has had no turn,
 * or those that ran in another lane.
 */
function unheardBy(
  { message }: RunningTurn,
  { used, since, missedFrom }: Binding,
): { from: number; limit: number } {
  return {
    from: Math.min(missedFrom ?? message, used ? message : since),
    limit: missedFrom === undefined ? RECAP_LENGTH : MISSED_LENGTH,
  };
}

/** A message is answered even if this cannot be read. */
function briefingFor({ settings }: Context, turn: RunningTurn): Promise<string | undefined> {
  return settings.briefing(turn).catch((error) => void turn.note("setback", messageOf(error)));
}

/** Records what the session now holds, so that its next prompt repeats only what this one may have failed to tell it. */
function noteWhatWasHeard(
  turn: RunningTurn,
  session: ConversationSession,
  { binding, session: agentSession }: Ready,
  { header, transcript, edits }: Preamble,
  { state }: TurnResult,
): ConversationState {
  const isCommand = turn.first.event.command === "agent";
  // A command of the agent's own carries neither the last exchanges nor the edits, so they are still owed.
  const completed =
    !["crashed", "gone", "limited"].includes(state) && !(isCommand && transcript.length + edits.length > 0);
  const isHeard = completed && !isCommand && state !== "unavailable";
  if (isHeard) turn.toldPosts = turn.work.posts;
  // A turn that did not finish may be missing from the agent's history, and a command may have cleared that.
  const isKept = state === "finished" && !isCommand && agentSession.keepsHistory;
  const told = isKept ? toldAfter(turn, header) : undefined;
  const isStored = told?.tokens !== undefined;
  if (!isStored) session.told = told;

  const after: Binding = {
    ...binding,
    used: binding.used || completed,
    briefed: binding.briefed || isHeard,
    cost: agentSession.cost,
    commands: agentSession.commands ?? binding.commands ?? [],
    missedFrom: completed ? undefined : binding.missedFrom,
    told: isStored ? told : undefined,
    checkpoint: session.save(turn) ?? binding.checkpoint,
  };
  const { lastEdit = 0, toldEdit = 0 } = turn.work.state;
  return {
    ...(differ(binding, after) && { binding: after }),
    ...(completed && lastEdit > toldEdit && { toldEdit: edits.at(-1)?.id ?? lastEdit }),
  };
}

const CHANGED_BY_A_TURN = ["used", "briefed", "cost", "missedFrom", "told", "checkpoint"] as const;

/** A binding that is left as it was saves the turn's commit a page. */
function differ(before: Binding, after: Binding): boolean {
  return (
    CHANGED_BY_A_TURN.some((key) => before[key] !== after[key]) ||
    `${before.commands}` !== `${after.commands}`
  );
}
