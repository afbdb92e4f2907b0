import { printable } from "@hooman/control/printable";
import type { StandaloneOptions } from "@hooman/daemon/agent";
import { loadOptions } from "../home.ts";
import { thisProgram } from "../program.ts";

/** This process's pipes and signals, for a command that serves another program. Only JSON-RPC goes to stdout. */
export function onStdio(argv: object, hintAtTerminal: string): StandaloneOptions {
  if (process.stdin.isTTY) console.error(hintAtTerminal);
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  return {
    load: loadOptions(argv),
    program: thisProgram(),
    input: process.stdin,
    output: process.stdout,
    signal: stopping.signal,
    warn: (message) => console.error(printable(message)),
  };
}
