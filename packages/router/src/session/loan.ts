import type { Context } from "../context.ts";
import type { Outcome } from "../turn/outcome.ts";
import type { RunningTurn } from "../turn/running-turn.ts";

const LOOK_AGAIN_MS = 2000;

/** The outcome of a turn whose session is open in the agent's own program. Two writers would fork its history. */
export function awaitingLoan({ clock }: Context, { work, first }: RunningTurn): Outcome | undefined {
  if ((work.state.loan?.until ?? 0) <= clock.now()) return undefined;
  const reason = "This conversation is open in the agent's own program.";
  const until = clock.monotonic() + LOOK_AGAIN_MS;
  return {
    state: "waiting",
    reason,
    attempts: first.attempts,
    notice: `${reason} Your message is kept, and runs once that is closed.`,
    repeats: first.reason === reason,
    blocked: () => clock.monotonic() < until,
  };
}
