import { whyNotTimeZone } from "@hooman/core";
import { Cron } from "croner";

/** When a job runs, as plain JSON. Times are milliseconds since 1970. */
export type Schedule =
  | { readonly kind: "cron"; readonly expression: string; readonly timezone: string }
  | { readonly kind: "at"; readonly time: number }
  | { readonly kind: "every"; readonly start: number; readonly ms: number };

/** A schedule as a person gives it. */
export interface When {
  readonly schedule: string;
  readonly timezone: string;
  readonly once?: boolean;
}

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
/** In lower case only, because `3M` may well mean months. */
const DELAY = /^(?:(in|every) )?((?:\d+ ?[smhdw] ?)+)$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?$/i;
const LONGEST_DELAY_MS = 100 * 366 * UNIT_MS.d;
const FORMS =
  'Give a cron expression of 5 or 6 fields such as "0 9 * * 1-5", an ISO time such as "2030-01-31T09:00", or a delay such as "20m".';

export function isDelay(schedule: string): boolean {
  return DELAY.test(schedule.trim());
}

/** Throws, with advice, unless the schedule has a run after `now`. */
export function parseSchedule(when: When, now: number): Schedule {
  const problem = whyNotTimeZone(when.timezone);
  if (problem) throw new Error(`"${when.timezone}" ${problem}`);
  const text = when.schedule.trim().replace(/\s+/g, " ");
  const schedule = read({ ...when, schedule: text }, now);
  const first = nextSlot(schedule, now);
  if (first === undefined) {
    const why =
      schedule.kind === "at"
        ? `is not in the future. It is now ${showTime(now, when.timezone)}`
        : "never occurs";
    throw new Error(`"${text}" ${why}.`);
  }
  return when.once ? { kind: "at", time: first } : schedule;
}

function read({ schedule: text, timezone }: When, now: number): Schedule {
  const [, word, amounts] = DELAY.exec(text) ?? [];
  if (amounts) {
    let ms = 0;
    for (const [, count, unit] of amounts.matchAll(/(\d+) ?(\w)/g)) {
      ms += Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
    }
    if (ms === 0 || ms > LONGEST_DELAY_MS)
      throw new Error("A delay must be from a second to a hundred years.");
    // Models send `once: false` as a filler, so only the word makes a delay repeat.
    return word === "every" ? { kind: "every", start: now, ms } : { kind: "at", time: now + ms };
  }
  try {
    if (!ISO_TIME.test(text)) {
      const schedule = { kind: "cron", expression: text, timezone } as const;
      // Croner would take anything with a colon for a time.
      if (cronOf(schedule).getOnce()) throw new Error("it is not an ISO time");
      return schedule;
    }
    return { kind: "at", time: readTime(text, timezone) };
  } catch (error) {
    throw new Error(
      `"${text}" is not a schedule: ${(error as Error).message.replace(/^Cron\w+: |\.$/g, "")}. ${FORMS}`,
    );
  }
}

function readTime(text: string, timezone: string): number {
  const day = text.slice(0, 10);
  // Date would turn February 30 into a day in March.
  if (!new Date(day).toJSON()?.startsWith(day)) throw new Error("there is no such day");
  const iso = `${day}T${text.slice(11).toUpperCase() || "00:00"}`.replace(/(T\d\d:\d\d)(?!:)/, "$1:00");
  return new Cron(iso, { timezone }).getOnce()?.getTime() ?? Number.NaN;
}

function cronOf({ expression, timezone }: Extract<Schedule, { kind: "cron" }>): Cron {
  return new Cron(expression, { timezone, mode: "5-or-6-parts", sloppyRanges: true });
}

/** The first run that is later than `after`. */
export function nextSlot(schedule: Schedule, after: number): number | undefined {
  switch (schedule.kind) {
    case "cron":
      return cronOf(schedule).nextRun(new Date(after))?.getTime();
    case "at":
      return schedule.time > after ? schedule.time : undefined;
    case "every":
      return schedule.start + (Math.floor((after - schedule.start) / schedule.ms) + 1) * schedule.ms;
  }
}

/** Of the runs from `due` up to `now`, the last. */
export function latestSlot(schedule: Schedule, due: number, now: number): number {
  if (schedule.kind === "at") return due;
  if (schedule.kind === "every") return due + Math.floor((now - due) / schedule.ms) * schedule.ms;
  const nextSecond = new Date(Math.floor(now / 1000) * 1000 + 1000);
  return Math.max(due, cronOf(schedule).previousRuns(1, nextSecond)[0]?.getTime() ?? due);
}

/** ISO 8601 with the zone's own clock and offset, which a person can check at a glance. */
export function showTime(time: number, timeZone: string): string {
  // Swedish happens to write dates as ISO does.
  const local = new Date(time).toLocaleString("sv-SE", { timeZone, timeZoneName: "longOffset" });
  return local
    .replace(" ", "T")
    .replace("−", "-")
    .replace(/ GMT(\+00:00)?$/, "Z")
    .replace(" GMT", "");
}

/** Unix cron too takes a change of more than this for a correction of the clock. */
const CORRECTION_MS = 3 * UNIT_MS.h;

/**
 * The schedule and due time with which a job goes on if the clock has gone back past its last run. An interval
 * is a duration, so it starts again. A time of day runs only once, unless the clock was plainly wrong.
 */
export function afterSetback(
  schedule: Schedule,
  lastSlot: number,
  now: number,
): [Schedule, number] | undefined {
  if (schedule.kind === "every" && lastSlot - now > UNIT_MS.s) {
    // Off the old slots, whose ids the host would take for repeats.
    const start = (now - schedule.start) % schedule.ms === 0 ? now + 1 : now;
    return [{ ...schedule, start }, start + schedule.ms];
  }
  const due =
    schedule.kind === "cron" && lastSlot - now > CORRECTION_MS ? nextSlot(schedule, now) : undefined;
  return due === undefined ? undefined : [schedule, due];
}
