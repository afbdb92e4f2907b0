import { METHOD } from "@hooman/channel-protocol";
import { type RequestOptions, RPC_CODE, RpcError } from "@hooman/core";
import type { McpPool, PoolEvents, ServerView } from "@hooman/mcp-pool";
import { EventEmitter } from "eventemitter3";
import type { Database } from "../database/database.ts";
import type { Transaction } from "../database/transaction.ts";
import { type Calls, cancelled } from "../jobs/calls.ts";
import type { Holds } from "../jobs/holds.ts";
import type { Lease } from "../jobs/lease.ts";
import type { Mail } from "../jobs/mail.ts";
import { ClusterServer } from "./cluster-server.ts";
import { type Bid, place } from "./placement.ts";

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

/** The parts of this node. */
export type Parts = Readonly<{ db: Database; holds: Holds; lease: Lease; mail: Mail; calls: Calls }>;

/** Long enough for a failover. */
const MOVE_MS = 30_000;
const EVENTS: readonly string[] = [METHOD.event, METHOD.claudeEvent];

/**
 * The cluster's servers in the shape of one pool. A channel runs on one node, and calls from the others are
 * forwarded there. Its events are heard on that node alone, and its other notifications on all.
 */
export class SharedServers<Entry> extends EventEmitter<PoolEvents> {
  readonly #runner: Runner<Entry>;
  readonly #programOf: (entry: Entry) => unknown;
  readonly #parts: Parts;
  readonly #place: () => Promise<void>;
  readonly #changes = new EventEmitter<{ change: [] }>();
  #servers = new Map<string, ClusterServer<Entry>>();
  readonly #everConfigured = new Set<string>();
  #stopping = 0;
  #state: "new" | "running" | "closed" = "new";

  constructor(runner: Runner<Entry>, programOf: (entry: Entry) => unknown, parts: Parts) {
    super();
    const { db, lease, mail } = parts;
    this.#runner = runner;
    this.#programOf = programOf;
    this.#parts = parts;
    this.#place = db.routine(["servers"], (tx) => this.#placeIn(tx));
    db.on("hint", ({ about }) => {
      if (about === "time") for (const member of this.#servers.values()) member.checkHealth();
      if (about === "time" || about === "servers" || about === "everything") void this.#place();
    });
    lease.on("standing", (standing) => {
      for (const member of this.#servers.values())
        if (standing === "lost" && member.place.is !== "everywhere") member.place = { is: "nowhere" };
      void this.#run();
    });
    mail.on(
      "notify",
      ({ server, method, params }) => this.has(server) && runner.notify(server, method, params),
    );
    mail.on(
      "notification",
      ({ server, method, params }) => this.has(server) && this.emit("notification", server, method, params),
    );
    runner.on("state", this.#changed);
    runner.on("catalogue", this.#changed);
    runner.on("connected", (view) => {
      this.#servers.get(view.name)?.connected(view);
      this.#changed();
    });
    runner.on("disconnected", (server) => {
      Object.assign(this.#servers.get(server)?.own ?? {}, { connection: undefined, status: undefined });
      this.#changed();
    });
    runner.on("notification", (server, method, params) => {
      const member = this.#servers.get(server);
      this.emit("notification", server, method, params);
      if (!member?.own || member.place.is !== "here" || EVENTS.includes(method)) return;
      if (method !== METHOD.status) return mail.send("others", "notification", { server, method, params });
      member.own.status = params;
      this.#changed();
    });
    runner.on("stderr", (...args) => this.emit("stderr", ...args));
    runner.on("problem", (...args) => this.emit("problem", ...args));
  }

  get hasReleasedAll(): boolean {
    return this.#stopping === 0;
  }

  start(): void {
    if (this.#state === "new") this.#state = "running";
    void this.#place();
  }

  configure(entries: Readonly<Record<string, Entry>>): Promise<void> {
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
      this.#everConfigured.add(name);
    }
    for (const [name, { shown }] of before) {
      if (!this.has(name) && shown.connection) this.emit("disconnected", name);
      if (!this.has(name)) this.emit("catalogue", name);
    }
    return this.#run();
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
    if (!this.has(server)) return this.#runner.request(server, method, params, options);
    const isPlaced = (): boolean => !!this.#servers.get(server)?.own || this.holderOf(server) !== undefined;
    if (!isPlaced()) await this.#until(isPlaced, AbortSignal.timeout(MOVE_MS), options.signal);
    if (options.signal?.aborted) throw cancelled();
    const holder = this.holderOf(server);
    if (holder === undefined) return this.serve(server, method, params, options);
    return this.#parts.calls.make(holder, { server, method, params }, options);
  }

  /** Runs a request on this node. It is not passed on, so that none goes round in circles. */
  async serve(server: string, method: string, params: unknown, options: RequestOptions): Promise<unknown> {
    const member = this.#servers.get(server);
    if (!member?.own) throw notRunning(server);
    member.requests++;
    return this.#runner.request(server, method, params, options).finally(() => member.requests--);
  }

  notify(server: string, method: string, params?: unknown): void {
    const holder = this.holderOf(server);
    if (holder === undefined) this.#runner.notify(server, method, params);
    // What became of an event concerns only the process that sent it.
    else if (method !== METHOD.ack && method !== METHOD.reject)
      this.#parts.mail.send(holder, "notify", { server, method, params });
  }

  pause(server: string): () => void {
    return this.#runner.pause(server);
  }

  whenListed(signal?: AbortSignal): Promise<void> {
    return this.#until(() => [...this.#servers.values()].every(({ shown }) => shown.listed), signal);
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

  async #placeIn(tx: Transaction): Promise<void> {
    const { db, holds, lease } = this.#parts;
    if (this.#state !== "running" || tx.node === undefined) return;
    const members = [...this.#servers.values()];
    const wish = lease.isRetiring ? "keeps" : lease.slots > 0 ? "offers" : "stands by";
    const dropped = [...this.#everConfigured].filter((name) => !this.has(name));
    const bids: Bid[] = [
      ...members.map((member) => member.bid(wish)),
      ...dropped.map((server) => ({ server, wish: "drops", runs: false }) as const),
    ];
    const places = await place(
      tx,
      tx.node,
      holds,
      this.hasReleasedAll ? bids : bids.map((bid) => ({ ...bid, runs: true })),
    );
    tx.afterCommit(() => {
      if (tx.node !== db.node) return;
      const moved = members.some((member, index) => member.place.is !== places[index]?.is);
      for (const [index, member] of members.entries()) member.place = places[index] ?? member.place;
      if (moved) void this.#run();
      else this.#show();
    });
  }

  /** Starts and stops what this node runs. A node that cannot be sure of its lease runs no channel, since another may. */
  async #run(): Promise<void> {
    const members = [...this.#servers.values()];
    const runs = ({ place: { is } }: ClusterServer<Entry>): boolean =>
      this.#state === "running" &&
      (is === "everywhere" || (is === "here" && this.#parts.lease.standing === "held"));
    for (const member of members) member.own = runs(member) ? (member.own ?? { listed: false }) : undefined;
    const unlisted = members.flatMap(({ own }) => (own?.listed === false ? [own] : []));
    this.#stopping++;
    const stopped = this.#runner.configure(
      Object.fromEntries(members.filter(runs).map(({ name, entry }) => [name, entry])),
    );
    if (unlisted.length > 0) {
      void this.#runner.whenListed().then(() => {
        for (const own of unlisted) own.listed = true;
        this.#changed();
      });
    }
    this.#show();
    await stopped.finally(() => this.#stopping--);
    void this.#place();
  }

  readonly #changed = (): void => {
    this.#show();
    void this.#place();
  };

  #show(): void {
    const views = new Map(this.#runner.list().map((view) => [view.name, view]));
    for (const member of this.#servers.values()) member.show(views.get(member.name), this);
    this.#changes.emit("change");
  }

  async #until(holds: () => boolean, ...signals: (AbortSignal | undefined)[]): Promise<void> {
    const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
    const { promise, resolve } = Promise.withResolvers<void>();
    const check = (): void => void ((signal.aborted || this.#state === "closed" || holds()) && resolve());
    this.#changes.on("change", check);
    signal.addEventListener("abort", check);
    check();
    await promise;
    this.#changes.off("change", check);
  }
}

export function notRunning(server: string): RpcError {
  return new RpcError(RPC_CODE.unavailable, `No node runs the server "${server}" just now`);
}
