import { formatTime } from "@hooman/core";
import type { ConversationState } from "../store/store.ts";
import type { Outcome } from "./outcome.ts";
import type { RunningTurn } from "./running-turn.ts";

const MAX_TURNS = 20;
const WINDOW_MS = 10 * 60_000;
const PAUSE_MS = 60 * 60_000;

/** Pauses a conversation whose automated turns are so frequent that two bots may be answering each other. */
export function pauseIfLooping(turn: RunningTurn, timezone: string | undefined): Outcome | undefined {
  if (recentAutomated(turn).length < MAX_TURNS) return undefined;
  const until = turn.startedAt + PAUSE_MS;
  return {
    state: "waiting",
    reason: "The conversation is paused.",
    attempts: turn.first.attempts,
    notice: `This conversation is paused, because over ${MAX_TURNS} automated turns in ten minutes look like a loop. Its messages are kept. It goes on when a person writes in it, or at ${formatTime(until, timezone)}.`,
    hold: "loop",
    pause: { cause: "loop", until },
  };
}

/** The count after this turn. One that ends in a notice counts too, since another bot can answer that as well. */
export function loopCount(turn: RunningTurn, { state, hold }: Outcome): ConversationState | undefined {
  if (hold === "loop") return { automated: [] };
  if (turn.cause === "person" || state === "waiting") return undefined;
  return { automated: [...recentAutomated(turn), turn.startedAt] };
}

function recentAutomated({ cause, work, startedAt }: RunningTurn): number[] {
  if (cause === "person") return [];
  // A time in the future was noted before the clock was set back, and would count until the clock reached it again.
  return (work.state.automated ?? []).filter((at) => at > startedAt - WINDOW_MS && at <= startedAt);
}
