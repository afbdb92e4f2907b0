import type { AgentSession } from "@hooman/core";
import type { Context } from "../context.ts";
import { noticesFor } from "../replies/notices.ts";
import type { RunningTurn } from "../turn/running-turn.ts";
import { asCode } from "../wording.ts";
import { isCautious, modeFor } from "./choices.ts";

/** Ends the chosen mode if the agent lacks it, or if it stops asking and does not hold for this turn's sender. */
export async function endMode(context: Context, turn: RunningTurn, { modes }: AgentSession): Promise<void> {
  const { settings, store, health, clock } = context;
  const { state } = turn.work;
  const name = state.mode?.name ?? "";
  const holds = modeFor(settings, turn, state) !== undefined;
  if (holds ? modes?.available.includes(name) : isCautious(name)) return;
  const text = holds
    ? `The agent has no mode ${asCode(name)}, so this uses the usual one.`
    : `The mode ${asCode(name)} has ended, so the agent asks again.`;
  const at = clock.now();
  const notices = { message: turn.message, at, replies: noticesFor(turn.first.event, [text], at) };
  await health.retry(() => store.update(turn.conversation, { mode: undefined }, notices));
}
