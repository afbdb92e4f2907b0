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
  if ((kind !== "read" && kind !== "search") || command !== undefined || paths.length === 0) return false;
  const files = await Promise.all(paths.map((path) => findFile(path, roots)));
  return files.every((file) => file !== undefined);
}
