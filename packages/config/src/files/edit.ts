import { existsSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { shellQuote } from "@hooman/core";
import { applyEdits, modify } from "jsonc-parser";
import type { Environment } from "../home.ts";
import { ConfigError } from "../problem.ts";
import { type DotenvOptions, parseDotenv, valuesOf } from "./dotenv.ts";
import { type JsonObject, parseObject, readText } from "./read.ts";

/** A key path and its new value. `undefined` removes the key, and a last part of -1 appends to a list. */
export type Edit = readonly [key: readonly (string | number)[], value: unknown];

/** A JSON file as it is written, with no variable filled in. An absent file is empty. */
export function readConfigFile(file: string): JsonObject {
  return parseObject(readText(file) ?? "", file);
}

/** The variables of a `.env` file. An absent file has none. Where a value refers to another, `env` wins over the file. */
export function readDotenv(
  file: string,
  env: Environment = {},
  warn?: DotenvOptions["warn"],
): Record<string, string> {
  const lookUp: DotenvOptions["lookUp"] = (name, own) => (Object.hasOwn(env, name) ? env[name] : own[name]);
  return valuesOf(parseDotenv(readText(file) ?? "", { lookUp, warn }));
}

/**
 * Changes keys of a JSON file, which it creates if need be, and keeps its comments.
 *
 * @example
 * editConfigFile(paths.config, [[["permissions", "operators", -1], "telegram:42"]]);
 */
export function editConfigFile(file: string, edits: readonly Edit[]): void {
  let text = readText(file) || "{}\n";
  parseObject(text, file);
  const formattingOptions = {
    insertSpaces: !/^\t/m.test(text),
    tabSize: /^ +(?=")/m.exec(text)?.[0].length ?? 2,
  };
  for (const [key, value] of edits)
    text = applyEdits(text, modify(text, [...key], value, { formattingOptions }));
  replaceFile(file, text, existsSync(file) ? statSync(file).mode : 0o600);
}

/** Sets variables in a `.env` file, keeps its other lines, and leaves it private to the user. */
export function editDotenv(file: string, variables: Readonly<Record<string, string>>): void {
  let text = readText(file) ?? "";
  for (const [name, value] of Object.entries(variables)) {
    const line = `${name}=${value && shellQuote(value)}`;
    if (!/^\w+$/.test(name) || parseDotenv(line)[0]?.value !== value) {
      throw new ConfigError([`${file}: ${name}: cannot be written to this kind of file. Export it instead.`]);
    }
    const earlier = parseDotenv(text).filter((assignment) => assignment.name === name);
    for (const { start, end } of earlier.toReversed()) text = text.slice(0, start) + line + text.slice(end);
    if (earlier.length === 0) text = `${text.replace(/(?<=[^\n])$/, "\n")}${line}\n`;
  }
  replaceFile(file, text, 0o600);
}

/** A running daemon sees the old text or the new, never a part. A symbolic link stays one. */
function replaceFile(file: string, text: string, mode: number): void {
  const target = existsSync(file) ? realpathSync(file) : file;
  const draft = `${target}.${crypto.randomUUID()}`;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  writeFileSync(draft, text, { mode, flush: true });
  renameSync(draft, target);
}
