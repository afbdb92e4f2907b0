import { setTimeout as sleep } from "node:timers/promises";
import { EventEmitter } from "eventemitter3";
import { type JobAttempt, PgBoss } from "pg-boss";
import { type Connections, reasonOf } from "./database/connections.ts";
import type { Database } from "./database/database.ts";
import { JOBS_SCHEMA } from "./database/schema.ts";
import type { Sql } from "./database/sql.ts";
import { Transaction } from "./database/transaction.ts";

export interface NodeOptions {
  /** Unique in the cluster, and the same after a restart. Joining evicts an earlier node of this name. */
  readonly name: string;
  /** How many conversations it may hold. */
  slots(): number;
}

interface LeaseEvents {
  /** The lease is `held`, or is `unconfirmed` for so long that it may have lapsed, or is known to be `lost`. */
  standing: [standing: Standing];
  problem: [message: string];
}

export type Standing = "held" | "unconfirmed" | "lost";

const [LEASES, LAPSED] = ["leases", "lapsed-leases"];
/** The shortest that pg-boss allows. */
const LEASE_SECONDS = 10;
const BEAT_MS = 2000;
/** After an outage every heartbeat is overdue. A node judges others only after this many of its own in a row. */
const STEADY_BEATS = 4;
const DAY_SECONDS = 86_400;

/**
 * A node's membership, as one active pg-boss job. Its conversations and channels hang on it. When its
 * heartbeats stop, pg-boss moves the job to a dead-letter queue, and whoever takes it there frees them.
 */
export class Lease extends EventEmitter<LeaseEvents> {
  standing: Standing = "lost";
  readonly #connections: Connections;
  readonly #db: Database;
  readonly #options: NodeOptions;
  readonly #hasReleasedAll: () => boolean;
  readonly #boss: PgBoss;
  readonly #closing = new AbortController();
  #job: (JobAttempt & { readonly since: number }) | undefined;
  #toldSlots: number | undefined;
  #watchdog: NodeJS.Timeout | undefined;
  #beating: Promise<void> | undefined;

  /** After losing its lease, the node joins again once it `hasReleasedAll` of all that it held. */
  constructor(connections: Connections, db: Database, options: NodeOptions, hasReleasedAll: () => boolean) {
    super();
    this.#connections = connections;
    this.#db = db;
    this.#options = options;
    this.#hasReleasedAll = hasReleasedAll;
    const reserved = connections.reserve(2);
    this.#boss = new PgBoss({
      db: { executeSql: (text, values) => reserved.executeSql(text, values) },
      schema: JOBS_SCHEMA,
      createSchema: false,
      monitorIntervalSeconds: 1,
      supervise: false,
      schedule: false,
      registerInstance: false,
      monitorVacuum: false,
      reindex: false,
    });
    // Its own timers only refresh a cache. What fails them fails the heartbeat too, which reports it.
    this.#boss.on("error", () => {});
    db.on("fenced", (node) => node === db.node && this.#enter("lost"));
  }

  async start(): Promise<void> {
    await this.#boss.start();
    await this.#boss.createQueue(LAPSED);
    await this.#boss.createQueue(LEASES, {
      heartbeatSeconds: LEASE_SECONDS,
      expireInSeconds: 7 * DAY_SECONDS,
      retryLimit: 0,
      deadLetter: LAPSED,
    });
    await this.#join("name", this.#options.name);
    this.#beating = this.#keepBeating();
  }

  /** Lets the others know how many conversations this node may hold, if that has changed. Never rejects. */
  async tellSlots(): Promise<void> {
    const slots = this.#options.slots();
    if (slots === this.#toldSlots) return;
    // If it fails, the next heartbeat tries again.
    await this.#change(async (tx) => {
      await tx.run("UPDATE nodes SET slots = $2 WHERE id = $1", this.#db.node, slots);
      tx.hint({ about: "everything" });
      tx.afterCommit(() => {
        this.#toldSlots = slots;
      });
    }).catch(() => {});
  }

  /** Hands over all that the node holds. If the database is away, the lease lapses instead. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#beating;
    clearTimeout(this.#watchdog);
    await this.#change(async (tx) => {
      await evict(tx, "writer", this.#connections.writer);
      if (this.#job) await this.#boss.deleteJob(LEASES, this.#job, { db: tx });
    }).catch((error) => this.emit("problem", `This node could not hand over: ${reasonOf(error)}`));
    await this.#boss.stop();
  }

  async #keepBeating(): Promise<void> {
    const { signal } = this.#closing;
    let inARow = 0;
    let trouble: string | undefined;
    // Closing only cuts the wait short.
    while (await sleep(BEAT_MS, true, { signal }).catch(() => false)) {
      try {
        const steady = this.standing === "held";
        await this.#beat();
        inARow = steady && this.standing === "held" ? inARow + 1 : 0;
        if (inARow >= STEADY_BEATS) await this.#evictLapsed();
        trouble = undefined;
      } catch (error) {
        if (trouble !== reasonOf(error)) this.emit("problem", `The heartbeat fails: ${reasonOf(error)}`);
        [inARow, trouble] = [0, reasonOf(error)];
      }
    }
  }

  async #beat(): Promise<void> {
    const [job, node] = [this.#job, this.#db.node];
    if (!job || node === undefined) {
      if (this.#hasReleasedAll()) await this.#join("writer", this.#connections.writer);
      return;
    }
    const { affected } = await this.#boss.touch(LEASES, job);
    const present = await this.#db.unordered.get("SELECT FROM nodes WHERE id = $1", node);
    if (!affected || !present || this.standing === "lost") return this.#enter("lost");
    this.#enter("held");
    await this.tellSlots();
    // pg-boss expires any job after some days of wall-clock time. A clock that was set back hides its age.
    if (Math.abs(Date.now() - job.since) > DAY_SECONDS * 1000) {
      this.#job = await this.#change((tx) => this.#replaceJob(tx, node));
    }
  }

  async #join(column: "name" | "writer", predecessor: string): Promise<void> {
    const { name, slots } = this.#options;
    const [node, job] = await this.#change(async (tx) => {
      await evict(tx, column, predecessor);
      const row = await tx.get<{ id: number }>(
        "INSERT INTO nodes (name, writer, slots, joined_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING id",
        name,
        this.#connections.writer,
        slots(),
        Date.now(),
      );
      if (!row) throw new Error(`another node has taken the name "${name}". Give each its own store.node`);
      return [row.id, await this.#replaceJob(tx, row.id)] as const;
    });
    [this.#db.membership, this.#job] = [node, job];
    this.#enter("held");
    this.#db.emit("hint", { about: "everything" });
  }

  /** The job is sent and fetched in one transaction, so no other node can get it. */
  async #replaceJob(db: Sql, node: number): Promise<JobAttempt & { since: number }> {
    if (this.#job) await this.#boss.deleteJob(LEASES, this.#job, { db });
    await this.#boss.send(LEASES, { node }, { db });
    const [job] = await this.#boss.fetch(LEASES, { db });
    if (!job) throw new Error(`the pg-boss queue "${LEASES}" gives out no job. Resume it if it is paused`);
    return { id: job.id, retryCount: job.retryCount, since: Date.now() };
  }

  async #evictLapsed(): Promise<void> {
    await this.#boss.supervise(LEASES);
    const names = await this.#change(async (tx) => {
      const evicted: string[] = [];
      for (const job of await this.#boss.fetch<{ node: number }>(LAPSED, { db: tx, batchSize: 100 })) {
        evicted.push(...(await evict(tx, "id", job.data.node)));
        await this.#boss.deleteJob(LAPSED, job, { db: tx });
      }
      return evicted;
    });
    for (const name of names)
      this.emit("problem", `The node "${name}" fell silent, and its work moves to the others.`);
  }

  /** Membership changes outside the ordered writes, which it fences. */
  async #change<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#connections.borrow(async (client) => {
      const tx = new Transaction(client);
      await tx.executeSql("BEGIN");
      const result = await work(tx);
      await tx.announce(this.#connections.writer);
      await tx.executeSql("COMMIT");
      tx.committed((hint) => this.#db.emit("hint", hint));
      return result;
    });
  }

  #enter(standing: Standing): void {
    clearTimeout(this.#watchdog);
    if (standing === "held")
      this.#watchdog = setTimeout(() => this.#enter("unconfirmed"), LEASE_SECONDS * 1000);
    if (standing === "lost") this.#db.membership = "lost";
    if (standing === this.standing) return;
    this.standing = standing;
    this.emit("standing", standing);
  }
}

/** Frees what a node holds, and gives its name if there was one. */
async function evict(tx: Transaction, column: "id" | "name" | "writer", value: unknown): Promise<string[]> {
  // A node that froze in the middle of a statement would keep its locks for good.
  await tx.run(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN nodes ON writer = application_name
     WHERE nodes.${column} = $1 AND xact_start IS NOT NULL AND usename = current_user
       AND writer <> current_setting('application_name')`,
    value,
  );
  const rows = await tx.all<{ name: string }>(`DELETE FROM nodes WHERE ${column} = $1 RETURNING name`, value);
  if (rows.length > 0) tx.hint({ about: "everything" });
  return rows.map(({ name }) => name);
}
