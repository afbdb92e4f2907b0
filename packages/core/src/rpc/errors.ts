import { isRecord } from "./json.ts";

/** The error codes of JSON-RPC itself, and those that MCP and ACP add. */
export const RPC_CODE = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  cancelled: -32800,
  resourceNotFound: -32002,
  /** MCP: the connection to the server is down. */
  unavailable: -32000,
  /** MCP: a request's HTTP headers are missing, or differ from its body. */
  headerMismatch: -32020,
  /** MCP: the request needs a capability that the client has not declared. */
  missingCapability: -32021,
  /** MCP: the peer does not speak this revision of the protocol. */
  unsupportedVersion: -32022,
  /** ACP: the agent needs a login. */
  authRequired: -32000,
} as const;

/** A JSON-RPC error. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

/** Keeps the code, message and data of a peer's error, and makes anything else an internal error. */
export function toRpcError(cause: unknown): RpcError {
  const { code, message = cause, data } = isRecord(cause) ? cause : {};
  return new RpcError(Number.isInteger(code) ? Number(code) : RPC_CODE.internal, String(message), data);
}
