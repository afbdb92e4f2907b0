import { duration } from "@hooman/dashboard/model";

/** The local date and time, to the second. */
export function when(time: number): string {
  return new Date(time).toLocaleString("sv-SE");
}

export function ago(time: number): string {
  const ms = Date.now() - time;
  return ms < 2000 ? "just now" : `${duration(ms)} ago`;
}
