import { type ExactNumber, isExactNumber, isRecord, RPC_CODE, RpcError } from "@hooman/core";

export type Id = string | number | ExactNumber;
export type Params = Record<string, unknown>;

export const TOO_LARGE = "The message is over the limit of 32 MiB.";

export type Message =
  | { readonly kind: "request"; readonly id: Id; readonly method: string; readonly params: Params }
  | { readonly kind: "notification"; readonly method: string; readonly params: Params }
  | { readonly kind: "response"; readonly id: Id; readonly result: unknown }
  | { readonly kind: "invalid"; readonly id: Id | null };

/** Sorts a message by its envelope. This runs for every call, so it neither copies nor uses a schema. */
export function classify(value: unknown): Message {
  if (!isRecord(value)) return { kind: "invalid", id: null };
  const { method } = value;
  const params = value.params ?? {};
  const id =
    typeof value.id === "string" || typeof value.id === "number" || isExactNumber(value.id) ? value.id : null;
  if (typeof method === "string" && isRecord(params)) {
    if (id !== null) return { kind: "request", id, method, params };
    if (value.id === undefined) return { kind: "notification", method, params };
  } else if (id !== null && method === undefined && ("result" in value || "error" in value)) {
    return { kind: "response", id, result: value.result };
  }
  return { kind: "invalid", id };
}

/** The parameter `key`, which must be text. */
export function textParam(params: Params, key: string): string {
  const value = params[key];
  if (typeof value !== "string") throw new RpcError(RPC_CODE.invalidParams, `"${key}" must be a string.`);
  return value;
}

export function encodeResult(id: Id, resultJson: string): string {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`;
}

export function encodeError(id: Id | null, { code, message, data }: RpcError): string {
  return JSON.stringify({ jsonrpc: "2.0", id, error: { code, message, data } });
}

/** A notification, or with an `id` a request. */
export function encodeCall(method: string, params?: object, id?: Id): string {
  return JSON.stringify({ jsonrpc: "2.0", id, method, params });
}
