import type { AgentFailure } from "@hooman/core";
import { formatTime } from "@hooman/core";
import type { Context } from "../context.ts";
import type { Attempts } from "../store/message.ts";
import { forChat, formatDuration } from "../wording.ts";
import { givenUp, type Outcome } from "./outcome.ts";

const MAX_WAIT_MS = 24 * 3_600_000;
/** Slower than other back-offs, because each try may cost tokens and adds a prompt to the history. */
const BACKOFF = { firstMs: 1000, factor: 1.5, maxMs: 10 * 60_000 };

/** A rate limit or an outage will pass, so the message waits as long as it is told to, or backs off. */
export function waitForModel(
  { clock, settings }: Context,
  { reason, retryAfterMs = 0 }: AgentFailure,
  attempts: Attempts,
): Outcome {
  const now = clock.now();
  const last = attempts.modelWait;
  const tries = (last?.tries ?? 0) + 1;
  // A wait counts for no more than was planned, so neither sleep nor a jump of the clock uses up the day.
  const earlierMs = last ? last.earlierMs + Math.min(Math.max(now - last.since, 0), last.ms) : 0;
  const backoffMs = Math.min(BACKOFF.firstMs * BACKOFF.factor ** (tries - 1), BACKOFF.maxMs);
  const isStated = retryAfterMs >= backoffMs;
  const ms = Math.ceil(isStated ? retryAfterMs : backoffMs);
  const told = forChat(reason, settings.mask);

  if (earlierMs + ms > MAX_WAIT_MS) {
    const why = isStated
      ? "The model will not be available within a day"
      : "The model was unavailable for a day";
    return givenUp("failed", `${why}: ${reason}`, { ...attempts, modelWait: undefined }, `${why}: ${told}`);
  }
  const when = `in ${formatDuration(ms)}${ms > 60_000 ? `, at ${formatTime(now + ms, settings.timezone)}` : ""}`;
  return {
    state: "waiting",
    reason: `The model is unavailable: ${reason}`,
    attempts: { ...attempts, modelWait: { tries, earlierMs, since: now, ms } },
    notice: `The model is unavailable for now: ${told} The message is kept, and will be tried again ${when}, and then for up to a day.`,
    repeats: last !== undefined,
    hold: "model",
    pause: { cause: "model", until: now + ms },
  };
}
