import { isRecord } from "@hooman/core";

const UNIT_MS: Readonly<Record<string, number>> = { m: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = String.raw`(\d{1,9}(?:\.\d{1,9})?) ?(ms|milliseconds?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z])`;
const LEAD = String.raw`(?:try again|retry|resets?)[ -]?(?:in|after|delay)\W{1,5}(?:about )?`;
/** As in "try again in 60 minutes", "retry after 1h30m" and `"retryDelay": "36s"`. */
const DURATION = new RegExp(`${LEAD}((?:${PART}(?:,? (?:and )?)?){1,4})`, "i");
const HEADER = /retry-after\W{1,4}(\d{1,9})\b/i;
/** Codex words a limit that ends on the same day like this, in local time. */
const TIME_TODAY = /try again at (\d\d?):(\d\d) ?([ap])m/i;

/** How long an agent's error says to wait, in milliseconds. */
export function statedWait(text: string, data: Readonly<Record<string, unknown>>): number | undefined {
  const retry = data["hooman/retry"];
  // Claude and Codex give `resetsAt` when a plan's limit is reached.
  const wait = isRecord(retry) ? retry.afterMs : (until(data.resetsAt) ?? waitIn(text));
  return typeof wait === "number" && wait > 0 && Number.isFinite(wait) ? Math.ceil(wait) : undefined;
}

function until(time: unknown): number | undefined {
  return typeof time === "string" ? Date.parse(time) - Date.now() : undefined;
}

function waitIn(text: string): number | undefined {
  const duration = DURATION.exec(text)?.[1];
  if (duration) {
    const parts = [...duration.matchAll(new RegExp(PART, "gi"))];
    return parts.reduce(
      (total, [, amount, unit = ""]) => total + Number(amount) * msOf(unit.toLowerCase()),
      0,
    );
  }
  const [, hour, minute, half] = TIME_TODAY.exec(text) ?? [];
  if (half) {
    const hours = (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0);
    // The time is given without its seconds.
    return new Date().setHours(hours, Number(minute), 60, 0) - Date.now();
  }
  return Number(HEADER.exec(text)?.[1]) * 1000;
}

function msOf(unit: string): number {
  return unit === "ms" || unit.startsWith("mil") ? 1 : (UNIT_MS[unit.charAt(0)] ?? 1000);
}
