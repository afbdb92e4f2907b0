import { httpFailure, PermanentError, RetryLater, shorten } from "@hooman/channel-protocol/server";
import * as z from "zod";

const SECONDARY_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 60 * 60_000;

const refusalSchema = z.object({
  message: z.string().default(""),
  errors: z.array(z.union([z.string(), z.record(z.string(), z.unknown())])).default([]),
});

/** It does not exist, has been deleted or moved, or is hidden from our account. */
export class NotFound extends PermanentError {}

/** Our account lacks a permission. */
export class Forbidden extends PermanentError {}

/** For `catch`, where a missing thing is an answer. */
export function absent(error: unknown): undefined {
  if (!(error instanceof NotFound)) throw error;
}

export interface Circumstances {
  /** GitHub's time. */
  readonly now: number;
  /** How often it has lately refused for a rate limit. */
  readonly limited: number;
  /** What to do when it refuses the credentials. */
  readonly renewal: string;
}

/** The error for a response that is no success. */
export async function failureOf(response: Response, circumstances: Circumstances): Promise<Error> {
  const { status, headers } = response;
  // Some refusals are a page of HTML, and then the status has to do.
  const refusal = refusalSchema.safeParse(await response.json().catch(() => null)).data;
  const details = (refusal?.errors ?? []).map((each) =>
    typeof each === "string" ? each : (each.message ?? `${each.field}: ${each.code}`),
  );
  const reasons = shorten([refusal?.message, ...details].filter(Boolean).join(": "), 1000);
  const isLimit =
    headers.has("retry-after") || /rate limit|abuse detection|submitted too quickly/i.test(reasons);
  if (status === 429 || (status < 500 && isLimit)) return rateLimit(headers, circumstances);

  const needs = headers.get("x-accepted-github-permissions");
  const advice = {
    301: "It has been renamed or moved.",
    307: "It has been renamed or moved.",
    401: circumstances.renewal,
    403: needs ? `It takes the permission ${needs}.` : undefined,
  }[status];
  const message = [`GitHub answered ${status}${reasons && ` (${reasons})`}.`, advice]
    .filter(Boolean)
    .join(" ");
  if (status === 403) return new Forbidden(message);
  return [301, 307, 404, 410].includes(status) ? new NotFound(message) : httpFailure(response, message);
}

/** GitHub's order: `retry-after`, else the reset of a spent quota, else a minute that doubles each time. */
export function rateLimit(headers: Headers, { now, limited }: Circumstances): RetryLater {
  const asked = Number(headers.get("retry-after")) * 1000;
  const isSpent = headers.get("x-ratelimit-remaining") === "0";
  const untilReset = isSpent && Math.max(Number(headers.get("x-ratelimit-reset")) * 1000 - now, 0) + 1000;
  const pauseMs = asked || untilReset || SECONDARY_PAUSE_MS * 2 ** limited;
  return new RetryLater(Math.min(pauseMs, LONGEST_PAUSE_MS), { everywhere: true });
}
