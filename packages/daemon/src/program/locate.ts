import { createRequire } from "node:module";
import { extname, join } from "node:path";

/** A program that takes the commands `channel NAME` and `acp [--echo]`, as the `hooman` command does. */
export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** What the daemon gives as its own version. */
  readonly version: string;
}

/** Runs `script` on this Node. One that is not built yet gets the other packages from their sources too. */
export function nodeProgram(script: string, version: string): Program {
  const conditions = extname(script) === ".ts" ? ["--conditions=@hooman/source"] : [];
  return { command: process.execPath, args: [...conditions, script], version };
}

/** This package's own script, so that a host needs no `hooman` command. */
export function defaultProgram(): Program {
  const { version } = createRequire(import.meta.url)("../../package.json");
  return nodeProgram(join(import.meta.dirname, `main${extname(import.meta.filename)}`), version);
}
