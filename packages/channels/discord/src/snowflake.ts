// Every id on Discord is a snowflake: a number whose upper bits are the time at which its thing was made.
const EPOCH = Date.UTC(2015, 0);

export function timeOf(id: string): number {
  return Number(BigInt(id) >> 22n) + EPOCH;
}

/** An id before those of everything that was made at `time` or later. */
export function idBefore(time: number): string {
  return String((BigInt(Math.floor(time - EPOCH)) << 22n) - 1n);
}

export function isAfter(id: string, other: string): boolean {
  return BigInt(id) > BigInt(other);
}
