import type * as z from "zod";
import { PermanentError, RetryLater } from "./errors.ts";
import type { HttpRequest } from "./inbound/http.ts";

const DEFAULT_PAUSE_SECONDS = 10;

/**
 * The error for a platform's HTTP refusal. A refused token is not permanent: replies should wait for the
 * new one rather than be given up.
 */
export function httpFailure(
  { status, headers }: Pick<Response, "status" | "headers">,
  message: string,
): Error {
  const seconds = Number(headers.get("retry-after") ?? Number.NaN);
  if (status === 429 || seconds > 0) {
    return new RetryLater((seconds >= 0 ? seconds : DEFAULT_PAUSE_SECONDS) * 1000, { everywhere: true });
  }
  return status >= 500 || status === 401 || status === 408 ? new Error(message) : new PermanentError(message);
}

/** Cuts text to `limit` UTF-16 units, marks the cut, and leaves no half of an emoji. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

/** A webhook's JSON body, or nothing if it is not JSON or does not fit `schema`. */
export function parseBody<T>({ body }: Pick<HttpRequest, "body">, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}
