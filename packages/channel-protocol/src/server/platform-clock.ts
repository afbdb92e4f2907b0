/** A `Date` header is rounded down to a second, and takes a moment to arrive. */
const TOLERANCE_MS = 5000;

/**
 * The time on a platform's servers, from their `Date` headers. Compare the platform's timestamps with this
 * rather than with `Date.now()`, which may be wrong or jump. After the machine has slept it may lag until the
 * next response.
 */
export class PlatformClock {
  #reading: { readonly time: number; readonly takenAt: number } | undefined;

  observe({ headers }: { headers: { get(name: string): string | null } }): void {
    const time = Date.parse(headers.get("date") ?? "");
    if (!Number.isNaN(time)) this.#reading = { time, takenAt: performance.now() };
  }

  now(): number {
    const local = Date.now();
    if (!this.#reading) return local;
    const estimate = Math.round(this.#reading.time + performance.now() - this.#reading.takenAt);
    // While the two agree, our own clock is the more precise.
    return Math.abs(local - estimate) < TOLERANCE_MS ? local : estimate;
  }
}
