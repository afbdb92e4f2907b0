// ACP has no field that says why a model failed, and most agents pass on only the provider's words.

import { isRecord } from "@hooman/core";
import { statedWait } from "./stated-wait.ts";

export type ModelError =
  /** A rate limit, an overload or an outage, which will pass. */
  | { readonly kind: "limited"; readonly retryAfterMs: number | undefined }
  | { readonly kind: "no-credit" | "too-long" | "bad-image" };

/** An agent's JSON-RPC error, or just its words. */
export interface ErrorReport {
  readonly code?: unknown;
  readonly text: string;
  readonly data?: unknown;
}

/** ACP's code for a plan's usage limit. */
const QUOTA_EXCEEDED = -32003;
/** Claude's `errorKind`s. */
const PASSING_KINDS: readonly unknown[] = ["rate_limit", "overloaded", "server_error"];

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

const TOO_LONG = anyOf(
  "(prompt|input|request|conversation) (is )?too (long|large)",
  "context[ _](length|window|size|limit)",
  "exceeds the maximum number of tokens",
  "request_too_large|payload too large",
);
const BAD_IMAGE = anyOf(
  "(invalid|unsupported|could not process) image",
  "image.{0,60}(exceeds?|too large|not valid)",
);
const NO_CREDIT = anyOf(
  "credit balance|no credit|insufficient[ _](quota|credits?|balance|funds)",
  "billing details|spend(ing)? limit|payment required",
);
const PASSING = anyOf(
  String.raw`(^|\b(status|http|error|code)\W{1,3})(408|429|50[0234]|52\d)\b(?!\.\w)`,
  "rate[ _-]?limit|too many requests|usage limit|resource[ _]exhausted",
  "overloaded|at capacity|high demand|(service|temporarily|currently) unavailable|bad gateway|gateway time-?out",
  "fetch failed|connection (error|dropped|refused|reset)|cannot connect to|stream disconnected|socket hang up",
  String.raw`request timed out|\b(ECONNRESET|ECONNREFUSED|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|ENETUNREACH)\b`,
);

/** With `marksRetries`, an error is passing only if it has `data["hooman/retry"]`, whatever its words. */
export function classify({ code, text, data }: ErrorReport, marksRetries = false): ModelError | undefined {
  const fields = isRecord(data) ? data : {};
  const retryAfterMs = statedWait(text, fields);
  const limited = { kind: "limited", retryAfterMs } as const;
  if (isRecord(fields["hooman/retry"])) return limited;
  // OpenAI refuses a request that is larger than the rate limit with a 429, and no wait would help.
  if (TOO_LONG.test(text)) return { kind: "too-long" };
  if (BAD_IMAGE.test(text)) return { kind: "bad-image" };
  // Gemini gives the HTTP status as the code, and mentions billing even in a limit per minute.
  const hasPassingStatus = typeof code === "number" && (code === 429 || (code >= 500 && code < 600));
  const outOfCredit = fields.errorKind === "billing_error" || NO_CREDIT.test(text);
  if (outOfCredit && !hasPassingStatus && retryAfterMs === undefined) return { kind: "no-credit" };
  if (marksRetries) return undefined;
  const isMarked = hasPassingStatus || code === QUOTA_EXCEEDED || PASSING_KINDS.includes(fields.errorKind);
  return isMarked || retryAfterMs !== undefined || PASSING.test(text) ? limited : undefined;
}
