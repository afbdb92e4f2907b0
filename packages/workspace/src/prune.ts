import { lstatSync, type Stats } from "node:fs";
import { opendir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "@hooman/core";

/** Removes the entries of `folder` that were last changed before `cutOff`, except the paths in `keep`. */
export async function pruneFolder(folder: string, cutOff: number, keep: ReadonlySet<string>): Promise<void> {
  // An agent can put a link in its workspace, and what that leads to is not ours to delete.
  if (!statsOf(folder)?.isDirectory()) return;
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (!keep.has(path) && isOlder(path, cutOff)) await rm(path, { recursive: true, force: true });
  }
}

/** The folders directly inside `parent`, which need not exist. Links are left out. */
export async function* subfolders(parent: string, signal: AbortSignal): AsyncGenerator<string> {
  const entries = await opendir(parent).catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return [];
    throw error;
  });
  for await (const entry of entries) {
    if (signal.aborted) return;
    if (entry.isDirectory()) yield join(parent, entry.name);
  }
}

export function isOlder(path: string, cutOff: number): boolean {
  return (statsOf(path)?.mtimeMs ?? cutOff) < cutOff;
}

/** Synchronous, because most paths do not exist, and a rejected promise for each would be most of the work. */
function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}
