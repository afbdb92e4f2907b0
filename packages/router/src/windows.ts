import { instantOf, wallClock } from "@hooman/core";

export type Window = "hour" | "day" | "week" | "month";

const HOUR = 3_600_000;

/** Spending is added up by the quarter of an hour, since every zone's day begins at one. */
export const SLOT_MS: number = HOUR / 4;

export function slotAt(now: number): number {
  return Math.floor(now / SLOT_MS) * SLOT_MS;
}

/** The window that `now` is in, by the zone's calendar. A week starts on Monday. */
export function windowAt(
  window: Window,
  now: number,
  zone: string | undefined,
): { start: number; end: number } {
  const wall = wallClock(now, zone);
  if (window === "hour") {
    const start = now - (wall.getTime() % HOUR);
    return { start, end: start + HOUR };
  }
  const [year, month, day] = [wall.getUTCFullYear(), wall.getUTCMonth(), wall.getUTCDate()];
  const monday = day - ((wall.getUTCDay() + 6) % 7);
  const startOf = {
    day: (later: number) => Date.UTC(year, month, day + later),
    week: (later: number) => Date.UTC(year, month, monday + 7 * later),
    month: (later: number) => Date.UTC(year, month + later),
  }[window];
  return { start: instantOf(startOf(0), zone), end: instantOf(startOf(1), zone) };
}
