import { type ExactNumber, isRecord } from "@hooman/core";
import type { ConnectionError } from "../errors.ts";

/** The revision of MCP without a handshake or a session. */
export const STATELESS_REVISION = "2026-07-28";

/** The key in a notification's `_meta` that names the request whose stream it belongs to. */
export const SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";

export type Id = number | string | ExactNumber;

export interface Outgoing {
  jsonrpc: "2.0";
  id?: Id;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

/** Carries JSON-RPC messages to one server, for as long as one connection lasts. */
export interface Transport {
  /** `headers` matter only over HTTP. Throws if the message cannot be sent at all. */
  send(message: Outgoing, headers?: Record<string, string>): void;
  /** Lets go of a request that is no longer awaited. */
  abandon?(id: number): void;
  /** Whether `abandon` is all that a cancellation takes, as over HTTP from revision 2026-07-28. */
  readonly cancelsByClosing?: boolean;
  /** Told the revision, once the handshake has settled it. */
  agreed?(protocolVersion: string): void;
  pause(): () => void;
  /** Resolves when nothing of the connection is left. */
  close(): Promise<void>;
}

/** What a transport reports. Never called before the transport has been returned. */
export interface TransportListener {
  /** `cause` is the request on whose stream the message came, where the transport can tell. */
  receive(text: string, cause?: number): void;
  /** A message could not be read. Its two ends may still say which request it answers. */
  skip(reason: string, head: string, tail: string): void;
  /** One request will get no answer. */
  fail(id: number, fault: ConnectionError): void;
  /** The connection may be dead. */
  suspect(): void;
  /** The connection is over. The server never ran the `undelivered` requests. */
  end(fault: ConnectionError, undelivered?: ReadonlySet<number>): void;
}

/** A copy of `params` with more in its `_meta`. */
export function withMeta(params: unknown, meta: object): Record<string, unknown> {
  const fields = isRecord(params) ? params : {};
  return { ...fields, _meta: { ...(fields._meta as object | undefined), ...meta } };
}
