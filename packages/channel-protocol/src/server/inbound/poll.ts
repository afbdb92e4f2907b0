import { setTimeout as sleep } from "node:timers/promises";
import { RetryLater } from "../errors.ts";
import type { Health } from "../health.ts";

export interface PollOptions {
  readonly health: Health;
  /** The name under which `health` knows this poll's faults. */
  readonly part: string;
  readonly everyMs: number;
  readonly signal: AbortSignal;
}

/** Calls `poll` again and again, with a longer pause after a `RetryLater`. Rejects only when `signal` aborts. */
export async function pollForever(
  { health, part, everyMs, signal }: PollOptions,
  poll: () => Promise<void>,
): Promise<never> {
  for (;;) {
    let pauseMs = everyMs;
    try {
      await poll();
      health.recover(part);
    } catch (error) {
      if (error instanceof RetryLater) pauseMs = Math.max(everyMs, error.afterMs);
      health.fail(part, error instanceof RetryLater ? "degraded" : "down", error);
    }
    await sleep(pauseMs, undefined, { signal });
  }
}
