import { isDeepStrictEqual } from "node:util";
import { type RequestOptions, RPC_CODE, type ServerView, type Tool } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import type { RemoteEntry } from "../entry.ts";
import { ServerError } from "../errors.ts";
import { LoginStore, loginAdvice } from "../oauth/login-store.ts";
import type { PoolEvents, PoolOptions } from "../options.ts";
import { SupervisedServer } from "../supervised-server.ts";
import { ToolCache } from "../tools/tool-cache.ts";
import { untilAborted } from "../until-aborted.ts";
import { personalDirectories, personalDirectory } from "./directories.ts";

const IDLE_MS = 5 * 60_000;
/** What it really offers shows only to someone who has logged in. */
const CAPABILITIES = { tools: {}, resources: {}, prompts: {}, completions: {} };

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
  readonly listed = Promise.resolve();
  index = 0;
  readonly #options: PoolOptions;
  readonly #events: EventEmitter<PoolEvents>;
  /** Both are by the user's directory. */
  readonly #open = new Map<string, OpenConnection>();
  readonly #lists = new Map<string, readonly Tool[]>();
  readonly #closing = new Set<Promise<unknown>>();
  #tools: readonly Tool[] = [];
  #state: "starting" | "connected" | "down" = "starting";

  constructor(name: string, entry: RemoteEntry, options: PoolOptions, events: EventEmitter<PoolEvents>) {
    this.name = name;
    this.entry = entry;
    this.#options = options;
    this.#events = events;
    for (const directory of personalDirectories(options.stateDirectory))
      this.#lists.set(directory, new ToolCache(directory, name, entry).tools);
    this.#mergeLists();
  }

  view(): ServerView {
    const { name, index, entry } = this;
    const instructions = `Each person uses their own login. Someone who has none must ${loginAdvice(name, entry)}.`;
    return { name, index, state: this.#state, capabilities: CAPABILITIES, instructions, tools: this.#tools };
  }

  /** It connects to nothing until someone makes a request. */
  start(predecessor?: Promise<void>): void {
    void Promise.resolve(predecessor).then(() => {
      if (this.#state !== "starting") return;
      this.#state = "connected";
      this.#events.emit("state", this.view());
      this.#events.emit("connected", this.view());
    });
  }

  async stop(): Promise<void> {
    const wasConnected = this.#state === "connected";
    this.#state = "down";
    for (const directory of this.#open.keys()) this.#close(directory);
    await Promise.all(this.#closing);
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

  hasLogin(user: string): boolean {
    return this.#loginsIn(this.#directoryOf(user)).read() !== undefined;
  }

  /** Connects as the user, and resolves once their tools are known or the attempt has failed. */
  async listTools(user: string, signal: AbortSignal): Promise<void> {
    await this.#use(user, (server) => untilAborted(server.listed, signal));
  }

  /** Closes the user's connection, and forgets their tokens and their tools. */
  async logOut(user: string): Promise<void> {
    const directory = this.#directoryOf(user);
    const logins = this.#loginsIn(directory);
    if (logins.read()) await logins.exclusively(() => logins.erase());
    this.#close(directory);
    await Promise.all(this.#closing);
    new ToolCache(directory, this.name, this.entry).erase();
    this.#setList(directory, []);
  }

  async #use<T>(user: string | undefined, work: (server: SupervisedServer) => Promise<T>): Promise<T> {
    const directory = user === undefined ? undefined : this.#directoryOf(user);
    const login = directory && this.#loginsIn(directory).read();
    if (!directory || !login || this.#state === "down") {
      const why = `needs the caller's own login: ${loginAdvice(this.name, this.entry)}`;
      throw new ServerError(
        RPC_CODE.unavailable,
        `Server "${this.name}" ${this.#state === "down" ? "was stopped" : why}`,
      );
    }
    if (this.#open.get(directory)?.loggedInAt !== login.loggedInAt) this.#close(directory);
    const connection = this.#open.get(directory) ?? this.#connect(directory, login.loggedInAt);
    connection.requests++;
    clearTimeout(connection.idle);
    try {
      return await work(connection.server);
    } finally {
      if (--connection.requests === 0 && this.#open.get(directory) === connection)
        connection.idle = setTimeout(() => this.#close(directory), this.#options.personalIdleMs ?? IDLE_MS);
    }
  }

  #connect(stateDirectory: string, loggedInAt: number): OpenConnection {
    const events = new EventEmitter<PoolEvents>();
    const options = { ...this.#options, stateDirectory, clientCapabilities: {}, onRequest: undefined };
    const server = new SupervisedServer(this.name, this.entry, options, events);
    events.on("catalogue", () => this.#setList(stateDirectory, server.view().tools));
    events.on("problem", (...args) => this.#events.emit("problem", ...args));
    server.start();
    const connection = { server, loggedInAt, requests: 0 };
    this.#open.set(stateDirectory, connection);
    return connection;
  }

  #close(directory: string): void {
    const connection = this.#open.get(directory);
    if (!connection) return;
    this.#open.delete(directory);
    clearTimeout(connection.idle);
    const closed: Promise<unknown> = connection.server.stop().then(() => this.#closing.delete(closed));
    this.#closing.add(closed);
  }

  #setList(directory: string, tools: readonly Tool[]): void {
    // The latest list comes last, so that its definitions win.
    this.#lists.delete(directory);
    if (tools.length > 0) this.#lists.set(directory, tools);
    if (this.#mergeLists()) this.#events.emit("catalogue", this.name);
  }

  /** Returns whether the tools changed. */
  #mergeLists(): boolean {
    const byName = new Map([...this.#lists.values()].flat().map((tool) => [tool.name, tool]));
    const tools = [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    if (isDeepStrictEqual(tools, this.#tools)) return false;
    this.#tools = tools;
    return true;
  }

  #directoryOf(user: string): string {
    return personalDirectory(this.#options.stateDirectory, user);
  }

  #loginsIn(stateDirectory: string): LoginStore {
    return new LoginStore({ name: this.name, entry: this.entry, stateDirectory });
  }
}
