import { isSecretSetting, nearestName, Redactor } from "@hooman/core";
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { PermanentError } from "./errors.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * Checks the variables that a channel needs. An empty variable counts as unset. The error names every
 * variable at fault and never shows a value. A schema's description is the advice for a missing one.
 * With `complete`, `shape` has all of the channel's variables, and a misspelling of one is an error too.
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
  { complete = false }: { complete?: boolean } = {},
): z.output<z.ZodObject<Shape>> {
  const values = Object.fromEntries(Object.keys(shape).map((name) => [name, env[name]?.trim() || undefined]));
  const result = z.object(shape).safeParse(values);
  const typos = complete ? misspellings(env, Object.keys(shape)) : [];
  if (result.success && typos.length === 0) return result.data;
  const faults = (result.error?.issues ?? []).map(({ path, message }) => {
    const name = String(path[0]);
    if (values[name] !== undefined) return `${toDotPath(path)} is not valid: ${message}`;
    return `${name} is not set. ${shape[name]?.description ?? "Add it to the server's env."}`;
  });
  throw new PermanentError([...typos, ...faults].join("\n"));
}

/**
 * A variable such as `ACME_ALOW` or `ACME_ALLOWED_USERS` would be ignored. Other programs' variables may share the
 * environment, so a name counts only if it is very close to one of ours that is unset.
 */
function misspellings(env: Environment, known: readonly string[]): string[] {
  const unset = known.filter((name) => !env[name]);
  return Object.keys(env).flatMap((name) => {
    const meant =
      env[name] && !known.includes(name) && unset.find((each) => resembles(name.toUpperCase(), each));
    return meant ? `${name} is not a setting. Did you mean ${meant}?` : [];
  });
}

function resembles(name: string, known: string): boolean {
  if (known.endsWith("_ALLOW") && name.startsWith(known)) return true;
  const [words, knownWords] = [name.split("_"), known.split("_")];
  if (words.length !== knownWords.length || words[0] !== knownWords[0]) return false;
  return knownWords.every((word, at) => nearestName(words[at] ?? "", [word]) !== undefined);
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
