import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A file of type declarations, without comments, from the last package of a chain of dependencies. */
export function declarations(from: string, chain: string[], file: string): string {
  const entry = chain.reduce((parent, name) => createRequire(parent).resolve(name), from);
  return readFileSync(join(dirname(entry), file), "utf8").replace(/\/\*\*.*?\*\//gs, "");
}

/** The distinct first groups of a pattern's matches. */
export function namesIn(text: string, pattern: RegExp): string[] {
  return [...new Set(Array.from(text.matchAll(pattern), ([, name]) => name))];
}
