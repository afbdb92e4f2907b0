import { statSync } from "node:fs";
import { enableCompileCache, getCompileCacheDir } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";

/** Has Node keep the compiled form of what this process loads, for the next one. */
export function keepCompiledCode(): void {
  // One run under sudo would leave files that the install's owner cannot remove.
  if (statSync(import.meta.dirname).uid !== process.geteuid?.()) return;
  // Beside the code, so that only those who could change that can change it. A read-only install goes without.
  enableCompileCache(join(import.meta.dirname, "../dist/compile-cache"));
}

/**
 * Node keeps what is compiled on loading, and V8 would leave every function until its first call.
 * This helps where `import()` compiles before it returns, as in Node 24.18 and 26, and does nothing in 22.
 */
export function compiledWhole<Module>(load: () => Promise<Module>): Promise<Module> {
  if (getCompileCacheDir() === undefined) return load();
  setFlagsFromString("--no-lazy");
  const loading = load();
  setFlagsFromString("--lazy");
  return loading;
}
