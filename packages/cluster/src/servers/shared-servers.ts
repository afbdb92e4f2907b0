import { METHOD } from "@hooman/channel-protocol";
import { type RequestOptions, RPC_CODE, RpcError } from "@hooman/core";
import type { McpPool, PoolEvents, ServerView } from "@hooman/mcp-pool";
import { EventEmitter } from "eventemitter3";
import type { Mail } from "../mail.ts";
import { type Calls, cancelled, notHere } from "./calls.ts";
import { ClusterServer } from "./cluster-server.ts";
import type { Bid, Place } from "./placement.ts";

/** Runs servers on this node, as a started `McpPool` does. It begins with none. */
export interface Runner<Entry> extends Pick<McpPool, "list" | "request" | "notify" | "pause" | "whenListed"> {
  /** Resolves once the servers that it no longer names have ended. */
  configure(entries: Readonly<Record<string, Entry>>): Promise<void>;
  on<Name extends keyof PoolEvents>(event: Name, listener: (...args: PoolEvents[Name]) => void): unknown;
}

/** What stands in for a pool on each node. */
export type SharedPool<Entry> = EventEmitter<PoolEvents> &
  Pick<
    SharedServers<Entry>,
    "start" | "configure" | "list" | "request" | "notify" | "pause" | "whenListed" | "close"
  >;

interface Links {
  readonly mail: Mail;
  readonly calls: Calls;
  /** Reads and updates which node runs each server. */
  updatePlacement(): void;
  mayHold(): boolean;
}

interface Offer {
  readonly bids: Bid[];
  readonly dropped: string[];
  accepted(places: ReadonlyMap<string, Place>): void;
}

/** Long enough for a failover. */
const MOVE_MS = 30_000;
const EVENTS: readonly string[] = [METHOD.event, METHOD.claudeEvent];

/**
 * The cluster's servers in the shape of one pool. A channel runs on one node, and calls from the others are
 * forwarded there. Its events are heard on that node alone, and its other notifications on all.
 */
export class SharedServers<Entry> extends EventEmitter<PoolEvents> {
  readonly runner: Runner<Entry>;
  readonly #programOf: (entry: Entry) => unknown;
  readonly #links: Links;
  readonly #changes = new EventEmitter<{ change: [] }>();
  #servers = new Map<string, ClusterServer<Entry>>();
  /** Those that left the configuration, and are to be given up once they have ended. */
  readonly #dropped = new Set<string>();
  #stopping = 0;
  #state: "new" | "running" | "closed" = "new";

  constructor(runner: Runner<Entry>, programOf: (entry: Entry) => unknown, links: Links) {
    super();
    this.runner = runner;
    this.#programOf = programOf;
    this.#links = links;
    const changed = (): void => {
      this.#show();
      links.updatePlacement();
    };
    runner.on("state", changed);
    runner.on("catalogue", changed);
    runner.on("connected", (view) => {
      this.#servers.get(view.name)?.connected(view);
      changed();
    });
    runner.on("disconnected", (server) => {
      Object.assign(this.#servers.get(server)?.own ?? {}, { connection: undefined, status: undefined });
      changed();
    });
    runner.on("notification", (server, method, params) => {
      const member = this.#servers.get(server);
      this.emit("notification", server, method, params);
      if (!member?.own || member.place.is !== "here" || EVENTS.includes(method)) return;
      if (method !== METHOD.status)
        return links.mail.send("others", "notification", { server, method, params });
      member.own.status = params;
      changed();
    });
    runner.on("stderr", (...args) => this.emit("stderr", ...args));
    runner.on("problem", (...args) => this.emit("problem", ...args));
  }

  start(): void {
    if (this.#state === "new") this.#state = "running";
    this.#links.updatePlacement();
  }

  async configure(entries: Readonly<Record<string, Entry>>): Promise<void> {
    const before = this.#servers;
    this.#servers = new Map();
    for (const [index, [name, entry]] of Object.entries(entries).entries()) {
      const fresh = new ClusterServer(name, entry, this.#programOf(entry));
      const known = before.get(name);
      // Another program under a known name may be a channel, so it waits to be placed.
      if (known) fresh.shown = known.shown;
      this.#servers.set(
        name,
        Object.assign(known?.program === fresh.program ? known : fresh, { entry, index }),
      );
    }
    const removed = [...before.keys()].filter((name) => !this.#servers.has(name));
    for (const name of removed) {
      if (before.get(name)?.shown.connection) this.emit("disconnected", name);
      this.emit("catalogue", name);
    }
    await this.#run();
    for (const name of removed) this.#dropped.add(name);
    this.#links.updatePlacement();
  }

  list(): ServerView[] {
    return Array.from(this.#servers.values(), ({ shown }) => shown.view);
  }

  /** As a pool's. It waits up to 30 s for a server that is moving. */
  async request(
    server: string,
    method: string,
    params?: unknown,
    options: RequestOptions = {},
  ): Promise<unknown> {
    const isPlaced = (): boolean =>
      !this.has(server) || !!this.#servers.get(server)?.own || this.holderOf(server) !== undefined;
    if (!isPlaced())
      await this.#until(isPlaced, [
        AbortSignal.timeout(MOVE_MS),
        ...(options.signal ? [options.signal] : []),
      ]);
    if (options.signal?.aborted) throw cancelled();
    if (!isPlaced()) throw new RpcError(RPC_CODE.unavailable, `No node runs the server "${server}" just now`);
    const holder = this.holderOf(server);
    if (holder === undefined) return this.runner.request(server, method, params, options);
    return this.#links.calls.make(holder, { server, method, params }, options);
  }

  notify(server: string, method: string, params?: unknown): void {
    const holder = this.holderOf(server);
    if (holder === undefined) this.runner.notify(server, method, params);
    // What became of an event concerns only the process that sent it.
    else if (method !== METHOD.ack && method !== METHOD.reject)
      this.#links.mail.send(holder, "notify", { server, method, params });
  }

  pause(server: string): () => void {
    return this.runner.pause(server);
  }

  whenListed(signal?: AbortSignal): Promise<void> {
    return this.#until(
      () => [...this.#servers.values()].every(({ shown }) => shown.listed),
      signal ? [signal] : [],
    );
  }

  /** Stops the servers that run here. The others take them over when this node leaves. */
  close(): Promise<void> {
    this.#state = "closed";
    return this.#run();
  }

  has(server: string): boolean {
    return this.#servers.has(server);
  }

  /** The other node that runs the server, if one does. */
  holderOf(server: string): number | undefined {
    const place = this.#servers.get(server)?.place;
    return place?.is === "elsewhere" ? place.holder : undefined;
  }

  /** Runs another node's request. It is not passed on, so that none goes round in circles. */
  async serve(server: string, method: string, params: unknown, options: RequestOptions): Promise<unknown> {
    if (!this.#servers.get(server)?.own) throw notHere(server);
    return this.runner.request(server, method, params, options);
  }

  get hasReleasedAll(): boolean {
    return this.#stopping === 0;
  }

  offer(mayTake: boolean): Offer {
    const members = this.#state === "running" ? [...this.#servers.values()] : [];
    const dropped = [...this.#dropped].filter((name) => !this.has(name));
    return {
      bids: members.map((member) => member.bid(mayTake)),
      dropped,
      accepted: (places) => {
        for (const name of dropped) this.#dropped.delete(name);
        for (const member of members) member.place = places.get(member.name) ?? member.place;
        void this.#run();
      },
    };
  }

  /** Follows a change in the node's standing. */
  settle(lost: boolean): void {
    for (const member of this.#servers.values())
      if (lost && member.place.is !== "everywhere") member.place = { is: "nowhere" };
    void this.#run();
  }

  /** Starts and stops what this node runs. */
  async #run(): Promise<void> {
    const entries: [string, Entry][] = [];
    const started: NonNullable<ClusterServer<Entry>["own"]>[] = [];
    for (const member of this.#servers.values()) {
      const { is } = member.place;
      const runs =
        this.#state === "running" && (is === "everywhere" || (is === "here" && this.#links.mayHold()));
      if (runs) entries.push([member.name, member.entry]);
      if (runs === (member.own !== undefined)) continue;
      member.own = runs ? { listed: false } : undefined;
      if (member.own) started.push(member.own);
    }
    this.#stopping++;
    const stopped = this.runner.configure(Object.fromEntries(entries));
    if (started.length > 0) {
      void this.runner.whenListed().then(() => {
        for (const own of started) own.listed = true;
        this.#show();
        this.#links.updatePlacement();
      });
    }
    this.#show();
    await stopped.finally(() => this.#stopping--);
  }

  #show(): void {
    const views = this.runner.list();
    for (const member of this.#servers.values())
      member.show(
        views.find(({ name }) => name === member.name),
        this,
      );
    this.#changes.emit("change");
  }

  async #until(holds: () => boolean, signals: AbortSignal[]): Promise<void> {
    const signal = AbortSignal.any(signals);
    const { promise, resolve } = Promise.withResolvers<void>();
    const check = (): void => void ((signal.aborted || this.#state === "closed" || holds()) && resolve());
    this.#changes.on("change", check);
    signal.addEventListener("abort", check);
    check();
    await promise;
    this.#changes.off("change", check);
  }
}
