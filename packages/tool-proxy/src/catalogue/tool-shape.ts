import { unescape as percentDecode } from "node:querystring";
import { isRecord } from "@hooman/core";
import type { Params } from "../protocol/json-rpc.ts";

export type Tool = Params & { readonly name: string };

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isFlag: Check = (value) => typeof value === "boolean";
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shape = (fields: Record<string, Check>): Check => {
  const checks = Object.entries(fields);
  return (value) => isRecord(value) && checks.every(([key, check]) => check(value[key]));
};

const isObjectSchema = shape({
  type: (value) => value === "object",
  $schema: optional(isText),
  properties: optional((value) => isRecord(value) && Object.values(value).every(isRecord)),
  required: optional(listOf(isText)),
});

/** What the official clients demand of a tool's optional fields. One breach fails their whole list. */
const OPTIONAL_FIELDS: readonly [string, Check][] = Object.entries({
  title: isText,
  description: isText,
  outputSchema: (schema) => isObjectSchema(schema) && referencesResolve(schema, schema),
  annotations: shape({
    title: optional(isText),
    readOnlyHint: optional(isFlag),
    destructiveHint: optional(isFlag),
    idempotentHint: optional(isFlag),
    openWorldHint: optional(isFlag),
  }),
  icons: listOf(shape({ src: isText, mimeType: optional(isText), sizes: optional(listOf(isText)) })),
  execution: shape({ taskSupport: optional((value) => /^(required|optional|forbidden)$/.test(`${value}`)) }),
  _meta: isRecord,
});

/**
 * A server's tools in a form that strict clients accept. A well-formed tool stays as it is. A bad
 * optional field is dropped, an input schema is mended where its meaning is plain, and any other
 * tool is left out and reported.
 */
export function usableTools(listed: readonly unknown[], report: (problem: string) => void): Tool[] {
  const tools = new Map<string, Tool>();
  for (const tool of listed) {
    if (!isRecord(tool) || typeof tool.name !== "string" || tool.name === "") {
      report("lists a tool without a name, which is left out");
      continue;
    }
    const inputSchema = isObjectSchema(tool.inputSchema) ? tool.inputSchema : mend(tool.inputSchema ?? {});
    if (inputSchema === undefined) {
      report(`has a tool "${tool.name}" whose inputSchema does not describe an object, so it is left out`);
    } else if (tools.has(tool.name)) {
      report(`lists the tool "${tool.name}" twice, and the first is used`);
    } else {
      const usable: Tool = { ...tool, name: tool.name, inputSchema };
      for (const [key, check] of OPTIONAL_FIELDS)
        if (key in usable && !check(usable[key])) delete usable[key];
      tools.set(tool.name, usable);
    }
  }
  return [...tools.values()];
}

/** `@modelcontextprotocol/sdk` 1.x compiles every output schema as it lists, and throws on a lost `$ref`. */
function referencesResolve(node: unknown, root: unknown): boolean {
  if (typeof node !== "object" || node === null) return true;
  return Object.entries(node).every(([key, value]) => {
    if (key !== "$ref" || typeof value !== "string") return referencesResolve(value, root);
    const [start, ...steps] = percentDecode(value).split("/");
    const keys = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return start?.startsWith("#") && keys.reduce((inner, step) => Object(inner)[step], root) !== undefined;
  });
}

function mend(schema: unknown): Params | undefined {
  if (!isRecord(schema)) return undefined;
  const mended: Params = { type: "object", ...schema };
  // Go's encoder writes an empty list or map as null.
  mended.required ??= undefined;
  mended.properties ??= undefined;
  if (isRecord(mended.properties)) {
    const properties = Object.entries(mended.properties).map(([key, value]) => [key, spellOut(value)]);
    mended.properties = Object.fromEntries(properties);
  }
  return isObjectSchema(mended) ? mended : undefined;
}

/** JSON Schema allows `true` and `false` as schemas, but `@modelcontextprotocol/sdk` 1.x does not. */
function spellOut(schema: unknown): unknown {
  if (typeof schema !== "boolean") return schema;
  return schema ? {} : { not: {} };
}
