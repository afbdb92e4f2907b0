import { LONGEST_TIMER_MS } from "@hooman/core";

export interface Clock {
  /** The wall clock, for what is stored or shown. It can jump either way. */
  now(): number;
  /** Milliseconds since some fixed moment, for durations. It never goes back, and `after` goes by it. */
  monotonic(): number;
  /** Calls `action` once after `ms`. Returns the function that cancels it. */
  after(ms: number, action: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),
  after(ms, action) {
    const timer = setTimeout(action, Math.min(ms, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
};

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function sleep(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.after(ms, wake);
    signal.addEventListener("abort", wake);
  });
}

/** Waits for `work`, but no longer than `ms`, or than until `signal` aborts. */
export async function within(
  clock: Clock,
  ms: number,
  work: Promise<unknown>,
  signal?: AbortSignal,
): Promise<void> {
  const done = new AbortController();
  const timeUp = sleep(clock, ms, signal ? AbortSignal.any([signal, done.signal]) : done.signal);
  await Promise.race([work, timeUp]).finally(() => done.abort());
}
