import { dollars } from "@hooman/dashboard/model";

const TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const COMPACT = new Intl.NumberFormat(undefined, { notation: "compact", maximumFractionDigits: 1 });

export const time = (at: number | string): string => TIME.format(new Date(at));
export const compact = (count: number): string => COMPACT.format(count);
export const money = (usd: number): string => (usd === 0 ? "$0" : `$${dollars(usd)}`);

/** A conversation's key without the dialect, which nearly all of them share. */
export const shortKey = (conversation: string): string => conversation.replace(":hooman/channel", "");

/** The parts that are there, as one line. */
export const joined = (...parts: unknown[]): string => parts.filter(Boolean).join(" · ");
