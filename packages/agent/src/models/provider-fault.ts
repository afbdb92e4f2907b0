import { isRecord } from "@hooman/core";

/** What a provider said about a failed request, wherever it put it. */
export interface ProviderFault {
  readonly status: number | undefined;
  readonly message: string;
  /** The whole body of the error, for its codes. */
  readonly body: string;
  /** Whether the connection failed, so that the provider said nothing. */
  readonly isNetwork: boolean;
  /** How long it asked us to wait. */
  readonly retryAfterMs: number | undefined;
}

const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** `error` is one of the AI SDK's, or the plain object that a provider put in its stream. */
export function faultOf(error: unknown): ProviderFault {
  const fields = isRecord(error) ? error : { message: String(error) };
  const { statusCode, status_code, code, responseBody, responseHeaders, isRetryable, url } = fields;
  const body =
    typeof responseBody === "string"
      ? responseBody
      : JSON.stringify(fields.data ?? (error instanceof Error ? {} : error));
  // A stream that fails has begun with status 200.
  const status = [statusCode, status_code, code].map(Number).find((number) => number >= 400 && number < 600);
  const message = explanationIn(body) ?? explanationIn(fields.message) ?? "no reason given";
  return {
    status,
    message,
    body,
    isNetwork:
      status === undefined && ((url !== undefined && isRetryable === true) || message === "terminated"),
    retryAfterMs: retryAfter(isRecord(responseHeaders) ? responseHeaders : {}, body, message),
  };
}

/** Gateways wrap the error of the provider behind them, often as JSON in a string. OpenRouter's is in `metadata.raw`. */
function explanationIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(explanationIn).filter(Boolean).join("; ") || undefined;
  if (isRecord(value)) {
    const { metadata, error, message, detail, msg, loc } = value;
    const raw = isRecord(metadata) ? metadata.raw : undefined;
    const found = [raw, isRecord(error) && error, message, error, detail, msg]
      .map(explanationIn)
      .find(Boolean);
    return Array.isArray(loc) ? `${loc.join(".")}: ${found}` : found;
  }
  if (typeof value !== "string" || /^\s*<(!doctype|html)/i.test(value)) return undefined;
  try {
    return explanationIn(JSON.parse(value));
  } catch {
    return value.trim() || undefined;
  }
}

function retryAfter(headers: Record<string, unknown>, body: string, message: string): number | undefined {
  const { "retry-after-ms": ms, "retry-after": after, date } = headers;
  // A date is compared with the server's own clock, since ours may be wrong.
  const now = Date.parse(String(date)) || Date.now();
  const wait = [
    Number(ms),
    Number(after) * 1000,
    Date.parse(String(after)) - now,
    // Gemini's RetryInfo, and the time at which OpenRouter's limit resets.
    Number(/retryDelay\\*":\s*\\*"([\d.]+)s/.exec(body)?.[1]) * 1000,
    Number(/"x-ratelimit-reset":\s*"?(\d{13})/i.exec(body)?.[1]) - now,
    statedWait(message),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

/** Reads "try again in 2m59.5s" and "retry after 60 minutes". */
function statedWait(message: string): number | undefined {
  const phrase = /(?:try again|retry) (?:in|after) ((?:[\d.]+ ?[a-z]+ ?){1,3})/i.exec(message)?.[1] ?? "";
  const amounts = [...phrase.replace(/millis/i, "ms").matchAll(/([\d.]+) ?(ms|h|m|s)/g)];
  return (
    amounts[0] && amounts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0)
  );
}
