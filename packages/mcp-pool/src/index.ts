export type { RequestOptions, ServerState, ServerView, Tool } from "@hooman/core";
export type { EventEntry, LocalEntry, OAuthSettings, RemoteEntry, ServerEntry } from "./entry.ts";
export { ServerError } from "./errors.ts";
export type { LoginTarget, OpenLogin } from "./oauth/login-store.ts";
export { type LoginVault, personalLoginFiles } from "./oauth/vault.ts";
export type { PoolEvents, PoolOptions } from "./options.ts";
export { McpPool } from "./pool.ts";
