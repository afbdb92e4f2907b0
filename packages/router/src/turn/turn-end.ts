import type { Reply } from "@hooman/core";
import type { Context } from "../context.ts";
import { noticesFor } from "../replies/notices.ts";
import { postsAmong } from "../store/post.ts";
import type { TurnEnd } from "../store/store.ts";
import { fenced } from "../wording.ts";
import { loopCount } from "./loop-guard.ts";
import type { Outcome } from "./outcome.ts";
import type { RunningTurn } from "./running-turn.ts";

const NO_ANSWER = "The agent finished without an answer.";
const MAX_TASK_LENGTH = 20_000;

/** Ends a turn, and gathers what one commit stores of it: its state, timeline, replies and cost. */
export function endOf(context: Context, turn: RunningTurn, outcome: Outcome): TurnEnd {
  const { state, reason, attempts, pause, repeats, charge } = outcome;
  const [first, ...rest] = turn.messages;
  turn.end();
  if (reason && (turn.prompted || reason !== first.reason)) turn.note("setback", reason);
  const replies = repeats ? [] : repliesOf(context, turn, outcome);
  keepUnposted(context, turn, outcome.text, replies);
  const change = { ...loopCount(turn, outcome), ...outcome.change };
  const at = context.clock.now();
  return {
    server: first.server,
    conversation: turn.conversation,
    messages: [first.id, ...rest.map(({ id }) => id)],
    at,
    state,
    reason,
    attempts,
    steps: repeats && !turn.steps.some(({ kind }) => kind === "tool") ? [] : turn.steps,
    replies,
    posts: postsAmong(replies, first, at),
    toldPosts: turn.toldPosts,
    pause,
    charge,
    change: Object.keys(change).length > 0 ? change : undefined,
  };
}

/** An answer that no reply carries is kept, whole, in the timeline. */
function keepUnposted(
  { clock }: Context,
  turn: RunningTurn,
  answer: string | undefined,
  replies: readonly Reply[],
): void {
  if (answer?.trim() && !replies.some(({ kind, text }) => kind === "answer" && text !== ""))
    turn.steps.push({ at: clock.now(), kind: "answer", detail: answer.trim() });
}

function repliesOf(
  { clock, escalations }: Context,
  turn: RunningTurn,
  { notice, text, hold, state }: Outcome,
): Reply[] {
  const answer = text === undefined ? [] : turn.answer.replies(text);
  const isSilence =
    text?.trim() === "" &&
    turn.cause !== "automated" &&
    !turn.first.event.background &&
    answer.length === 0 &&
    !turn.answer.wasSent &&
    turn.notices.size === 0;
  const own = isSilence ? (turn.first.event.command === "agent" ? "Done." : NO_ANSWER) : notice;
  const texts = own ? [...turn.notices, withTask(turn, own)] : [...turn.notices];
  return [
    ...noticesFor(turn.first.event, texts, clock.now()),
    ...answer,
    ...(notice ? escalations.noticesFor(turn, hold ?? state, notice) : []),
  ];
}

/** The chat has no message to show what a scheduled turn was for, and a reminder's text is what the person needs. */
function withTask({ cause, work }: RunningTurn, notice: string): string {
  if (cause !== "scheduled" || work.messages[0].event.background) return notice;
  const task = work.messages.map(({ event }) => event.content).join("\n");
  return `${notice}\n\nThis is about the scheduled task:\n${fenced(task.slice(0, MAX_TASK_LENGTH).toWellFormed())}`;
}
