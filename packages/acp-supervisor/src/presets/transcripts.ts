import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "@hooman/core";
import { type Fields, fieldsAt } from "./own-files.ts";

/** An id may have been chosen in a sandbox, and goes into a path or a command. */
export function isSessionId(id: string): boolean {
  return /^\w[\w-]{15,}$/.test(id);
}

/** The paths below `folder` that end in `suffix`. */
export async function findFiles(folder: string, suffix: string): Promise<string[]> {
  const paths = await readdir(folder, { recursive: true }).catch((error) => {
    if (hasCode(error, "ENOENT")) return [];
    throw error;
  });
  return paths.filter((path) => path.endsWith(suffix)).map((path) => join(folder, path));
}

/** The records of a file of JSON lines. `reviver` may change any value in them. */
export async function readRecords(
  path: string,
  reviver?: (key: string, value: unknown) => unknown,
): Promise<Fields[]> {
  return parseRecords(await readFile(path, "utf8"), reviver);
}

export function parseRecords(text: string, reviver?: (key: string, value: unknown) => unknown): Fields[] {
  return text.split("\n").flatMap((line) => {
    try {
      return [fieldsAt(JSON.parse(line, reviver))];
    } catch {
      return []; // The last line is empty, or was cut short by a crash.
    }
  });
}

export function toLines(records: readonly Fields[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** The folder in which Claude Code and Qwen Code keep a directory's sessions. */
export function projectFolder(cwd: string): string {
  return cwd.replace(/[^a-zA-Z0-9]/g, "-");
}
