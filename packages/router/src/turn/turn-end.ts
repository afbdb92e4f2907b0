import type { TurnEnd } from "../store/store.ts";
import { loopCount } from "./loop-guard.ts";
import type { Outcome } from "./outcome.ts";
import { noticesFor } from "./replies.ts";
import type { RunningTurn } from "./running-turn.ts";

/** Ends a turn, and gathers what one commit stores of it: its state, timeline, replies and cost. */
export function endOf(turn: RunningTurn, outcome: Outcome, at: number): TurnEnd {
  const { state, reason, attempts, pauseUntil, notice, text, repeats, charge, binding } = outcome;
  const [first, ...rest] = turn.work.messages;
  turn.end();
  if (reason && (turn.prompted || reason !== first.reason)) turn.note("setback", reason);
  if (notice) turn.notices.add(notice);
  const notices = noticesFor(first.event, repeats ? [] : [...turn.notices], at);
  const loop = loopCount(turn, outcome);
  return {
    server: first.server,
    conversation: turn.conversation,
    messages: [first.id, ...rest.map(({ id }) => id)],
    at,
    state,
    reason,
    attempts,
    steps: repeats ? [] : turn.steps,
    replies: text === undefined ? notices : [...notices, ...turn.answer(text)],
    pauseUntil,
    charge,
    change: binding ? { ...loop, binding } : loop,
  };
}
