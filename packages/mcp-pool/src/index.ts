export type { RequestOptions, ServerState, ServerView, Tool } from "@hooman/core";
export type { LocalEntry, OAuthSettings, RemoteEntry, ServerEntry } from "./entry.ts";
export { ServerError } from "./errors.ts";
export type { PoolEvents, PoolOptions } from "./options.ts";
export { personalDirectory } from "./personal/directories.ts";
export { McpPool } from "./pool.ts";
