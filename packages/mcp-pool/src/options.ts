import type { ServerEvents, ServerView } from "@hooman/core";
import type { ServerEntry } from "./entry.ts";
import type { LoginVault } from "./oauth/vault.ts";

export const CLIENT_INFO = { name: "hooman", version: "0" };

export interface PoolOptions {
  /** A name without an entry is no server, but counts in the `index` of those after it. */
  servers: Readonly<Record<string, ServerEntry | undefined>>;
  /** The environment that children take their base from, and that names any HTTP proxy. */
  env: Readonly<Record<string, string | undefined>>;
  /** A private directory for tool lists and logins. */
  stateDirectory: string;
  /** Where users' own logins are kept, if not in `stateDirectory`. */
  personalLogins?: LoginVault;
  /** Where children are recorded for `endLeftovers` of `@hooman/subprocess`. */
  owner?: string;
  /** Told to each server, beside `elicitation`, which the pool always declares. */
  clientCapabilities?: object;
  clientInfo?: { name: string; version: string };
  /** Answers a server's own request, also during the handshake. `undefined` means "method not found". */
  onRequest?(server: string, method: string, params: unknown): Promise<unknown> | undefined;
  /** How often a server is checked for life. 30 s unless given. */
  heartbeatMs?: number;
  /** How long a user's own connection stays open with no request. Five minutes unless given. */
  personalIdleMs?: number;
}

export interface PoolEvents extends ServerEvents {
  /** `state` or `detail` changed. */
  state: [view: ServerView];
  stderr: [server: string, line: string];
  /** Something went wrong that the connection survived. */
  problem: [server: string, message: string];
}
