import { decodeHeader, paramHeaders, RPC_CODE, RpcError } from "@hooman/core";
import type { Params } from "./json-rpc.ts";
import { checkRevision, isHandshakeRevision, META, STATELESS_REVISION } from "./revisions.ts";

export type HttpHeaders = Readonly<Record<string, string | string[] | undefined>>;

const VERSION = "MCP-Protocol-Version";
/** The parameter that `Mcp-Name` repeats, by method. */
const NAMED_BY = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
]);

/** A request of the older revisions may name its revision in a header, which must then be one of those. */
export function checkHandshakeHeaders(headers: HttpHeaders): void {
  const revision = headers["mcp-protocol-version"];
  if (revision === undefined || isHandshakeRevision(revision)) return;
  checkRevision(revision);
  throw new RpcError(RPC_CODE.invalidParams, `"_meta" must hold "${META.revision}".`);
}

/** From 2026-07-28, the headers repeat parts of the body, and a request in which the two differ is refused. */
export function checkStatelessHeaders(
  headers: HttpHeaders,
  method: string,
  params: Params,
  inputSchema: unknown,
): void {
  const name = NAMED_BY.get(method);
  const expected: [string, unknown][] = [
    [VERSION, STATELESS_REVISION],
    ["Mcp-Method", method],
    ...paramHeaders(inputSchema, params.arguments),
  ];
  if (name && typeof params[name] === "string") expected.push(["Mcp-Name", params[name]]);
  for (const [header, value] of expected) {
    const given = headers[header.toLowerCase()];
    const text = typeof given === "string" ? decodeHeader(given) : undefined;
    if (typeof value === "number" ? text && Number(text) === value : text === String(value)) continue;
    const fault = given === undefined ? "is missing" : "differs from the request's body";
    throw new RpcError(RPC_CODE.headerMismatch, `The header ${header} ${fault}.`);
  }
}
