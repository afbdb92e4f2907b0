import { RequestError } from "@agentclientprotocol/sdk";

export const AUTH_REQUIRED = -32000;
export const FAILED = -32603;

/** Fails the ACP request with a message that the client shows as it is. */
export function fail(message: string, code = FAILED): never {
  throw new RequestError(code, message);
}
