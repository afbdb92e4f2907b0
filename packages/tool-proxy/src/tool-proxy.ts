import { isRecord, type ToolTarget, toRpcError } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { Catalogue, LEAN_TOOLS } from "./catalogue/catalogue.ts";
import { checkTemplate, DEFAULT_TOOL_NAMES } from "./catalogue/names.ts";
import { type Scope, scopeOf } from "./catalogue/scope.ts";
import { type Tool, usableTools } from "./catalogue/tool-shape.ts";
import { Entry } from "./clients/entry.ts";
import { HttpEndpoint } from "./clients/http-endpoint.ts";
import type { Session, SessionHost } from "./clients/session.ts";
import { servePipes } from "./clients/stdio-endpoint.ts";
import { type MethodParts, serve } from "./methods/dispatch.ts";
import { LIST_KINDS, Listeners, type ListKind } from "./methods/listeners.ts";
import { Upstream } from "./methods/upstream.ts";
import type { EntryOptions, Pipes, ProxyEntry, ToolProxyEvents, ToolProxyOptions } from "./options.ts";
import { Directory, offers } from "./resources/directory.ts";
import { ResourceMethods } from "./resources/resource-methods.ts";
import { ServerLists } from "./resources/server-lists.ts";
import { Subscriptions } from "./resources/subscriptions.ts";
import type { ServerView } from "./servers.ts";

/**
 * Many MCP servers as one. Each caller gets a token of its own, and every call that it makes is
 * decided by the host before a server sees it.
 *
 * @example
 * const proxy = new ToolProxy({ servers: pool, decide: () => ({ allowed: true }) });
 * await proxy.listen(0);
 * const { url, token } = proxy.open("ana", { tools: ["files__read_*"] });
 */
export class ToolProxy extends EventEmitter<ToolProxyEvents> {
  readonly #options: ToolProxyOptions;
  readonly #parts: MethodParts;
  readonly #lists: ServerLists;
  readonly #host: SessionHost;
  readonly #entries = new Map<string, Entry>();
  /** Entries of one route share a scope, and with it the serialised list. */
  readonly #scopes = new Map<string | undefined, Scope>();
  readonly #checkedTools = new WeakMap<ServerView["tools"], Tool[]>();
  /** Lists that have changed since clients were last told, with the servers that changed them. */
  readonly #changes = new Map<ListKind, Set<string>>();
  #toolNames = DEFAULT_TOOL_NAMES;
  #current: Catalogue | undefined;
  #endpoint: HttpEndpoint | undefined;
  #url: string | undefined;

  constructor(options: ToolProxyOptions) {
    super();
    const { servers, ownResources = [], serverInfo = { name: "hooman", version: "0.0.0" } } = options;
    this.#options = options;
    this.configure(options);
    this.#lists = new ServerLists(servers, (server, problem) => this.emit("problem", server, problem));
    const upstream = new Upstream(servers);
    const subscriptions = new Subscriptions(servers);
    const directory = new Directory(servers, this.#lists, (server) => this.#templateOf(server));
    const resourceMethods = new ResourceMethods({ directory, subscriptions, upstream, ownResources });
    this.#parts = {
      serverInfo,
      hasOwnResources: ownResources.length > 0,
      upstream,
      resourceMethods,
      subscriptions,
      listeners: new Listeners(resourceMethods),
      viewOf: ({ scope }) => this.#catalogue.view(scope),
    };
    this.#host = {
      heartbeatMs: options.heartbeatMs ?? 10_000,
      serve: (incoming, session) => void serve(incoming, session, this.#parts),
    };
    servers.on("catalogue", this.#onCatalogue);
    servers.on("connected", this.#onConnected);
    servers.on("notification", this.#onNotification);
  }

  /** Starts the HTTP endpoint on 127.0.0.1. Port 0 takes a free one. */
  async listen(port: number): Promise<void> {
    const endpoint = new HttpEndpoint((token) => this.#entries.get(token), this.#host.heartbeatMs);
    this.#url = await endpoint.listen(port);
    this.#endpoint = endpoint;
  }

  /** Lets `caller` in over HTTP, until the entry is closed. */
  open(caller: string, options: EntryOptions = {}): ProxyEntry {
    if (this.#url === undefined)
      throw new Error("The tool proxy is not listening. Await listen() before open().");
    const entry = this.#enter(caller, options);
    return {
      url: this.#url,
      token: entry.token,
      get used(): boolean {
        return entry.used;
      },
      close: () => this.#leave(entry),
    };
  }

  /** Serves `caller` over MCP's stdio transport. Resolves when the input has ended or the proxy closes. */
  async serve(caller: string, pipes: Pipes, options: EntryOptions = {}): Promise<void> {
    const entry = this.#enter(caller, options);
    await servePipes(entry.session(), pipes, () => this.#leave(entry));
  }

  /** What a listed name stands for. */
  resolve(listedName: string): ToolTarget | undefined {
    return this.#catalogue.resolve(listedName);
  }

  /** Whether this is `find_tools`, `call_tool` or `read_result`, which do nothing that `decide` has not allowed. */
  isLeanTool(listedName: string): boolean {
    return LEAN_TOOLS.includes(listedName) && this.resolve(listedName) === undefined;
  }

  /** The instructions of the servers that these route patterns show, with how their tools are named here. */
  instructions(tools?: readonly string[]): string {
    return this.#catalogue.view(this.#scope(tools)).instructions;
  }

  /** Renames the tools, asks every entry's `hides` again, and tells the clients. */
  configure({ toolNames = DEFAULT_TOOL_NAMES }: Pick<ToolProxyOptions, "toolNames">): void {
    checkTemplate(toolNames);
    this.#toolNames = toolNames;
    this.#onCatalogue("");
  }

  /** Cancels every open call and stops listening. The servers stay as they are. */
  async close(): Promise<void> {
    const { servers } = this.#options;
    servers.off("catalogue", this.#onCatalogue);
    servers.off("connected", this.#onConnected);
    servers.off("notification", this.#onNotification);
    for (const entry of this.#entries.values()) this.#leave(entry);
    const endpoint = this.#endpoint;
    this.#endpoint = this.#url = undefined;
    await endpoint?.close();
  }

  #enter(name: string, { tools, hides, search, results, policy = this.#options }: EntryOptions): Entry {
    const scope =
      hides || search || results ? { ...scopeOf(tools, hides), search, results } : this.#scope(tools);
    const entry = new Entry({ name, scope, policy }, this.#host);
    this.#entries.set(entry.token, entry);
    return entry;
  }

  #leave(entry: Entry): void {
    this.#entries.delete(entry.token);
    entry.close();
  }

  #scope(patterns: readonly string[] | undefined): Scope {
    const key = patterns && JSON.stringify(patterns);
    const scope = this.#scopes.get(key) ?? scopeOf(patterns);
    this.#scopes.set(key, scope);
    return scope;
  }

  #templateOf(server: string): string {
    return server === this.#options.nested ? "{tool}" : this.#toolNames;
  }

  /** Built when it is needed, so that fifty servers that start together cost one build. */
  get #catalogue(): Catalogue {
    const { servers, ownTools = [], nested } = this.#options;
    this.#current ??= new Catalogue(
      ownTools,
      servers.list().map((server) => {
        const report = (problem: string): void => void this.emit("problem", server.name, problem);
        const tools = this.#checkedTools.get(server.tools) ?? usableTools(server.tools, report);
        this.#checkedTools.set(server.tools, tools);
        return { server, tools, template: this.#templateOf(server.name), nested: server.name === nested };
      }),
    );
    return this.#current;
  }

  readonly #onCatalogue = (server: string): void => {
    this.#current = undefined;
    this.#changed("tools", server);
  };

  readonly #onConnected = (server: ServerView): void => {
    for (const kind of ["prompts", "resources"] as const)
      if (offers(server, kind)) this.#changed(kind, server.name);
    this.#parts.subscriptions.renew(server.name).catch((cause: unknown) => {
      this.emit("problem", server.name, `did not renew a subscription: ${toRpcError(cause).message}`);
    });
  };

  readonly #onNotification = (server: string, method: string, params: unknown): void => {
    if (method === "notifications/prompts/list_changed") this.#changed("prompts", server);
    else if (method === "notifications/resources/list_changed") this.#changed("resources", server);
    else if (!isRecord(params)) return;
    else if (method === "notifications/message") this.#parts.upstream.log(server, params);
    else if (method === "notifications/resources/updated") this.#parts.subscriptions.deliver(server, params);
  };

  #changed(kind: ListKind, server: string): void {
    if (kind !== "tools") this.#lists.forget(server);
    if (this.#entries.size === 0) return;
    if (this.#changes.size === 0) setImmediate(() => this.#announce());
    this.#changes.set(kind, (this.#changes.get(kind) ?? new Set()).add(server));
  }

  #announce(): void {
    for (const kind of LIST_KINDS) {
      const servers = [...(this.#changes.get(kind) ?? [])];
      const sessions = new Set<Session>();
      for (const { caller, sessions: own } of this.#entries.values()) {
        const concerns = (server: string): boolean =>
          kind === "tools" || (caller.policy.admit !== undefined && caller.scope.covers(server));
        if (servers.some(concerns)) for (const session of own.values()) sessions.add(session);
      }
      this.#parts.listeners.announce(kind, sessions);
    }
    this.#changes.clear();
  }
}
