import type { Attachment } from "./event.ts";

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
}

export interface SandboxProgram extends Command {
  /** All that goes in, beside `HOME`, `PATH` and the locale and proxy variables, which the sandbox sets. */
  readonly env: Readonly<Record<string, string>>;
  readonly cwd?: string;
  /** Mounted read-only, as is the install of `command`: its outermost `node_modules`, or else the file. */
  readonly read?: readonly string[];
}

export interface ModelEndpoint {
  readonly url: string;
  readonly key?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A file for a sandbox's home, where `to` is relative to that. One that exists is kept unless `overwrite` is set. */
export type SandboxFile = { readonly to: string; readonly overwrite?: boolean } & (
  | { readonly from: string }
  | { readonly text: string }
);

/** Where an agent runs for someone who is not trusted with the host. Paths are the same inside and outside. */
export interface Sandbox {
  /** Sessions with the same id may share a process, and no others. */
  readonly id: string;
  /** Its private `HOME`. The sandbox can write there, so the host never reads or writes below it directly. */
  readonly home: string;
  /** What the built-in agent's file tools may reach. Of these four lists, the deepest entry above a path decides. */
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  /** The hosts that are listed for it. */
  readonly hosts?: readonly string[];
  /** The path by which its agent knows one of the host's. They differ only in a sandbox from another node. */
  seenInside?(path: string): string;
  seenOutside?(path: string): string;
  /** The command that runs `program` inside. Spawn it with the `env` that comes with it. */
  wrap(program: SandboxProgram): Command & { readonly env: Record<string, string> };
  /** A prefix for the built-in agent's shell. Add a program and its arguments, and spawn it with no environment. */
  shell(cwd: string): Command;
  /**
   * The address and stand-in key under which the inside reaches a model's API. The gateway swaps the stand-in
   * for the real key in `authorization`, `x-api-key`, `x-goog-api-key` and `api-key`, adds `headers`, and passes
   * on only the paths for inference and for listing models.
   */
  model(endpoint: ModelEndpoint): { readonly url: string; readonly key: string };
  /** The tool proxy's address from inside. */
  proxy(url: string): string;
  /** Puts files below `home`, without following any link that was made inside. */
  put(files: readonly SandboxFile[]): Promise<void>;
  /** Makes a message's files readable inside, and gives their paths there. */
  deliver(attachments: readonly Attachment[]): Promise<Attachment[]>;
}
