// grammY's Node build brings node-fetch 2, which breaks in a bundle and warns of deprecations. Its web build
// would use Node's fetch, which costs an idle poller megabytes. So the web build runs on this, unless
// there is a proxy, which only fetch follows.

import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline, Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { hasProxy } from "@hooman/network";

interface Call {
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly body?: string | AsyncIterable<Uint8Array>;
  readonly signal: AbortSignal;
}

async function send(url: string, { body = "", ...options }: Call): Promise<IncomingMessage> {
  const request = (url.startsWith("https:") ? httpsRequest : httpRequest)(url, options);
  // A failure on either side destroys the request, and so shows in the response or the wait for it.
  if (typeof body === "string") request.on("error", () => {}).end(body);
  else pipeline(body, request, () => {});
  return (await once(request, "response"))[0];
}

/** As much of `fetch` as grammY uses. */
export async function fetchJson(
  url: string,
  call: Call,
): Promise<{ json(): Promise<unknown>; headers: Pick<Headers, "get"> }> {
  if (hasProxy(process.env)) return fetch(url, { ...call, duplex: "half" });
  const response = await send(url, call);
  return {
    json: () => json(response),
    headers: { get: (name) => response.headers[name]?.toString() ?? null },
  };
}

export async function fetchFile(url: string, signal: AbortSignal): Promise<Response> {
  if (hasProxy(process.env)) return fetch(url, { signal });
  const response = await send(url, { signal });
  return new Response(Readable.toWeb(response) as ReadableStream, { status: response.statusCode });
}
