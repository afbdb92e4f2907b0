import { LONGEST_TIMER_MS } from "@hooman/core";
import * as z from "zod";

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5 };
const DURATION = /^\s*(\d+|(\d+(\.\d+)?\s*(ms|s|m|h|d|w)\s*)+)$/;
const DURATION_FIX = 'must be a duration. Write milliseconds, or text such as "90s", "5m", "1h30m" or "30d".';

export const duration = z
  .union([z.number().min(0, DURATION_FIX), z.string().regex(DURATION, DURATION_FIX)], DURATION_FIX)
  .transform((value) => Math.round(typeof value === "number" ? value : milliseconds(value)));

/** A duration that something waits for. */
export const delay = duration.refine((ms) => ms <= LONGEST_TIMER_MS, 'is too long. Use "24d" or less.');

export const positiveDelay = delay.refine((ms) => ms > 0, 'must be longer than zero, such as "10m".');

function milliseconds(text: string): number {
  let total = 0;
  for (const [, amount, unit = "ms"] of text.matchAll(/([\d.]+)\s*([a-z]+)?/g)) {
    total += Number(amount) * (UNIT_MS[unit] ?? 1);
  }
  return total;
}

/** Text, also where people leave out the quotes: a port in `args`, a chat's id, a flag in `env`. */
export const text = z
  .union([z.string(), z.number(), z.boolean()], {
    error: ({ input }) =>
      Array.isArray(input)
        ? "takes one value, not a list. Write an entry for each."
        : "must be text. Put it in double quotes.",
  })
  .refine(
    (value) => typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER,
    "has more digits than a JSON number keeps. Put it in double quotes.",
  )
  .transform(String);

export const name = z.string().min(1, "is empty. Give it a value, or remove it.");

/** A whole number, also as text, which is all that a variable can give. */
export function wholeNumber(
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): z.ZodType<number, number | string> {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  const fix = `must be a whole number, ${range}.`;
  return z
    .union([z.int(fix).min(least, fix).max(most, fix), z.string().regex(/^\d+$/, fix)], fix)
    .transform(Number)
    .refine((value) => value >= least && value <= most, fix);
}

const AMOUNT_FIX = "must be a number above 0, such as 2.5.";

/** Like a whole number, it may be text. */
export const amount = z
  .union([z.number(), z.string().regex(/^\d+(\.\d+)?$/, AMOUNT_FIX)], AMOUNT_FIX)
  .transform(Number)
  .refine((value) => value > 0, AMOUNT_FIX);

export const port = wholeNumber(0, 65_535);

/** VS Code writes `null` for a variable that is not to be set. */
export const variables = z
  .record(z.string(), text.nullable())
  .transform((all) =>
    Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== null)),
  );
