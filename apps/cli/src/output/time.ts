import { duration } from "@hooman/dashboard/model";

/** The date and time, to the second, in a zone or else the machine's. */
export function when(time: number, timeZone?: string): string {
  return new Date(time).toLocaleString("sv-SE", { timeZone });
}

export function ago(time: number): string {
  const ms = Date.now() - time;
  return ms < 2000 ? "just now" : `${duration(ms)} ago`;
}
