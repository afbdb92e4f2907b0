import { isDeepStrictEqual } from "node:util";
import { type RequestOptions, RPC_CODE, type ServerView } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import type { ServerEntry } from "./entry.ts";
import { ServerError } from "./errors.ts";
import { folderOf, personalLoginFiles } from "./oauth/vault.ts";
import type { PoolEvents, PoolOptions } from "./options.ts";
import { PersonalServer } from "./personal/personal-server.ts";
import { SupervisedServer } from "./supervised-server.ts";
import { untilAborted } from "./until-aborted.ts";

/**
 * Holds one connection to each MCP server, and brings it back when it ends.
 *
 * @example
 * const pool = new McpPool({ servers: { files: { command: "mcp-files" } }, env: process.env, stateDirectory });
 * pool.start();
 * await pool.request("files", "tools/call", { name: "read", arguments: { path: "notes.md" } });
 * await pool.close();
 */
export class McpPool extends EventEmitter<PoolEvents> {
  readonly #options: PoolOptions;
  #servers = new Map<string, SupervisedServer | PersonalServer>();
  /** Servers that are still ending, by name. A successor waits for them. */
  readonly #ending = new Map<string, Promise<void>>();
  #state: "new" | "running" | "closed" = "new";

  /** Reads the last known tools from disk. Nothing runs until `start`. */
  constructor(options: PoolOptions) {
    super();
    this.#options = options;
    void this.configure(options.servers);
  }

  /** Spawns every local server before it returns. A failure is told through `state`, and retried. */
  start(): void {
    if (this.#state === "closed") return;
    this.#state = "running";
    for (const [name, server] of this.#servers) server.start(this.#ending.get(name));
  }

  /** Replaces the set of servers. Only what changed is restarted. Resolves when those removed have ended. */
  async configure(entries: PoolOptions["servers"]): Promise<void> {
    if (this.#state === "closed") return;
    const before = this.#servers;
    const changed = new Set<string>();
    this.#servers = new Map();
    for (const [index, [name, entry]] of Object.entries(entries).entries()) {
      if (!entry) continue;
      let server = before.get(name);
      if (!server || !isDeepStrictEqual(server.entry, structuredClone(entry))) {
        server = this.#create(name, structuredClone(entry));
        changed.add(name);
      }
      if (server.index !== index) changed.add(name);
      server.index = index;
      this.#servers.set(name, server);
    }
    for (const [name, server] of before) {
      if (this.#servers.get(name) === server) continue;
      this.#retire(server);
      changed.add(name);
    }
    if (this.#state === "running") this.start();
    for (const name of changed) this.emit("catalogue", name);
    await Promise.all(this.#ending.values());
  }

  list(): ServerView[] {
    return Array.from(this.#servers.values(), (server) => server.view());
  }

  /**
   * Sends a request and resolves with its result, unchanged. There is no time-out, and a request that may have
   * run is never sent again. It waits up to 15 s for a server that is starting. Rejects with a `ServerError`.
   */
  request(server: string, method: string, params?: unknown, options?: RequestOptions): Promise<unknown> {
    return (
      this.#servers.get(server)?.request(method, params, options) ??
      Promise.reject(new ServerError(RPC_CODE.unavailable, `Server "${server}" is not configured`))
    );
  }

  /** Dropped if the server is not connected. */
  notify(server: string, method: string, params?: unknown): void {
    this.#servers.get(server)?.notify(method, params);
  }

  /** Stops reading from a server, answers included, until the returned function is called. */
  pause(server: string): () => void {
    return this.#servers.get(server)?.pause() ?? (() => {});
  }

  /** The server of that name, if each user has a login of their own to it. */
  personal(
    name: string,
  ):
    | Pick<PersonalServer, "target" | "hasLogin" | "openLogins" | "listTools" | "logOut" | "refresh">
    | undefined {
    const server = this.#servers.get(name);
    return server instanceof PersonalServer ? server : undefined;
  }

  /** Ends all of a user's own logins, also to servers that are no longer configured. */
  async forget(user: string): Promise<void> {
    await Promise.all(Array.from(this.#servers.keys(), (name) => this.personal(name)?.logOut(user)));
    const { stateDirectory, personalLogins = personalLoginFiles(stateDirectory) } = this.#options;
    await personalLogins.clear(folderOf(user));
  }

  /** Resolves when each server that was never seen before has listed its tools or failed, or `signal` aborts. */
  async whenListed(signal: AbortSignal = new AbortController().signal): Promise<void> {
    await untilAborted(Promise.all(Array.from(this.#servers.values(), ({ listed }) => listed)), signal);
  }

  /** Fails the open requests, and resolves when every child and all that it started is gone. */
  async close(): Promise<void> {
    if (this.#state !== "closed") for (const server of this.#servers.values()) this.#retire(server);
    this.#state = "closed";
    await Promise.all(this.#ending.values());
  }

  #create(name: string, entry: ServerEntry): SupervisedServer | PersonalServer {
    return "url" in entry && entry.oauth?.per === "user"
      ? new PersonalServer(name, entry, this.#options, this)
      : new SupervisedServer(name, entry, this.#options, this);
  }

  #retire(server: SupervisedServer | PersonalServer): void {
    const ending = Promise.all([this.#ending.get(server.name), server.stop()]).then(() => {
      if (this.#ending.get(server.name) === ending) this.#ending.delete(server.name);
    });
    this.#ending.set(server.name, ending);
  }
}
