import { isRecord, messageOf, RPC_CODE } from "@hooman/core";
import { SdkHttpError } from "@modelcontextprotocol/client";
import { ConnectionError } from "../errors.ts";

/** What a failed send means. */
export type SendFailure =
  /** The connection is over, and the server has not run the request. */
  | { kind: "undelivered"; fault: ConnectionError }
  /** An ordinary JSON-RPC error, sent with an HTTP error status. */
  | { kind: "answer"; error: Record<string, unknown> }
  | { kind: "fault"; fault: ConnectionError };

const HINTS: Record<number, string> = {
  401: '; check the credentials in its "headers" or "url"',
  403: "; access is denied",
  404: '; check its "url"',
  405: '; check its "url" and "type"',
};

export function classify(error: unknown, hasSession: boolean): SendFailure {
  if (!(error instanceof SdkHttpError)) {
    const fault = toConnectionError(error);
    return { kind: fault.kind === "closed" ? "undelivered" : "fault", fault };
  }
  const { status } = error;
  const body = bodyOf(error);
  // The specification says 404. Servers built on the SDKs' examples say 400, in these words.
  if (hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(body)))) {
    return { kind: "undelivered", fault: new ConnectionError("no longer knows our session") };
  }
  const answer = [400, 404, 500].includes(status) ? errorIn(body) : undefined;
  if (answer) return { kind: "answer", error: answer };
  const hint =
    status >= 300 && status < 400
      ? `; ${/Redirect.*/.exec(error.message)?.[0] ?? "a redirect"}`
      : HINTS[status];
  const fault = new ConnectionError(
    `answered with HTTP ${status}${hint ?? ""}`,
    isGatewayError(status) ? "unreachable" : "other",
  );
  return { kind: "fault", fault };
}

/** Whether a refused `initialize` may mean a server of the older SSE kind. */
export function suggestsSse(error: unknown): boolean {
  if (!(error instanceof SdkHttpError) || ![400, 404, 405].includes(error.status)) return false;
  return errorIn(bodyOf(error))?.code !== RPC_CODE.unsupportedVersion;
}

/** Whether a request was refused with no JSON-RPC error, as an older server refuses one that it does not expect. */
export function isBareRefusal(error: unknown): boolean {
  return error instanceof SdkHttpError && suggestsSse(error) && errorIn(bodyOf(error)) === undefined;
}

function isGatewayError(status: number): boolean {
  return status >= 502 && status <= 504;
}

export function toConnectionError(error: unknown): ConnectionError {
  if (error instanceof ConnectionError) return error;
  if (error instanceof Error && error.cause instanceof ConnectionError) return error.cause;
  // A parser's message quotes the text, cut at any place, where a secret would no longer be recognised.
  const isUnparsed = error instanceof Error && ["SyntaxError", "ZodError"].includes(error.name);
  return new ConnectionError(
    isUnparsed ? "sent an answer that is not JSON-RPC" : `failed: ${messageOf(error)}`,
  );
}

function bodyOf({ data }: SdkHttpError): string {
  return typeof data.text === "string" ? data.text : "";
}

function errorIn(body: string): Record<string, unknown> | undefined {
  try {
    const { error } = JSON.parse(body);
    return isRecord(error) && typeof error.code === "number" ? error : undefined;
  } catch {
    return undefined; // An error page, not JSON.
  }
}
