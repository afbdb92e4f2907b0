import { isRecord } from "./json.ts";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/**
 * From MCP 2026-07-28, an argument that its schema marks with `x-mcp-header` is repeated as an HTTP header.
 * These are the names of those headers, each with its argument.
 */
export function paramHeaders(schema: unknown, value: unknown): [string, string | number | boolean][] {
  if (!isRecord(schema)) return [];
  if (isRecord(value) && isRecord(schema.properties)) {
    return Object.entries(schema.properties).flatMap(([key, field]) => paramHeaders(field, value[key]));
  }
  const name = schema["x-mcp-header"];
  const isPrimitive = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  return typeof name === "string" && HEADER_NAME.test(name) && isPrimitive
    ? [[`Mcp-Param-${name}`, value]]
    : [];
}

/** `text` as the value of an MCP header: as it is where HTTP allows that, and otherwise in Base64. */
export function encodeHeader(text: string): string {
  const isPlain = /^[!-~]([ -~]*[!-~])?$/.test(text) && decodeHeader(text) === text;
  return isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

export function decodeHeader(value: string): string {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(value)?.[1];
  return encoded === undefined ? value : Buffer.from(encoded, "base64").toString();
}
