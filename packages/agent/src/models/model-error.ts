import { RequestError } from "@agentclientprotocol/sdk";
import { findRequestSecrets, Redactor, RPC_CODE } from "@hooman/core";
import type { Model } from "./resolve-model.ts";

/** The fields that the AI SDK's errors for a request and for a broken stream have in common. */
interface SdkError {
  readonly message?: string;
  readonly statusCode?: number;
  readonly isRetryable?: boolean;
  readonly responseHeaders?: Readonly<Record<string, string>>;
  readonly url?: string;
}

/** `refused` is any other complaint about the request itself. */
type Reason = "key" | "model" | "overflow" | "refused" | "unreachable" | "other";

const OVERFLOW =
  /context.(length|window|size|limit)|prompt is too long|input token count|maximum prompt length/i;

/** A failed request to a model, told in one sentence that is fit for a chat. */
export class ModelError extends RequestError {
  readonly reason: Reason;
  readonly retryable: boolean;
  /** How long the provider asked us to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(cause: unknown, model: Model) {
    const fault: SdkError = typeof cause === "object" && cause ? cause : { message: String(cause) };
    const reason = reasonOf(fault);
    super(reason === "key" ? RPC_CODE.authRequired : RPC_CODE.internal, sentence(reason, fault, model));
    this.reason = reason;
    this.retryable = fault.isRetryable === true && reason !== "overflow";
    this.retryAfterMs = retryAfter(fault.responseHeaders ?? {});
  }
}

function reasonOf({ statusCode: status, message = "", url }: SdkError): Reason {
  // Google answers a wrong key with 400.
  if (status === 401 || ((status === 400 || status === 403) && /api.?key/i.test(message))) return "key";
  if (status !== 429 && OVERFLOW.test(message)) return "overflow";
  if (status === undefined) return url ? "unreachable" : "other";
  // OpenRouter answers 404 when a model takes no images, and Ollama 500.
  if (/image|multimodal/i.test(message) && status !== 429) return "refused";
  if (status === 404 || /model.*(not found|not exist)|(invalid|unknown|not a valid) model/i.test(message)) {
    return "model";
  }
  return [400, 413, 415, 422].includes(status) ? "refused" : "other";
}

function sentence(reason: Reason, fault: SdkError, { provider, model, name, connection }: Model): string {
  const subject = `The provider "${provider}"`;
  const { origin } = new URL(connection.baseURL);
  const { apiKey, baseURL, query, headers } = connection;
  const detail = new Redactor([apiKey, baseURL, ...findRequestSecrets(baseURL + query, headers)])
    .hide(fault.message || "no reason given")
    .replace(/\s+/g, " ")
    .slice(0, 300)
    .replace(/[. ]+$/, "");
  switch (reason) {
    case "key":
      return connection.apiKey || connection.headers
        ? `${subject} refused the API key: check its "apiKey".`
        : `${subject} at ${origin} wants an API key, and was sent none: add "apiKey" to its options.`;
    case "model":
      return `${subject} at ${origin} does not know the model "${model}" (${detail}): check "model" and "baseURL".`;
    case "unreachable":
      return `${subject} cannot be reached at ${origin} (${detail}): check its "baseURL" and that it is running.`;
    case "overflow":
      return `This is more than the model "${name}" can hold (${detail}): send less, or correct its "context".`;
    default:
      return `${subject} failed${(fault.statusCode ?? 0) >= 400 ? ` with HTTP ${fault.statusCode}` : ""}: ${detail}.`;
  }
}

function retryAfter({
  "retry-after-ms": ms,
  "retry-after": after,
}: Record<string, string>): number | undefined {
  const readings = [Number(ms), Number(after) * 1000, Date.parse(after ?? "") - Date.now()];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
