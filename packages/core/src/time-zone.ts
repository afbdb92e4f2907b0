const DAY = 86_400_000;
const HALF_A_YEAR = 182 * DAY;

/** What people mean by an abbreviation. `Intl` takes many of them, and picks Dhaka for BST. */
const MEANINGS: Readonly<Record<string, string>> = {
  BST: "Europe/London or Asia/Dhaka",
  IST: "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem",
  "CST CDT": "America/Chicago, Asia/Shanghai or America/Havana",
  "EST EDT": "America/New_York, America/Panama or Australia/Sydney",
  "MST MDT": "America/Denver or America/Phoenix",
  "PST PDT": "America/Los_Angeles or Asia/Manila",
  "AST ADT": "America/Halifax, America/Puerto_Rico or Asia/Riyadh",
  "AEST AEDT": "Australia/Sydney or Australia/Brisbane",
  GST: "Asia/Dubai or Atlantic/South_Georgia",
  SST: "Pacific/Pago_Pago or Asia/Singapore",
  CEST: "Europe/Berlin or Europe/Paris",
  JST: "Asia/Tokyo",
};
const CLEAR_ABBREVIATIONS = ["UTC", "GMT", "CET", "EET", "WET"];

const formats = new Map<string | undefined, Intl.DateTimeFormat>();

/** Why this is no name for a time zone, in words that follow the name. */
export function whyNotTimeZone(name: string): string | undefined {
  const upper = name.toUpperCase();
  const meant = Object.entries(MEANINGS).find(([names]) => names.split(" ").includes(upper))?.[1];
  if (meant) return `is an abbreviation, which Hooman does not guess at. Give the zone's name: ${meant}.`;
  const problem = "is not a time zone. Give an IANA name such as Europe/Berlin.";
  if (name.length <= 3 && !CLEAR_ABBREVIATIONS.includes(upper)) return problem;
  try {
    return void new Intl.DateTimeFormat("en", { timeZone: name });
  } catch {
    return problem;
  }
}

/** The zone's name. Here and below, no zone means the machine's. */
export function timeZoneName(zone: string | undefined): string {
  if (zone !== undefined) return zone;
  // Most servers are on UTC, and are spared the 10 ms and 8 MB that the first use of `Intl` costs.
  const now = Date.now();
  if (offsetAt(now, undefined) === 0 && offsetAt(now + HALF_A_YEAR, undefined) === 0) return "UTC";
  // A `TZ` that ICU does not know leaves it without a name.
  const name: string | undefined = formatIn(undefined).resolvedOptions().timeZone;
  return name && name !== "Etc/Unknown" ? name : "UTC";
}

/** What the zone's clocks show at `time`, as the UTC fields of a date. */
export function wallClock(time: number, zone: string | undefined): Date {
  return new Date(time + offsetAt(time, zone));
}

/** When the zone's clocks first show `wall`. A time that they skip is read by the offset before the change. */
export function instantOf(wall: number, zone: string | undefined): number {
  const [before = 0, after = 0] = [wall - DAY, wall + DAY].map((time) => wall - offsetAt(time, zone));
  const shows = (time: number): boolean => wallClock(time, zone).getTime() === wall;
  return shows(before) || !shows(after) ? before : after;
}

/** Such as `2030-01-15 09:00 Europe/Berlin`. */
export function formatTime(time: number, zone: string | undefined): string {
  return `${wallClock(time, zone).toISOString().slice(0, 16).replace("T", " ")} ${timeZoneName(zone)}`;
}

function offsetAt(time: number, zone: string | undefined): number {
  if (zone === undefined) return new Date(time).getTimezoneOffset() * -60_000;
  if (zone === "UTC") return 0;
  const [, sign = "+", hours = 0, minutes = 0] =
    /GMT([+-])(\d+):(\d+)/.exec(formatIn(zone).format(time)) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** Making one takes far longer than using it. */
function formatIn(timeZone: string | undefined): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  return format;
}
