import { readdir, readFile } from "node:fs/promises";
import { hasCode } from "@hooman/core";
import { type Fields, fieldsAt } from "./own-files.ts";

/** The paths below `folder`, relative to it, that end in `suffix`. */
export async function findFiles(folder: string, suffix: string): Promise<string[]> {
  const paths = await readdir(folder, { recursive: true }).catch((error) => {
    if (hasCode(error, "ENOENT")) return [];
    throw error;
  });
  return paths.filter((path) => path.endsWith(suffix));
}

/** The records of a file of JSON lines. `reviver` may change any value in them. */
export async function readRecords(
  path: string,
  reviver?: (key: string, value: unknown) => unknown,
): Promise<Fields[]> {
  return (await readFile(path, "utf8")).split("\n").flatMap((line) => {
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
