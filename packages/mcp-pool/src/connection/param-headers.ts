import { isRecord } from "@hooman/core";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const PRINTABLE = /^[!-~]([ -~]*[!-~])?$/;

/** From 2026-07-28, an argument that its schema marks with `x-mcp-header` must be repeated as an HTTP header. */
export function paramHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isRecord(schema)) return {};
  if (isRecord(value) && isRecord(schema.properties)) {
    const inner = Object.entries(schema.properties).map(([key, field]) => paramHeaders(field, value[key]));
    return Object.assign({}, ...inner);
  }
  const name = schema["x-mcp-header"];
  const isPrimitive = ["string", "number", "boolean"].includes(typeof value);
  if (typeof name !== "string" || !HEADER_NAME.test(name) || !isPrimitive) return {};
  const text = String(value);
  const isPlain = PRINTABLE.test(text) && !(text.startsWith("=?base64?") && text.endsWith("?="));
  return { [`Mcp-Param-${name}`]: isPlain ? text : `=?base64?${Buffer.from(text).toString("base64")}?=` };
}
