import { setTimeout as sleep } from "node:timers/promises";
import { EventEmitter } from "eventemitter3";
import { type Connections, reasonOf } from "../database/connections.ts";
import type { Database } from "../database/database.ts";
import type { Sql } from "../database/sql.ts";
import type { Transaction } from "../database/transaction.ts";
import { beatWithin, type Holds, LAPSED } from "./holds.ts";
import { HEARTBEAT_SECONDS, type Jobs } from "./jobs.ts";

export interface NodeOptions {
  /** Unique in the cluster, and the same after a restart. Joining evicts an earlier node of this name. */
  readonly name: string;
  /** How many conversations it may hold. */
  slots(): number;
}

export type Standing = "held" | "unconfirmed" | "lost";

/** For a row of `nodes`: it has missed no heartbeat, so work may be left to it. */
export const RESPONSIVE = beatWithin(5);
const SILENT = `NOT ${beatWithin(HEARTBEAT_SECONDS)}`;
const BEAT_MS = 2000;
/** After an outage every heartbeat is overdue. A node judges others only after this many of its own in a row. */
const STEADY_BEATS = 4;
const MAINTENANCE_BEATS = 30;

/** A node's membership. It has a job of its own, and a node that loses any of its jobs is evicted from `nodes`. */
export class Lease extends EventEmitter<{ standing: [standing: Standing]; problem: [message: string] }> {
  /** It is `held`, or is `unconfirmed` for so long that it may have lapsed, or is known to be `lost`. */
  standing: Standing = "lost";
  isRetiring = false;
  readonly #connections: Connections;
  readonly #db: Database;
  readonly #jobs: Jobs;
  readonly #holds: Holds;
  readonly #closing = new AbortController();
  #options: NodeOptions = { name: "", slots: () => 0 };
  #watchdog: NodeJS.Timeout | undefined;
  #beating: Promise<void> | undefined;

  constructor(connections: Connections, db: Database, jobs: Jobs, holds: Holds) {
    super();
    this.#connections = connections;
    this.#db = db;
    this.#jobs = jobs;
    this.#holds = holds;
    db.on("fenced", (node) => node === db.node && this.#enter("lost"));
  }

  get slots(): number {
    return this.isRetiring ? 0 : this.#options.slots();
  }

  /** After losing its lease, the node joins again once it `hasReleasedAll` that it held. */
  async start(options: NodeOptions, hasReleasedAll: () => boolean): Promise<void> {
    this.#options = options;
    await this.#join("name = $1", options.name);
    this.#beating = this.#keepBeating(hasReleasedAll);
  }

  /** Tells the others not to count on this node's slots. */
  retire(): void {
    this.isRetiring = true;
    // If it fails, the next heartbeat tells them.
    this.#touch().catch(() => {});
  }

  /** Hands over all that the node holds. If the database is away, its jobs lapse instead. */
  async close(): Promise<void> {
    this.#closing.abort();
    if (!this.#beating) return;
    await this.#beating;
    clearTimeout(this.#watchdog);
    await this.#db
      .writeAhead((tx) => this.#evict(tx, "writer = $1", this.#connections.writer))
      .catch((error) => this.emit("problem", `This node could not hand over: ${reasonOf(error)}`));
  }

  async #keepBeating(hasReleasedAll: () => boolean): Promise<void> {
    const { signal } = this.#closing;
    let inARow = 0;
    let trouble: string | undefined;
    // Closing only cuts the wait short.
    while (await sleep(BEAT_MS, true, { signal }).catch(() => false)) {
      try {
        inARow = this.standing === "held" ? inARow + 1 : 0;
        if (this.standing !== "lost") this.#enter((await this.#touch()) ? "held" : "lost");
        else if (hasReleasedAll()) await this.#join("writer = $1", this.#connections.writer);
        if (inARow >= STEADY_BEATS) await this.#supervise(inARow % MAINTENANCE_BEATS === 0);
        this.#db.emit("hint", { about: "time" });
        trouble = undefined;
      } catch (error) {
        if (trouble !== reasonOf(error)) this.emit("problem", `The heartbeat fails: ${reasonOf(error)}`);
        [inARow, trouble] = [0, reasonOf(error)];
      }
    }
  }

  /** Returns whether the node is still a member. */
  #touch(): Promise<boolean> {
    const { node = 0 } = this.#db;
    return this.#db.writeAhead(async (tx) => {
      if (!(await tx.run("UPDATE nodes SET slots = $2 WHERE id = $1", node, this.slots))) return false;
      await this.#holds.touch(tx, node);
      return node === this.#db.node;
    });
  }

  async #join(predecessor: string, value: string): Promise<void> {
    const { name } = this.#options;
    this.#db.membership = await this.#db.writeAhead(async (tx) => {
      await this.#evict(tx, `${predecessor} OR ${LAPSED}`, value);
      const row = await tx.get<{ id: number }>(
        "INSERT INTO nodes (name, writer, slots, joined_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING id",
        ...[name, this.#connections.writer, this.slots, Date.now()],
      );
      if (!row) throw new Error(`another node has taken the name "${name}". Give each its own store.node`);
      tx.node = row.id;
      if (await this.#holds.acquire(tx, "node", "nodes", String(row.id), row.id)) return row.id;
      throw new Error('the pg-boss queue "nodes" gives out no job. Resume it if it is paused');
    });
    this.#db.emit("joined");
    this.#enter("held");
    this.#db.emit("hint", { about: "everything" });
  }

  /** pg-boss retries the jobs whose heartbeats have stopped. It counts all jobs as it does, so it is not asked idly. */
  async #supervise(anyway: boolean): Promise<void> {
    const suspect = `(${SILENT} OR ${LAPSED})`;
    if (!(await this.#db.writeAhead((tx) => interrupt(tx, suspect))) && !anyway) return;
    await this.#jobs.boss.supervise();
    for (const name of await this.#db.writeAhead((tx) => this.#evict(tx, LAPSED)))
      this.emit("problem", `The node "${name}" fell silent, and its work moves to the others.`);
  }

  /** Gives their names. Locking a node's row waits for its commit that is under way, and no later one gets through. */
  async #evict(tx: Transaction, which: string, ...values: unknown[]): Promise<string[]> {
    await interrupt(tx, which, ...values);
    const sql = `SELECT id, name FROM nodes WHERE ${which} ORDER BY id FOR UPDATE`;
    const nodes = await tx.all<{ id: number; name: string }>(sql, ...values);
    for (const { id } of nodes) {
      await this.#holds.handOver(tx, id);
      await tx.run("DELETE FROM nodes WHERE id = $1", id);
      tx.hint({ about: "everything" });
    }
    return nodes.map(({ name }) => name);
  }

  #enter(standing: Standing): void {
    clearTimeout(this.#watchdog);
    if (standing === "held")
      this.#watchdog = setTimeout(() => this.#enter("unconfirmed"), HEARTBEAT_SECONDS * 1000);
    if (standing === "lost") this.#db.membership = "lost";
    if (standing === this.standing) return;
    this.standing = standing;
    this.emit("standing", standing);
  }
}

/** A node that froze in the middle of a statement would keep its locks for good. Returns how many nodes fit. */
function interrupt(sql: Sql, which: string, ...values: unknown[]): Promise<number> {
  return sql.run(
    `SELECT (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
       WHERE application_name = writer AND xact_start IS NOT NULL AND usename = current_user
         AND writer <> current_setting('application_name'))
     FROM nodes WHERE ${which}`,
    ...values,
  );
}
