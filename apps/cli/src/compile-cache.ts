import { statSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { join } from "node:path";

const WRITABLE_BY_OTHERS = 0o022;

/**
 * Has Node keep the compiled form of what this process loads, for the next one. Whoever can change that can run
 * code as this user, so it goes in the home's `state`, which is private and which no sandbox sees.
 * Without such a folder, the process compiles everything afresh.
 */
export function keepCompiledCode(state: string): void {
  if (isPrivateFolder(state)) enableCompileCache(join(state, "compile-cache"));
}

function isPrivateFolder(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isDirectory() && stats.uid === process.geteuid?.() && !(stats.mode & WRITABLE_BY_OTHERS);
  } catch {
    // A command that needs the home says what is wrong with it.
    return false;
  }
}
