import { isRecord, RPC_CODE, RpcError } from "@hooman/core";
import type { Params } from "./json-rpc.ts";

const NEWEST_HANDSHAKE = "2025-11-25";
const HANDSHAKE_REVISIONS: readonly unknown[] = [NEWEST_HANDSHAKE, "2025-06-18", "2025-03-26", "2024-11-05"];

/** The revision without `initialize`, in which each request says who sends it. */
export const STATELESS_REVISION = "2026-07-28";

export const META = {
  revision: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  logLevel: "io.modelcontextprotocol/logLevel",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  subscription: "io.modelcontextprotocol/subscriptionId",
} as const;

/** The revision to answer `initialize` with: the client's if we speak it, else our newest. */
export function negotiate(requested: unknown): unknown {
  return HANDSHAKE_REVISIONS.includes(requested) ? requested : NEWEST_HANDSHAKE;
}

/** Whether a request's `_meta` claims a revision without a handshake. */
export function isStateless(meta: Params): boolean {
  return meta[META.revision] !== undefined && !HANDSHAKE_REVISIONS.includes(meta[META.revision]);
}

export function isHandshakeRevision(revision: unknown): boolean {
  return HANDSHAKE_REVISIONS.includes(revision);
}

/** Throws unless `requested` is the stateless revision that we speak. */
export function checkRevision(requested: unknown): void {
  if (requested === STATELESS_REVISION) return;
  throw new RpcError(
    RPC_CODE.unsupportedVersion,
    `Unsupported protocol version: ${JSON.stringify(requested)}`,
    {
      requested,
      supported: [STATELESS_REVISION, ...HANDSHAKE_REVISIONS],
    },
  );
}

/** A result for the older revisions. Their structured content must be an object; a stateless server's need not. */
export function handshakeResult(result: Params | string): string {
  if (typeof result === "string") return result;
  const { resultType, structuredContent } = result;
  const fits = resultType === undefined || structuredContent === undefined || isRecord(structuredContent);
  return JSON.stringify(fits ? result : { ...result, structuredContent: { result: structuredContent } });
}

/** Adds what the stateless revision requires of a result, which is an object or an object's JSON. */
export function statelessResult(method: string, result: Params | string): string {
  const cacheable = method.endsWith("/list") || method === "resources/read" || method === "server/discover";
  // What a caller sees depends on its token and its turn, so nothing may be cached or shared.
  const required = { resultType: "complete", ...(cacheable && { ttlMs: 0, cacheScope: "private" }) };
  if (typeof result === "string") return `${JSON.stringify(required).slice(0, -1)},${result.slice(1)}`;
  // Servers of the older revisions may leave `content` out.
  const content = method === "tools/call" && { content: [] };
  return JSON.stringify({ ...content, ...result, ...required });
}

/** The stateless revision reports a missing resource as a bad parameter. */
export function statelessError(error: RpcError): RpcError {
  if (error.code !== RPC_CODE.resourceNotFound) return error;
  return new RpcError(RPC_CODE.invalidParams, error.message, error.data);
}
