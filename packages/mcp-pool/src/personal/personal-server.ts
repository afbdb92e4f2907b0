import { isDeepStrictEqual } from "node:util";
import { messageOf, type RequestOptions, RPC_CODE, type ServerView, type Tool } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import type { RemoteEntry } from "../entry.ts";
import { ServerError } from "../errors.ts";
import { LoginStore, type LoginTarget, loginAdvice, namesOf, type OpenLogin } from "../oauth/login-store.ts";
import { folderOf, type LoginVault, personalLoginFiles } from "../oauth/vault.ts";
import type { PoolEvents, PoolOptions } from "../options.ts";
import { SupervisedServer } from "../supervised-server.ts";
import { ToolCache } from "../tools/tool-cache.ts";
import { untilAborted } from "../until-aborted.ts";

const IDLE_MS = 5 * 60_000;
/** What it really offers shows only to someone who has logged in. */
const CAPABILITIES = { tools: {}, resources: {}, prompts: {}, completions: {} };

interface ToolList {
  readonly tools: readonly Tool[];
  readonly listedAt: number;
}

interface OpenConnection {
  readonly server: SupervisedServer;
  /** Tells its login from a later one, which may be to another account. */
  readonly loggedInAt: number;
  requests: number;
  idle?: NodeJS.Timeout;
}

/**
 * A remote server to which each user has a login and a connection of their own. Nothing that one connection
 * says reaches another's user, except that the tools are those of all of them together.
 */
export class PersonalServer {
  readonly name: string;
  readonly entry: RemoteEntry;
  readonly listed: Promise<void>;
  /** What a login to it needs, beside the `user`. */
  readonly target: LoginTarget;
  index = 0;
  readonly #options: PoolOptions;
  readonly #events: EventEmitter<PoolEvents>;
  readonly #vault: LoginVault;
  /** By user. */
  readonly #open = new Map<string, OpenConnection>();
  readonly #closing = new Set<Promise<unknown>>();
  /** By the user's folder, as the vault had them last. */
  #lists = new Map<string, readonly Tool[]>();
  #updating: Promise<void> = Promise.resolve();
  #tools: readonly Tool[] = [];
  #state: "starting" | "connected" | "down" = "starting";

  constructor(name: string, entry: RemoteEntry, options: PoolOptions, events: EventEmitter<PoolEvents>) {
    const { stateDirectory, personalLogins = personalLoginFiles(stateDirectory) } = options;
    this.name = name;
    this.entry = entry;
    this.target = { name, entry, stateDirectory, personalLogins };
    this.#options = options;
    this.#events = events;
    this.#vault = personalLogins;
    this.listed = this.#updateLists();
  }

  view(): ServerView {
    const { name, index, entry } = this;
    const instructions = `Each person uses their own login. Someone who has none must ${loginAdvice(name, entry)}.`;
    return { name, index, state: this.#state, capabilities: CAPABILITIES, instructions, tools: this.#tools };
  }

  /** It connects to nothing until someone makes a request. */
  start(predecessor?: Promise<void>): void {
    void Promise.all([predecessor, this.listed]).then(() => {
      if (this.#state !== "starting") return;
      this.#state = "connected";
      this.#events.emit("state", this.view());
      this.#events.emit("connected", this.view());
    });
  }

  async stop(): Promise<void> {
    const wasConnected = this.#state === "connected";
    this.#state = "down";
    for (const user of this.#open.keys()) this.#close(user);
    await Promise.all([...this.#closing, this.#updating]);
    if (wasConnected) this.#events.emit("disconnected", this.name);
  }

  request(method: string, params: unknown, options?: RequestOptions): Promise<unknown> {
    return this.#use(options?.login, (server) => server.request(method, params, options));
  }

  /** A notification or a pause is for no one user's connection. */
  notify(): void {}

  pause(): () => void {
    return () => {};
  }

  async hasLogin(user: string): Promise<boolean> {
    return (await this.#loginOf(user).read()) !== undefined;
  }

  /** Everyone's logins that have begun, and can still be finished. */
  async openLogins(): Promise<OpenLogin[]> {
    const all = await this.#vault.readAll(namesOf(this.target).open);
    return all.map(([, open]) => open as OpenLogin).filter(({ expiresAt }) => expiresAt > Date.now());
  }

  /** Connects as the user, and resolves once their tools are known or the attempt has failed. */
  async listTools(user: string, signal: AbortSignal): Promise<void> {
    await this.#use(user, (server) => untilAborted(server.listed, signal));
    await this.#updating;
  }

  /** Closes the user's connection, and forgets their tokens, their tools and a login that they have begun. */
  async logOut(user: string): Promise<void> {
    // Ending the session at the server takes the token.
    this.#close(user);
    await Promise.all(this.#closing);
    const store = this.#loginOf(user);
    const isKnown = this.#lists.has(folderOf(user)) || (await store.readOpen()) || (await store.read());
    if (isKnown) await store.erase();
    await this.refresh();
  }

  /** Follows the logins and logouts of other processes that share the vault. */
  async refresh(): Promise<void> {
    for (const user of this.#open.keys()) if (!(await this.hasLogin(user))) this.#close(user);
    await Promise.all([...this.#closing, this.#updateLists()]);
  }

  async #use<T>(user: string | undefined, work: (server: SupervisedServer) => Promise<T>): Promise<T> {
    const login = user === undefined ? undefined : await this.#loginOf(user).read();
    if (user === undefined || !login || this.#state === "down") {
      const why = `needs the caller's own login: ${loginAdvice(this.name, this.entry)}`;
      throw new ServerError(
        RPC_CODE.unavailable,
        `Server "${this.name}" ${this.#state === "down" ? "was stopped" : why}`,
      );
    }
    if (this.#open.get(user)?.loggedInAt !== login.loggedInAt) this.#close(user);
    const connection = this.#open.get(user) ?? this.#connect(user, login.loggedInAt);
    connection.requests++;
    clearTimeout(connection.idle);
    try {
      return await work(connection.server);
    } finally {
      if (--connection.requests === 0 && this.#open.get(user) === connection)
        connection.idle = setTimeout(() => this.#close(user), this.#options.personalIdleMs ?? IDLE_MS);
    }
  }

  #connect(user: string, loggedInAt: number): OpenConnection {
    const events = new EventEmitter<PoolEvents>();
    const options = { ...this.#options, user, clientCapabilities: {}, onRequest: undefined };
    const cache = new ToolCache(options.stateDirectory, this.name, { ...this.entry, transient: true });
    cache.update(this.#lists.get(folderOf(user)) ?? [], undefined);
    const server = new SupervisedServer(this.name, this.entry, options, events, cache);
    events.on("catalogue", () => void this.#updateLists(() => this.#saveList(user, cache.tools)));
    events.on("problem", (...args) => this.#events.emit("problem", ...args));
    server.start();
    const connection = { server, loggedInAt, requests: 0 };
    this.#open.set(user, connection);
    return connection;
  }

  #close(user: string): void {
    const connection = this.#open.get(user);
    if (!connection) return;
    this.#open.delete(user);
    clearTimeout(connection.idle);
    const closed: Promise<unknown> = connection.server.stop().then(() => this.#closing.delete(closed));
    this.#closing.add(closed);
  }

  /** Under the lock, so that a list does not outlast its login. */
  #saveList(user: string, tools: readonly Tool[]): Promise<void> {
    const list: ToolList = { tools, listedAt: Date.now() };
    return this.#loginOf(user).exclusively(async () => {
      if (await this.hasLogin(user))
        await this.#vault.write(folderOf(user), namesOf(this.target).tools, list);
    });
  }

  /** Makes a change to the vault's tool lists, if one is given, and reads them again. It never rejects. */
  #updateLists(change?: () => Promise<void>): Promise<void> {
    this.#updating = this.#updating
      .then(change)
      .then(() => this.#readLists())
      .catch((error: unknown) => {
        this.#events.emit("problem", this.name, `has tool lists that could not be kept: ${messageOf(error)}`);
      });
    return this.#updating;
  }

  async #readLists(): Promise<void> {
    const lists = (await this.#vault.readAll(namesOf(this.target).tools)) as [string, ToolList][];
    // The latest list comes last, so that its definitions win.
    lists.sort(([, a], [, b]) => a.listedAt - b.listedAt);
    this.#lists = new Map(lists.map(([folder, { tools }]) => [folder, tools]));
    const byName = new Map([...this.#lists.values()].flat().map((tool) => [tool.name, tool]));
    const tools = [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    if (isDeepStrictEqual(tools, this.#tools)) return;
    this.#tools = tools;
    this.#events.emit("catalogue", this.name);
  }

  #loginOf(user: string): LoginStore {
    return new LoginStore({ ...this.target, user });
  }
}
