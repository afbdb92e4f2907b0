import { isSecretSetting, nearestName, Redactor } from "@hooman/core";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { PermanentError } from "./errors.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * Checks the variables that a channel needs. An empty variable counts as unset. The error names every
 * variable at fault and never shows a value. A schema's description is the advice for a missing one.
 *
 * ```ts
 * const settings = readEnvironment(env, {
 *   ACME_TOKEN: z.string().describe("Create one under Settings, API."),
 *   ACME_ALLOW: listVariable(),
 * });
 * ```
 */
export function readEnvironment<Shape extends Record<string, z.ZodType>>(
  env: Environment,
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  const values = Object.fromEntries(Object.keys(shape).map((name) => [name, env[name]?.trim() || undefined]));
  const result = z.object(shape).safeParse(values);
  const typos = misspellings(env, Object.keys(shape));
  if (result.success && typos.length === 0) return result.data;
  const faults = (result.error?.issues ?? []).map(({ path, message }) => {
    const name = String(path[0]);
    if (values[name] !== undefined) return `${toDotPath(path)} is not valid: ${message}`;
    return `${name} is not set. ${shape[name]?.description ?? "Add it to the server's env."}`;
  });
  throw new PermanentError([...typos, ...faults].join("\n"));
}

/**
 * A variable such as `ACME_ALOW` would be ignored. Only a slip after the channel's own prefix counts, and only
 * while the right name is unset, since other programs' variables may share the environment.
 */
function misspellings(env: Environment, known: readonly string[]): string[] {
  return Object.keys(env).flatMap((name) => {
    const [prefix = "", ending = ""] = name.split(/(?<=^[^_]*_)/);
    const unset = known.filter((each) => each.startsWith(prefix.toUpperCase()) && !env[each]);
    const endings = unset.map((each) => each.slice(prefix.length));
    const meant = env[name] && !known.includes(name) && nearestName(ending, endings);
    return meant ? `${name} is not a setting. Did you mean ${prefix.toUpperCase()}${meant}?` : [];
  });
}

/** A list, written with commas between the items or as a JSON array. Unset, it is empty. */
export function listVariable(item: z.ZodType<string, string> = z.string()): z.ZodType<string[]> {
  return z
    .string()
    .default("")
    .transform((text) => text.split(/[,\n]/).map((part) => part.replace(/["[\]]/g, "").trim()))
    .transform((parts) => parts.filter((part) => part !== ""))
    .pipe(z.array(item));
}

export function portVariable(): z.ZodType<number> {
  const error = "expected a port from 0 to 65535";
  return z.coerce.number(error).int(error).min(0, error).max(65_535, error);
}

export function urlVariable(): z.ZodType<string> {
  return z
    .url({ protocol: /^https?$/, error: "expected an http or https URL" })
    .transform((url) => url.replace(/\/+$/, ""));
}

/** Makes a function that blanks out `others` and the value of every variable that is named like a secret. */
export function redactor(env: Environment, others: readonly string[]): (text: string) => string {
  const named = Object.entries(env).flatMap(([name, value]) =>
    value && (isSecretSetting(name) || name.includes("KEY")) ? [value.trim()] : [],
  );
  const mask = new Redactor([...named, ...others]);
  return (text) => mask.hide(text);
}
