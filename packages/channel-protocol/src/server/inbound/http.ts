import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { PermanentError } from "../errors.ts";
import { upTo } from "../files/downloads.ts";

export interface HttpRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  /** The bytes as they arrived, which is what a signature covers. */
  readonly body: Buffer;
}

export interface HttpResponse {
  readonly status: number;
  /** Plain text. */
  readonly body?: string;
}

export interface HttpOptions {
  readonly port: number;
  /** The default is 127.0.0.1. */
  readonly host?: string;
  /** A larger body is refused with 413. The default is 1 MiB. */
  readonly maxBytes?: number;
  /** Closes the server. */
  readonly signal: AbortSignal;
  /** Hears what `handle` throws. The sender is told only to try again, with 503. */
  onError?(error: unknown): void;
}

type Handle = (request: HttpRequest) => Promise<HttpResponse> | HttpResponse;

/** Listens for webhooks. Resolves with the port once it does, and rejects if the port is taken. */
export async function receiveHttp(options: HttpOptions, handle: Handle): Promise<number> {
  const { port, host = "127.0.0.1", signal } = options;
  const { createServer } = await import("node:http");
  const server = createServer({ requestTimeout: 30_000 }, async (request, response) => {
    const { status, body = "" } = await respond(request, options, handle);
    // Node discards the rest of a refused body, so that the sender gets to read the refusal.
    request.resume();
    response.writeHead(status, {
      "content-type": "text/plain; charset=utf-8",
      "x-content-type-options": "nosniff",
    });
    response.end(body);
  });
  await once(server.listen({ port, host, signal }), "listening", { signal });
  signal.addEventListener("abort", () => server.closeAllConnections());
  return (server.address() as AddressInfo).port;
}

async function respond(
  request: IncomingMessage,
  options: HttpOptions,
  handle: Handle,
): Promise<HttpResponse> {
  const { maxBytes = 2 ** 20 } = options;
  const { method = "GET", headers } = request;
  const tooLarge = new PermanentError(`The body may have at most ${maxBytes} bytes.`);
  const url = URL.parse(`http://localhost${request.url}`);
  if (!url) return { status: 400, body: "The path is not valid." };
  try {
    if (Number(headers["content-length"]) > maxBytes) throw tooLarge;
    const body = await buffer(upTo(maxBytes, request.iterator({ destroyOnReturn: false }), tooLarge));
    return await handle({ method, url, headers, body });
  } catch (error) {
    if (error === tooLarge) return { status: 413, body: tooLarge.message };
    options.onError?.(error);
    return { status: 503, body: "The event was not stored. Send it again." };
  }
}

/** Where and with which secret to take webhooks, from `PREFIX_SECRET`, `_PORT` and `_HOST`. Nothing, if they are off. */
export function webhookSettings(
  given: Readonly<Record<string, unknown>>,
  prefix: string,
  defaultPort: number,
): (Pick<HttpOptions, "port" | "host"> & { readonly secret: string }) | undefined {
  const [secret, host] = ["SECRET", "HOST"].map((name) => given[`${prefix}_${name}`] as string | undefined);
  const port = given[`${prefix}_PORT`] as number | undefined;
  if (secret) return { secret, port: port ?? defaultPort, host };
  if (port === undefined && !host) return undefined;
  throw new PermanentError(`${prefix}_SECRET is not set. Give the webhook a secret, and put it here.`);
}

/** Compares in constant time, whatever the lengths. */
export function sameSecret(given: unknown, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return typeof given === "string" && timingSafeEqual(digest(given), digest(expected));
}

/** Whether `header` is `sha256=` and the HMAC of the body in hex, as GitHub, Jira and Meta sign. */
export function hasValidHmac(secret: string, body: Uint8Array, header: unknown): boolean {
  return sameSecret(header, `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`);
}
