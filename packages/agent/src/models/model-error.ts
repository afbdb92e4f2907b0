import { RequestError } from "@agentclientprotocol/sdk";
import { findRequestSecrets, Redactor, RPC_CODE } from "@hooman/core";
import type { Model } from "../providers/resolve-model.ts";
import { faultOf, type ProviderFault } from "./provider-fault.ts";
import { BrokenReply } from "./read-reply.ts";

/** These pass by themselves, so the client is told that it may send the prompt again later. */
const PASSING = ["rate_limit", "overloaded", "unreachable"] as const;

/** `garbled` is a reply that a second try may get right, and `refused` any other complaint about the request. */
type Reason =
  (typeof PASSING)[number] | "key" | "billing" | "model" | "overflow" | "garbled" | "refused" | "other";

const OVERFLOW =
  /context.(length|window|size|limit)|(prompt|input) is too long|input token count|maximum prompt length|reduce the length|too many (input )?tokens|exceeded model token limit/i;
/** Groq and OpenAI report one request that is above the limit for a whole minute as a rate limit. */
const NEVER_FITS = /request too large.*tokens per min/i;
const BILLING = /insufficient.(quota|credits|balance)|credit balance|\blimit: 0\b/i;
const GARBLED =
  /tool_use_failed|failed to (call a function|parse tool call)|error parsing tool call|tool call validation failed/i;
/** Local servers answer 500, and OpenRouter 404, to a request that the model or its chat template cannot take. */
const UNFIT =
  /\b(image|multimodal|mmproj|jinja)|roles must alternate|support (for )?(tool|system)|role not supported/i;
const UNKNOWN_MODEL = /model.*(not found|not exist|decommissioned)|(invalid|unknown|not a valid) model/i;

/** A failed request to a model, told in one sentence that is fit for a chat. */
export class ModelError extends RequestError {
  readonly reason: Reason;
  /** The provider's own words, without secrets. */
  readonly detail: string;
  readonly isPassing: boolean;
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;

  static from(cause: unknown, model: Model): ModelError {
    const fault = faultOf(cause);
    return new ModelError(cause instanceof BrokenReply ? "garbled" : reasonOf(fault), fault, model);
  }

  private constructor(reason: Reason, fault: ProviderFault, model: Model) {
    const { apiKey, baseURL, query, headers } = model.connection;
    const secrets = new Redactor([apiKey, baseURL, ...findRequestSecrets(baseURL + query, headers)]);
    const detail = secrets.hide(fault.message).replace(/\s+/g, " ");
    const isPassing = PASSING.some((passing) => passing === reason);
    const afterMs = isPassing ? fault.retryAfterMs : undefined;
    super(
      reason === "key" ? RPC_CODE.authRequired : RPC_CODE.internal,
      sentence(
        reason,
        detail
          .slice(0, 300)
          .toWellFormed()
          .replace(/[. ]+$/, ""),
        fault.status,
        afterMs,
        model,
      ),
      isPassing ? { "hooman/retry": { reason, afterMs } } : undefined,
    );
    this.reason = reason;
    this.detail = detail;
    this.isPassing = isPassing;
    this.retryable = isPassing || reason === "garbled";
    this.retryAfterMs = afterMs;
  }
}

function reasonOf({ status, message: whole, body, isNetwork }: ProviderFault): Reason {
  const message = whole.slice(0, 2000);
  const mentions = (pattern: RegExp): boolean => pattern.test(message) || pattern.test(body);
  if (isNetwork) return "unreachable";
  // Google and xAI answer a wrong key with 400.
  if (status === 401 || ((status === 400 || status === 403) && /api.?key/i.test(message))) return "key";
  if (status === 402 || mentions(BILLING)) return "billing";
  if (NEVER_FITS.test(message)) return "overflow";
  if (status === 429) return "rate_limit";
  if (OVERFLOW.test(message)) return "overflow";
  if (mentions(GARBLED)) return "garbled";
  if ((status ?? 0) <= 500 && UNFIT.test(message)) return "refused";
  if (status === 404 || UNKNOWN_MODEL.test(message)) return "model";
  if (status === undefined) {
    if (mentions(/rate.?limit/i)) return "rate_limit";
    return mentions(/overload|server_error|unavailable|timed? ?out/i) ? "overloaded" : "other";
  }
  // Groq answers 498 when it has no capacity.
  if ([408, 409, 498].includes(status) || (status >= 500 && status !== 501)) return "overloaded";
  return [400, 413, 415, 422].includes(status) ? "refused" : "other";
}

function sentence(
  reason: Reason,
  detail: string,
  status: number | undefined,
  afterMs: number | undefined,
  { provider, model, name, connection }: Model,
): string {
  const subject = `The provider "${provider}"`;
  const { origin } = new URL(connection.baseURL);
  switch (reason) {
    case "key":
      return connection.apiKey || connection.headers
        ? `${subject} refused the API key: check its "apiKey".`
        : `${subject} at ${origin} wants an API key, and was sent none: add "apiKey" to its options.`;
    case "billing":
      return `${subject} has no credit or quota for the model "${model}" (${detail}): check the account's plan.`;
    case "model":
      return `${subject} at ${origin} does not know the model "${model}" (${detail}): check "model" and "baseURL".`;
    case "unreachable":
      return `${subject} cannot be reached at ${origin} (${detail}): check its "baseURL" and that it is running.`;
    case "overflow":
      return `This is more than the model "${name}" can hold (${detail}): send less, or correct its "context".`;
    default:
      if (afterMs && afterMs > 60_000) {
        return `${subject} asks for a pause (${detail}): try again in ${Math.ceil(afterMs / 60_000)} minutes.`;
      }
      return `${subject} failed${status ? ` with HTTP ${status}` : ""}: ${detail}.`;
  }
}
