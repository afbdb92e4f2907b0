import { unescape as decode } from "node:querystring";
import { createDispatcher } from "@hooman/network";
import type { FetchLike } from "@modelcontextprotocol/client";
import type { RemoteEntry } from "../entry.ts";
import { ConnectionError } from "../errors.ts";
import type { PoolOptions } from "../options.ts";

const REASONS: Record<string, string> = {
  ECONNREFUSED: "nothing is listening there",
  ENOTFOUND: "no such host",
  EAI_AGAIN: "the host name could not be looked up",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
  UND_ERR_SOCKET: "the connection was cut",
  ECONNRESET: "the connection was cut",
};

export interface Network {
  /** Rejects with a `ConnectionError` that names the host and never the rest of the address. */
  fetch: FetchLike;
  close(): Promise<void>;
}

/** Connections of our own. Node's shared ones give up on a call, or a quiet stream, after five minutes. */
export function openNetwork(env: PoolOptions["env"]): Network {
  const dispatcher = createDispatcher(env, { headersTimeout: 0, bodyTimeout: 0 });
  return {
    fetch: async (url, init) =>
      fetch(url, { ...init, dispatcher: await dispatcher } as RequestInit).catch((error: Error) => {
        const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
        const reason = REASONS[code ?? ""] ?? (message || code);
        const kind = code === "ECONNREFUSED" || code === "proxy_failed" ? "closed" : "unreachable";
        throw new ConnectionError(`could not be reached at ${new URL(url).host}: ${reason}`, kind);
      }),
    close: async () => (await dispatcher).destroy(),
  };
}

/** Where to send requests, and with which headers. `fetch` refuses a password in the address, so it moves. */
export function endpointOf(entry: RemoteEntry): { url: URL; headers: Headers } {
  const url = URL.parse(entry.url);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new ConnectionError('its "url" is not an http or https address');
  const headers = new Headers();
  if (url.username || url.password) {
    const credentials = Buffer.from(`${decode(url.username)}:${decode(url.password)}`);
    headers.set("authorization", `Basic ${credentials.toString("base64")}`);
    url.username = url.password = "";
  }
  for (const [name, value] of Object.entries(entry.headers ?? {})) {
    try {
      headers.set(name, value);
    } catch {
      // The original error quotes the value.
      throw new ConnectionError(
        `its header ${JSON.stringify(name)} holds a character that HTTP does not allow`,
      );
    }
  }
  return { url, headers };
}
