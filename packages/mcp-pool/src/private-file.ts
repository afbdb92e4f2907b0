import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseExactJson } from "@hooman/core";

/** Undefined if the file is missing or damaged, which for a cache or a login both mean "start afresh". */
export function readPrivate(path: string): unknown {
  try {
    return parseExactJson(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** Replaces a file that only this user can read. A reader sees the old content or the new, never a part. */
export function writePrivate(path: string, value: unknown, { flush = false } = {}): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flush });
  renameSync(draft, path);
}
