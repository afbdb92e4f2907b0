import { RequestError } from "@agentclientprotocol/sdk";
import { RPC_CODE } from "@hooman/core";

/** Fails the ACP request with a message that the client shows as it is. */
export function fail(message: string, code: number = RPC_CODE.internal): never {
  throw new RequestError(code, message);
}
