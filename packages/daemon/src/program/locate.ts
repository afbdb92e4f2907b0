import { createRequire } from "node:module";

/** A program that takes the commands `channel NAME` and `acp [--echo]`, as the `hooman` command does. */
export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** What the daemon gives as its own version. */
  readonly version: string;
}

/** Runs `script` on this Node, with the same choice between sources and builds. */
export function nodeProgram(script: string, version: string): Program {
  const conditions = process.execArgv.filter((flag) => flag.startsWith("--conditions="));
  return { command: process.execPath, args: [...conditions, script], version };
}

/** This package's own script, so that a host needs no `hooman` command. */
export function defaultProgram(): Program {
  const require = createRequire(import.meta.url);
  return nodeProgram(require.resolve("@hooman/daemon/program"), require("../../package.json").version);
}
