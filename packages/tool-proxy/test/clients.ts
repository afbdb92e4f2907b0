import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as TransportV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";
import { type ProxyEntry, ToolProxy, type ToolProxyOptions } from "../src/index.ts";
import { type FakeServer, FakeServers } from "./fake-servers.ts";

export const allow = () => ({ allowed: true }) as const;

/** A listening proxy that allows everything unless told otherwise, and one entry for "ana". */
export async function start(fakes: Record<string, FakeServer>, options: Partial<ToolProxyOptions> = {}) {
  const servers = new FakeServers(fakes);
  const proxy = new ToolProxy({ servers, decide: allow, admit: allow, ...options });
  await proxy.listen(0);
  onTestFinished(() => proxy.close());
  return { servers, proxy, entry: proxy.open("ana") };
}

export const ERAS = ["SDK 1.x", "client 2.x with a handshake", "client 2.x on 2026-07-28"] as const;
export type Era = (typeof ERAS)[number];

/** An official client. Both majors are used through the methods that they have in common. */
export async function connect({ url, token }: ProxyEntry, era: Era = ERAS[1], options = {}): Promise<Client> {
  const info = { name: "test", version: "1" };
  const init = { requestInit: { headers: { authorization: `Bearer ${token}` } } };
  const versionNegotiation = era === ERAS[2] ? { mode: { pin: "2026-07-28" } } : undefined;
  const client =
    era === ERAS[0] ? new ClientV1(info, options) : new Client(info, { ...options, versionNegotiation });
  const Transport = era === ERAS[0] ? TransportV1 : StreamableHTTPClientTransport;
  await client.connect(new Transport(new URL(url), init));
  onTestFinished(() => client.close());
  return client as Client;
}

export async function names(client: Client) {
  return (await client.listTools()).tools.map(({ name }) => name);
}

/** Posts a message, a batch or raw text. */
export function post({ url, token }: ProxyEntry, body: unknown, init: RequestInit = {}) {
  return fetch(url, {
    ...init,
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      ...mirrored(body),
      ...init.headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

/** The headers that revision 2026-07-28 demands. */
function mirrored({ method, params }: { method?: string; params?: Record<string, never> }) {
  const revision = params?._meta?.["io.modelcontextprotocol/protocolVersion"];
  return revision
    ? { "mcp-protocol-version": revision, "mcp-method": method, "mcp-name": params.name ?? "" }
    : {};
}

export const request = (method: string, params: object = {}, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method,
  params,
});

/** The answer to a request that is quick enough to come as plain JSON. */
export async function rpc(entry: ProxyEntry, method: string, params?: object) {
  return (await post(entry, request(method, params))).json();
}
