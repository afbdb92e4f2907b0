import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { hasCode, isRecord } from "@hooman/core";
import { parse } from "jsonc-parser";
import type { Environment } from "./preset.ts";

/** An agent's own settings, of which only a few fields matter here. */
export type Fields = Readonly<Record<string, unknown>>;

export function homeOf(env: Environment): string {
  return env.HOME ?? homedir();
}

export function readText(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EISDIR")) return undefined;
    throw error;
  }
}

/** Allows comments, as the agents do. */
export function parseSettings(text = ""): Fields {
  return fieldsAt(parse(text));
}

export function readSettings(path: string): Fields {
  return parseSettings(readText(path));
}

/** The first of these `.env` files that exists, which is the one that Gemini and Qwen load. */
export function readDotenv(...paths: string[]): Environment {
  return parseEnv(paths.map(readText).find((text) => text !== undefined) ?? "");
}

function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), value);
}

export function fieldsAt(value: unknown, ...path: string[]): Fields {
  const found = valueAt(value, path);
  return isRecord(found) ? found : {};
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, path);
  return typeof found === "string" && found ? found : undefined;
}

/** The fields that are text, such as headers or variables. */
export function textsAt(value: unknown, ...path: string[]): Record<string, string> {
  const entries = Object.entries(fieldsAt(value, ...path));
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
}

export function pick(fields: Fields, ...keys: string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => keys.includes(key)));
}

export function merge(base: Fields, over: Fields): Fields {
  const merged = Object.entries(over).map(([key, value]) => [
    key,
    isRecord(value) ? merge(fieldsAt(base, key), value) : value,
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** Fills in `$NAME` and `${NAME}`. */
export function expand(text: string, env: Environment): string {
  return text.replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => env[bare ?? braced] ?? whole);
}

/** Headers written as `Name: value`, between separators. */
export function parseHeaders(text: string | undefined, separator: RegExp): Record<string, string> {
  const headers = (text ?? "").split(separator).map((header) => /^\s*([\w-]+)\s*:\s*(.*?)\s*$/s.exec(header));
  return Object.fromEntries(headers.flatMap((match) => (match ? [[match[1], match[2]]] : [])));
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** Named after its text, so that processes with different settings never share a file. */
export function settingsFile(folder: string, name: string, text: string): { path: string; text: string } {
  return { path: join(folder, `${digest(text)}-${name}`), text };
}
