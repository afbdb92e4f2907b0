import { isRecord } from "@hooman/core";

type Schema = Readonly<Record<string, unknown>>;

/**
 * Anthropic and OpenAI refuse a whole request over one schema that is not a plain object at its top. The
 * properties of its parts are offered side by side, and the server still checks what it is sent.
 */
export function objectSchema(schema: Schema = {}): Record<string, unknown> {
  const { $schema, $ref, anyOf, oneOf, allOf, not, enum: values, ...rest } = schema;
  const parts = partsOf(schema, schema, ["anyOf", "oneOf", "allOf"]);
  const required = partsOf(schema, schema, ["allOf"]).flatMap((part) => part.required ?? []);
  return {
    ...rest,
    type: "object",
    properties: Object.assign({}, ...parts.map((part) => part.properties)),
    ...(required.length > 0 && { required: [...new Set(required)] }),
  };
}

/** `schema`, preceded by every subschema that it reaches through `$ref` or `keywords`. */
function partsOf(schema: unknown, root: Schema, keywords: string[], seen = new Set<Schema>()): Schema[] {
  if (!isRecord(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const inner = [referredTo(schema.$ref, root), ...keywords.flatMap((keyword) => schema[keyword])];
  return [...inner.flatMap((part) => partsOf(part, root, keywords, seen)), schema];
}

function referredTo(reference: unknown, root: Schema): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const keys = reference.slice(2).split("/");
  return keys.reduce<unknown>((value, key) => (value as Schema | undefined)?.[key], root);
}
