import type { Readable, Writable } from "node:stream";
import type { OwnTool, ToolTarget } from "@hooman/core";
import type { OwnResource, Policy } from "./policy.ts";
import type { Servers } from "./servers.ts";

export interface ToolProxyOptions extends Policy {
  readonly servers: Servers;
  /**
   * How a server's tools are named: `{tool}`, with `{server}` (the key's slug), `{key}` or `{index}`.
   * The default is `{server}__{tool}`. A name that is too long, illegal or taken gets a stable suffix.
   */
  readonly toolNames?: string;
  readonly ownTools?: readonly OwnTool[];
  readonly ownResources?: readonly OwnResource[];
  /** The key of a server that is itself a proxy. Its names and instructions pass through as they are. */
  readonly nested?: string;
  /** How the proxy introduces itself. */
  readonly serverInfo?: { readonly name: string; readonly version: string };
  /** How often a waiting client gets a sign of life. The default is 10 seconds. */
  readonly heartbeatMs?: number;
}

export interface EntryOptions {
  /**
   * Patterns such as `jira__get_*`, by a server's key or slug whatever `toolNames` shows, or the bare
   * name of an own tool. All other tools but `ask_user` are hidden and blocked.
   */
  readonly tools?: readonly string[];
  /** Hides and blocks more. It is asked once for each tool, and again when the catalogue changes. */
  hides?(target: ToolTarget): boolean;
  /** Takes the place of the proxy's `decide`, `admit` and `ask` for this caller. */
  readonly policy?: Policy;
  /** Lists `find_tools` and `call_tool` in the place of the tools that are seldom needed, or too many. */
  readonly search?: boolean;
  /** With this, a large result is saved there, and the caller gets an excerpt and the tool `read_result`. */
  readonly results?: ResultFiles;
}

/** Where one caller's large results are kept. */
export interface ResultFiles {
  /** Resolves to the path of a new file. */
  save(text: string, extension: "txt" | "json"): Promise<string>;
  /** Undefined if `path` is not one that `save` gave, or its file is gone. */
  read(path: string): Promise<string | undefined>;
}

/** One caller's way in. Give its client `url` and the header `Authorization: Bearer <token>`. */
export interface ProxyEntry {
  readonly url: string;
  readonly token: string;
  /** Whether any client has connected with the token. */
  readonly used: boolean;
  /** Revokes the token and cancels its open calls. */
  close(): void;
}

/** A client's two pipes, such as `process.stdin` and `process.stdout`. */
export interface Pipes {
  readonly input: Readable;
  readonly output: Writable;
}

export interface ToolProxyEvents {
  /** A server lists something that cannot be served, or failed to list. `message` reads after its name. */
  problem: [server: string, message: string];
}
