/** A read rests for this many times as long as it took, so it gets 2% of the time at most. */
const REST_FACTOR = 50;
const LONGEST_REST_MS = 30_000;

/**
 * Shares one `read` among all callers, and repeats it less often the slower it is. Counting a backlog
 * takes time in proportion to it, which is just when the daemon has least to spare.
 */
export function sparingly<T>(
  read: () => Promise<T>,
  now: () => number = () => performance.now(),
): () => Promise<T> {
  let latest: Promise<T> | undefined;
  let freshUntil = 0;
  return () => {
    const began = now();
    if (latest && began < freshUntil) return latest;
    freshUntil = Number.POSITIVE_INFINITY;
    latest = read().finally(() => {
      const ended = now();
      freshUntil = ended + Math.min((ended - began) * REST_FACTOR, LONGEST_REST_MS);
    });
    return latest;
  };
}
