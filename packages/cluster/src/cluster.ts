import type { FolderStore, Progress } from "@hooman/core";
import type { LoginVault } from "@hooman/mcp-pool";
import type { MemoryStore } from "@hooman/toolbox/memory";
import { EventEmitter } from "eventemitter3";
import { Connections } from "./database/connections.ts";
import { Database } from "./database/database.ts";
import { listenForHints } from "./database/hints.ts";
import { MIGRATIONS, migrate } from "./database/schema.ts";
import { Calls } from "./jobs/calls.ts";
import { Holds } from "./jobs/holds.ts";
import { Jobs } from "./jobs/jobs.ts";
import { Lease, type NodeOptions, type Standing } from "./jobs/lease.ts";
import { Mail } from "./jobs/mail.ts";
import { type Peers, peers } from "./jobs/peers.ts";
import { thinned } from "./servers/progress.ts";
import {
  notRunning,
  type Parts,
  type Runner,
  type SharedPool,
  SharedServers,
} from "./servers/shared-servers.ts";
import { fetchAttachments } from "./store/attachments.ts";
import { Files } from "./store/files.ts";
import { folderStore } from "./store/folders.ts";
import { type Embedded, type Imported, importStore } from "./store/import.ts";
import { loginVault } from "./store/logins.ts";
import { memoryStore } from "./store/memory.ts";
import { Queue, SLOTS_USED } from "./store/queue.ts";
import { type PostgresStore, postgresStore } from "./store/store.ts";

export interface ClusterOptions {
  /** Such as `postgres://user:password@host/database`. No error repeats it. */
  readonly url: string;
  /** Attachments inside this directory follow their messages, to the same place in each other node's. */
  readonly home: string;
}

export interface NodeStatus {
  readonly name: string;
  /** It is the node that was asked. */
  readonly self: boolean;
  readonly joinedAt: number;
  readonly slots: { readonly used: number; readonly max: number };
  /** The servers that run on it alone. */
  readonly channels: readonly string[];
}

export interface ClusterEvents {
  /** This node's lease is `held` again, has gone `unconfirmed` for so long that it may have lapsed, or is `lost`. */
  standing: [standing: Standing];
  /** What some node gave to `report`, for a channel that runs here. */
  progress: [progress: Progress];
  /** Something for the log, in a plain sentence. */
  problem: [message: string];
}

/**
 * One process's part in a cluster. Its `store` can be inspected at once. To run conversations and
 * channels, it must `join` as a node.
 */
export class Cluster extends EventEmitter<ClusterEvents> {
  readonly store: PostgresStore;
  readonly memory: MemoryStore;
  readonly folders: FolderStore;
  /** People's own logins to MCP servers. */
  readonly logins: LoginVault;
  readonly #connections: Connections;
  readonly #db: Database;
  readonly #files: Files;
  readonly #jobs: Jobs;
  readonly #parts: Parts;
  readonly #queue: Queue;
  readonly #pools: SharedServers<unknown>[] = [];
  readonly #closing = new AbortController();
  #closed: Promise<void> | undefined;

  /** Connects, and brings the schema up to date. */
  static async open({ url, home }: ClusterOptions): Promise<Cluster> {
    const cluster = new Cluster(await Connections.open(url, (sql) => migrate(sql, MIGRATIONS)), home);
    await cluster.#jobs.boss.start().catch((error) => cluster.close().then(() => Promise.reject(error)));
    return cluster;
  }

  private constructor(connections: Connections, home: string) {
    super();
    const [db, jobs] = [new Database(connections), new Jobs(connections)];
    const [holds, mail] = [new Holds(jobs), new Mail(db, jobs)];
    const lease = new Lease(connections, db, jobs, holds);
    const calls = new Calls(
      db,
      mail,
      (server, ...rest) => this.#poolOf(server)?.serve(server, ...rest) ?? Promise.reject(notRunning(server)),
    );
    this.#connections = connections;
    this.#db = db;
    this.#jobs = jobs;
    this.#parts = { db, holds, lease, mail, calls };
    this.#files = new Files(home);
    this.#queue = new Queue(db, holds, mail);
    mail.on("progress", (progress) => this.emit("progress", progress));
    lease.on("problem", (problem) => this.emit("problem", problem));
    lease.on("standing", (standing) => {
      // A node that cannot reach the database must assume that the others have taken over its work.
      if (standing !== "held") this.#queue.lose();
      if (standing === "lost") calls.abandon();
      this.emit("standing", standing);
    });
    this.store = postgresStore(this.#db, this.#queue, this.#files);
    this.memory = memoryStore(this.#db);
    this.folders = folderStore(this.#db, connections);
    this.logins = loginVault(connections.sql);
  }

  /** The database's host, port and name, without the login. */
  get address(): string {
    return this.#connections.address;
  }

  /** Takes a lease, and keeps it until `close`. A node that loses it lets go of everything and joins again. */
  async join(options: NodeOptions): Promise<void> {
    await this.#queue.sendMissingJobs(this.#db.unordered);
    await this.#parts.lease.start(
      options,
      () => this.#queue.held.size === 0 && this.#pools.every((pool) => pool.hasReleasedAll),
    );
    void listenForHints(this.#connections, (hint) => this.#db.emit("hint", hint), this.#closing.signal);
  }

  /**
   * Spreads a pool's servers over the cluster, and gives what stands in for that pool. `programOf` picks the
   * part of an entry that says what it starts: when that changes, the server counts as never seen before.
   */
  share<Entry>(runner: Runner<Entry>, programOf: (entry: Entry) => unknown): SharedPool<Entry> {
    const pool = new SharedServers(runner, programOf, this.#parts);
    this.#pools.push(pool as SharedServers<unknown>);
    return pool;
  }

  /** Passes a turn's progress to the node that runs its channel, which raises it as `progress`. */
  report(progress: Progress): void {
    if (this.#holderFor(progress) === undefined) this.emit("progress", progress);
    else this.#forward(progress);
  }

  /** Has `serve` answer the calls to this node, and gives what calls the others. */
  answerPeers(serve: (method: string, input: unknown) => Promise<unknown>): Peers {
    return peers(this.#db.unordered, this.#parts.calls, serve);
  }

  nodes(): Promise<NodeStatus[]> {
    return this.#db.read((sql) =>
      sql.all(
        `SELECT name, id IS NOT DISTINCT FROM $1 AS self, joined_at AS "joinedAt",
           json_build_object('used', ${SLOTS_USED}, 'max', slots) AS slots,
           ARRAY(SELECT name FROM holds WHERE node = id AND kind = 'server' ORDER BY name) AS channels
         FROM nodes ORDER BY name`,
        this.#db.node,
      ),
    );
  }

  /** Puts the attachments that are still kept of a conversation's messages in this node's home. */
  fetchAttachments(conversation: string): Promise<void> {
    return fetchAttachments(this.#db.unordered, this.#files, conversation);
  }

  /** The same for one file of a message or a reply, by its path in this node's home. */
  fetchFile(path: string): Promise<void> {
    return this.#files.download(this.#db.unordered, [this.#files.shared(path)]);
  }

  /** Copies an embedded store whole, or not at all. It refuses a database that is in use, or holds more than records. */
  import(embedded: Embedded): Promise<Imported> {
    return this.#connections.transaction((sql) => importStore(sql, this.#files, embedded));
  }

  /** Whether an embedded store was ever copied into this one. */
  hasImported(): Promise<boolean> {
    return this.#db.read(async (sql) => (await sql.get("SELECT FROM imports")) !== undefined);
  }

  /** The node is about to stop: it takes no further channel, and the others no longer count on its slots. */
  retire(): void {
    this.#db.retire();
    this.#parts.lease.retire();
  }

  /** Stops the shared servers, commits the calls already made, and hands all that is left to the other nodes. */
  close(): Promise<void> {
    const { calls, mail, lease } = this.#parts;
    this.#closed ??= (async () => {
      this.#db.retire();
      calls.abandon();
      await Promise.all(this.#pools.map((pool) => pool.close()));
      await mail.flush();
      await this.#db.close();
      await lease.close();
      await this.#jobs.boss.stop();
      this.#closing.abort();
      await this.#connections.close();
    })();
    return this.#closed;
  }

  readonly #forward = thinned((progress) => {
    const { mail, lease } = this.#parts;
    const holder = this.#holderFor(progress);
    // Progress is not worth keeping through an outage.
    if (holder !== undefined && lease.standing === "held") mail.send(holder, "progress", progress);
  });

  #holderFor({ origin }: Progress): number | undefined {
    return this.#poolOf(origin.server)?.holderOf(origin.server);
  }

  #poolOf(server: string): SharedServers<unknown> | undefined {
    return this.#pools.find((pool) => pool.has(server));
  }
}
