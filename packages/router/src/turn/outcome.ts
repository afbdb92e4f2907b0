import type { TurnResult } from "@hooman/core";
import type { Hold } from "../events.ts";
import type { RouterSettings } from "../settings.ts";
import type { Attempts } from "../store/message.ts";
import type { ConversationState, TurnEnd } from "../store/store.ts";
import { forChat, formatDuration } from "../wording.ts";
import type { Cancellation } from "./running-turn.ts";

/** After one crash a message runs in an isolated process. After three more there, it is set aside. */
const MAX_CRASHES = 4;

/** What becomes of a turn's messages. */
export interface Outcome extends Pick<TurnEnd, "state" | "reason" | "attempts" | "pause" | "charge"> {
  /** The agent's final text. */
  readonly text?: string;
  readonly change?: ConversationState;
  /** What the chat is told. */
  readonly notice?: string;
  /** The previous attempt ended the same way, so this one adds no notice and no timeline entry. */
  readonly repeats?: boolean;
  readonly hold?: Hold;
  /** The conversation cannot go on while this holds. */
  readonly blocked?: () => boolean;
}

/** An end that needs a person: the chat hears why, and the message is kept for `retry`. */
export function givenUp(
  state: "failed" | "set-aside",
  reason: string,
  attempts: Attempts,
  told = reason,
): Outcome {
  return { state, reason, attempts, notice: `${told} The message is kept, and an operator can retry it.` };
}

export function outcomeOf(
  result: TurnResult,
  cancellation: Cancellation | undefined,
  attempts: Attempts,
  { turnTimeout, mask }: RouterSettings,
): Outcome {
  if (cancellation === "stop") return { state: "stopped", attempts };
  // The store keeps dropped messages dropped, so only the others return to the queue.
  if (cancellation === "regroup")
    return { state: "waiting", reason: "Another message of its turn was dropped.", attempts };
  if (result.state === "finished") return { state: "finished", text: result.text, attempts };
  switch (cancellation ?? result.state) {
    case "interrupt":
      return { state: "stopped", reason: "A newer message interrupted it.", attempts };
    case "time-out":
      return givenUp("failed", `The turn timed out after ${formatDuration(turnTimeout)}.`, attempts);
    case "shutdown":
      return { state: "waiting", reason: "The daemon stopped.", attempts };
  }
  switch (result.state) {
    case "cancelled":
      return givenUp("failed", "The agent cancelled the turn without an answer.", attempts);
    case "failed": {
      const reason = `The agent failed: ${result.reason}`;
      return givenUp("failed", reason, attempts, forChat(reason, mask));
    }
    case "limited":
    case "unavailable":
      return { state: "waiting", reason: result.reason, attempts };
    case "gone":
      return {
        state: "waiting",
        reason: result.reason,
        attempts: { ...attempts, interruptions: attempts.interruptions + 1 },
      };
    case "crashed": {
      const blamed = { ...attempts, crashes: attempts.crashes + 1 };
      return blamed.crashes < MAX_CRASHES
        ? { state: "waiting", reason: result.reason, attempts: blamed }
        : givenUp(
            "set-aside",
            "The agent crashed each time it worked on this message, so it was set aside.",
            blamed,
          );
    }
  }
}
