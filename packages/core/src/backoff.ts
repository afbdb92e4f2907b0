const FIRST_MS = 100;
const LONGEST_MS = 30_000;

/**
 * How long to wait after `failures` failures in a row: 100 ms after the first, doubling up to 30 s.
 * Up to half is taken off at random, so that things that failed together do not retry together.
 */
export function backoff(failures: number, random: () => number = Math.random): number {
  const ceiling = Math.min(FIRST_MS * 2 ** (failures - 1), LONGEST_MS);
  return Math.max(FIRST_MS, Math.round(ceiling * (1 - random() / 2)));
}

/** `setTimeout` fires at once when it is given a longer delay than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
