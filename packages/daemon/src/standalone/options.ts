import type { Readable, Writable } from "node:stream";
import type { LoadOptions } from "@hooman/config";
import type { Program } from "../program/locate.ts";

/** For the two ways in which Hooman serves another program on stdio, with or without a daemon. */
export interface StandaloneOptions {
  /** How to load the configuration. Only the variables that are really needed have to be set. */
  readonly load: LoadOptions;
  readonly program: Program;
  readonly input: Readable;
  readonly output: Writable;
  /** Ends the serving, as the end of `input` does. */
  readonly signal: AbortSignal;
  /** Gets masked text that may come from a server. */
  warn(message: string): void;
}
