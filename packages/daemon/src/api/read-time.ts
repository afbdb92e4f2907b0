import { printable } from "@hooman/control/printable";
import { HoomanError, instantOf, wallClock } from "@hooman/core";
import type { ParsedComponents } from "chrono-node";
import { casual } from "chrono-node/en";

const MINUTE = 60_000;
const SPAN =
  /^(\d+(\.\d+)? ?(s|secs?|m|mins?|h|hrs?|d|w|mo|y|(second|minute|hour|day|week|month|year)s?) ?)+( ago)?$/;
/** The order of day and month in 03/04, and the unit of 3M. */
const AMBIGUOUS = /^\d\d?\/\d\d?\b|^\d\d?\.\d\d?(\.|$)|^\d+ ?M\b/;
const WITH_OFFSET = /:\d\d(\.\d+)? ?(Z|UTC|GMT|[+-]\d\d:?\d\d)$/i;
const FORMS =
  'Give a date such as 2030-01-15 or 2030-01-15T09:00, a day such as "yesterday", or a span such as "2h".';

/**
 * The moment in the past that a person means, by the zone's clocks. A day or a month without a time stands for
 * its start as `since`, and for its end as `until`.
 */
export function readTime(
  text: string,
  edge: "since" | "until",
  now: number,
  zone: string | undefined,
): number {
  const refusal = new HoomanError("invalid_input", `--${edge} cannot take "${printable(text)}". ${FORMS}`);
  const given = text.trim().replace(/^(\d{4})-(\d\d)$/, "$2/$1");
  const isSpan = SPAN.test(given);
  const phrase = isSpan ? given.replace(/( ago)?$/, " ago") : given;
  const offset = (wallClock(now, zone).getTime() - now) / MINUTE;
  const [result] = casual.parse(phrase, { instant: new Date(now), timezone: offset });
  if (result?.text !== phrase || result.end || AMBIGUOUS.test(phrase)) throw refusal;
  const { start } = result;
  if (isSpan || /^now$/i.test(phrase) || WITH_OFFSET.test(phrase)) return start.date().getTime();
  // An abbreviation named the zone.
  if (start.isCertain("timezoneOffset")) throw refusal;
  return instantOf(wallOf(start, edge === "until" ? 1 : 0, now + offset * MINUTE), zone);
}

function wallOf(parts: ParsedComponents, later: 0 | 1, wallNow: number): number {
  const get = (name: Parameters<ParsedComponents["get"]>[0]): number => parts.get(name) ?? 0;
  let [year, month, day] = [get("year"), get("month") - 1, get("day")];
  // A weekday, or a date without a year, is the last such one.
  if (Date.UTC(year, month, day) > wallNow && !parts.isCertain("year")) {
    if (parts.isCertain("month")) year -= 1;
    else day -= 7;
  }
  if (parts.isCertain("hour"))
    return Date.UTC(year, month, day, get("hour"), get("minute"), get("second"), get("millisecond"));
  if (parts.isCertain("month") && !parts.isCertain("day")) return Date.UTC(year, month + later);
  return Date.UTC(year, month, day + later);
}
