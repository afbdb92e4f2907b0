import { RPC_CODE, RpcError } from "@hooman/core";

/** How every request fails: with the server's own JSON-RPC error, or with the pool's in the same shape. */
export class ServerError extends RpcError {
  override readonly name = "ServerError";
}

/** The server is certain not to have run the request, so it may be sent again. */
export class Undelivered extends ServerError {}

/** The transport gave up on the request, so this error is not the server's own. */
export class Unanswered extends ServerError {}

export function cancelled(): ServerError {
  return new ServerError(RPC_CODE.cancelled, "The request was cancelled");
}

/** Trouble with a connection, in words that can follow the server's name. */
export class ConnectionError extends Error {
  /**
   * - `closed`: nothing listens at its address, so nothing was sent.
   * - `unreachable`: no working server answered.
   * - `unanswered`: the handshake timed out.
   * - `login`: nothing will help until someone logs in.
   */
  readonly kind: "closed" | "unreachable" | "unanswered" | "login" | "other";

  constructor(message: string, kind: ConnectionError["kind"] = "other") {
    super(message);
    this.kind = kind;
  }
}
