import type { Context } from "../context.ts";
import { givenUp, type Outcome } from "./outcome.ts";
import type { RunningTurn } from "./running-turn.ts";

const REASON =
  "This was sent before Hooman was restored from a backup, and may have been dealt with already.";

/** The outcome of a turn that may have run after the backup was taken. Marking it as cut off lets a retry through. */
export function heldAfterRestore(
  { settings: { restoredAt } }: Context,
  { first }: RunningTurn,
): Outcome | undefined {
  const { event, receivedAt, attempts } = first;
  if (restoredAt === undefined || event.sentAt === undefined || attempts.cutOff) return undefined;
  if (event.sentAt >= restoredAt || receivedAt < restoredAt) return undefined;
  return givenUp("set-aside", REASON, { ...attempts, cutOff: true });
}
