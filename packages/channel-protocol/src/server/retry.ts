import { setTimeout as sleep } from "node:timers/promises";
import { backoff } from "@hooman/core";
import { describeError, PermanentError, RetryLater } from "./errors.ts";

/**
 * Calls `attempt` until it succeeds, throws a {@link PermanentError}, or `signal` aborts. Between calls it
 * waits as long as a {@link RetryLater} says, or else backs off from 100 ms to 30 s.
 */
export async function retry<T>(
  attempt: (failures: number) => Promise<T>,
  signal: AbortSignal,
  onFailure?: (error: unknown) => void,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    try {
      return await attempt(failures);
    } catch (error) {
      if (error instanceof PermanentError || signal.aborted) throw error;
      onFailure?.(error);
      await sleep(error instanceof RetryLater ? error.afterMs : backoff(failures + 1), undefined, { signal });
    }
  }
}

/**
 * Like {@link retry}, but it also retries a `PermanentError`. Use it to listen to a platform: errors such as a
 * 404 during maintenance or a missing permission get fixed, and nobody would restart the channel afterwards.
 */
export function retryForever<T>(
  attempt: () => Promise<T>,
  signal: AbortSignal,
  onFailure: (error: unknown) => void,
): Promise<T> {
  const makeRetryable = (error: unknown): never => {
    throw error instanceof PermanentError ? new Error(describeError(error)) : error;
  };
  return retry(() => attempt().catch(makeRetryable), signal, onFailure);
}
