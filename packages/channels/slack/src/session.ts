import * as z from "zod";

/** A DM is the session `D024`, and a thread is `C024:1700000000.000100`. */
export function sessionOf(channel: string, thread?: string): string {
  return thread ? `${channel}:${thread}` : channel;
}

/** Where to post, in the Web API's own arguments. */
export function addressOf(to: { session?: string; thread?: string }): {
  channel: string;
  thread_ts?: string;
} {
  const [channel = "", thread] = (to.session ?? "").split(":");
  return { channel, thread_ts: thread ?? to.thread };
}

/** A message's permalink. Slack sends whoever opens it on to the workspace that they are logged in to. */
export function linkTo(channel: string, ts: string, thread?: string): string {
  const inThread = thread && thread !== ts ? `?thread_ts=${thread}&cid=${channel}` : "";
  return `https://slack.com/archives/${channel}/p${ts.replace(".", "")}${inThread}`;
}

export function millisecondsOf(ts: string): number {
  return Number(ts) * 1000;
}

export const channelId = z
  .string()
  .regex(/^[CDGUW][A-Z0-9]+$/, "expected an id such as C024BE91L, not a name");
export const timestamp = z.string().regex(/^\d+(\.\d+)?$/, "expected a ts such as 1700000000.000100");
