import { RpcError } from "@hooman/subprocess/json";

export const CODE = {
  unavailable: -32000,
  unsupportedVersion: -32022,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  cancelled: -32800,
} as const;

/** How every request fails: with the server's own JSON-RPC error, or with the pool's in the same shape. */
export class ServerError extends RpcError {
  override readonly name = "ServerError";
}

/** The server is certain not to have run the request, so it may be sent again. */
export class Undelivered extends ServerError {}

export function cancelled(): ServerError {
  return new ServerError(CODE.cancelled, "The request was cancelled");
}

/** Trouble with a connection, in words that can follow the server's name. */
export class Fault extends Error {
  /**
   * - `closed`: nothing listens at its address, so nothing was sent.
   * - `unreachable`: no working server answered.
   * - `login`: nothing will help until someone logs in.
   */
  readonly kind: "closed" | "unreachable" | "login" | "other";

  constructor(message: string, kind: Fault["kind"] = "other") {
    super(message);
    this.kind = kind;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
