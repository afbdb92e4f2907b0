import { dirname } from "node:path";
import type { AgentAction } from "@hooman/core";
import { findFile } from "@hooman/files";

/**
 * Whether an action only reads files that really lie in one of `roots`. The files that people send are kept in the
 * conversation's directory, and an agent that works in another asks before it reads there.
 */
export async function readsOnlyWithin(
  { kind, paths, command }: AgentAction,
  roots: readonly string[],
): Promise<boolean> {
  if ((kind !== "read" && kind !== "search") || command !== undefined) return false;
  // opencode also names the folder of the file that it reads.
  const folders = kind === "read" ? paths.map((path) => dirname(path)) : [];
  const named = paths.filter((path) => !folders.includes(path));
  const files = await Promise.all(named.map((path) => findFile(path, roots)));
  return files.length > 0 && files.every((file) => file !== undefined);
}
