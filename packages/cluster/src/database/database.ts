import { setTimeout as sleep } from "node:timers/promises";
import { HoomanError } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { type Connections, reasonOf } from "./connections.ts";
import type { Hint } from "./hints.ts";
import type { Sql } from "./sql.ts";
import { Transaction } from "./transaction.ts";

/**
 * What a write must have to itself, such as a conversation. Its whole commit waits for a promise of them, so
 * that promise may use `unordered` but never `read`, which could be waiting for the same commit.
 */
export type Locks = readonly string[] | Promise<readonly string[]>;

interface Call {
  readonly locks: Promise<readonly string[]>;
  readonly work: (tx: Transaction) => Promise<unknown>;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

interface DatabaseEvents {
  hint: [hint: Hint];
  /** A write found that this node's row is gone. */
  fenced: [node: number];
  joined: [];
}

/** Bad data, a broken constraint or a limit: one call's fault, like a file that cannot be written. */
const OWN_FAULT = /^(22|23|54)...$/;
const DEADLOCK = "40P01";
/** Each call takes a lock or two, and PostgreSQL has room for a few thousand in all. */
const MAX_CALLS = 250;
const ASK_AGAIN_MS = 500;
const FENCED = "This node has lost its lease, and writes nothing until it has joined the cluster again.";

/**
 * Runs one process's calls in the order they are made. The writes that gather during one commit share the
 * next, which checks once that the node still has its lease.
 */
export class Database extends EventEmitter<DatabaseEvents> {
  /** This node's id, `"lost"` while it has no lease, and absent in a process that is no node. */
  membership: number | "lost" | undefined;
  readonly #connections: Connections;
  #queue: Call[] = [];
  #last: Promise<unknown> = Promise.resolve();
  #draining = false;
  #serial = 0;
  /** Why it is not known whether the last commit happened. */
  #unknownCommit: Error | undefined;
  #state: "open" | "retiring" | "closed" = "open";

  constructor(connections: Connections) {
    super();
    this.#connections = connections;
  }

  get node(): number | undefined {
    return this.membership === "lost" ? undefined : this.membership;
  }

  /** Statements that keep no order with any call. */
  get unordered(): Sql {
    return this.#connections.sql;
  }

  /** Runs `work` once the earlier writes have ended. Later ones do not wait for it. */
  async read<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    if (this.#unknownCommit) throw this.#unknownCommit;
    await this.#last;
    return work(this.unordered).catch((error) => Promise.reject(asStoreError(error)));
  }

  /** Resolves once `work` has committed, and rejects only if it has not. A fenced node is refused. */
  async write<T>(locks: Locks, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const outcome = await this.writeIfMember(locks, async (tx) => [await work(tx)] as const);
    if (!outcome) throw new HoomanError("lease_lost", FENCED);
    return outcome[0];
  }

  /** For a holder's write, which is not worth repeating: on a fenced node it does nothing. */
  writeIfMember<T>(locks: Locks, work: (tx: Transaction) => Promise<T>): Promise<T | undefined> {
    const written = new Promise<T | undefined>((resolve, reject) => {
      const call = { locks: Promise.resolve(locks), work, resolve, reject };
      // A failure is passed on when the call's turn comes.
      call.locks.catch(() => {});
      if (this.#state === "closed") reject(new Error("The store is closed."));
      else this.#queue.push(call);
    });
    // The caller gets the failure. Reads only wait for the end.
    this.#last = written.catch(() => {});
    if (!this.#draining) setImmediate(() => void this.#drain());
    this.#draining = true;
    return written;
  }

  /**
   * Gives a function that asks for `work` to run. Those who ask before it begins share one run. It never rejects,
   * since the heartbeat reports a database that is away, and then asks again.
   */
  routine(locks: Locks, work: (tx: Transaction) => Promise<void>): () => Promise<void> {
    let last: Promise<void> = Promise.resolve();
    let next: Promise<void> | undefined;
    return () => {
      next ??= last.then(() => {
        next = undefined;
        return this.writeIfMember(locks, work).catch(() => {});
      });
      last = next;
      return next;
    };
  }

  /** For changes of membership, which fence the ordered writes and so cannot be among them. */
  writeAhead<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.#connections.borrow(async (client) => {
      const tx = new Transaction(client);
      await tx.executeSql("BEGIN");
      const result = await work(tx);
      await tx.announce(this.#connections.writer);
      await tx.executeSql("COMMIT");
      tx.committed((hint) => this.emit("hint", hint));
      return result;
    }, this.#connections.urgent);
  }

  /** The process is stopping, so a commit whose fate is unknown no longer waits for the database to return. */
  retire(): void {
    if (this.#state === "open") this.#state = "retiring";
  }

  /** Commits the calls that were already made. Later ones reject. */
  async close(): Promise<void> {
    this.#state = "closed";
    await this.#last;
  }

  async #drain(): Promise<void> {
    while (this.#queue.length > 0) await this.#commit(this.#queue.splice(0, MAX_CALLS));
    this.#draining = false;
  }

  async #commit(calls: Call[]): Promise<void> {
    const results: unknown[] = [];
    const locks: string[] = [];
    let running: Call | undefined;
    let ready: Transaction | undefined;
    try {
      for (running of calls) locks.push(...(await running.locks));
      running = undefined;
      await this.#connections.borrow(async (client) => {
        const tx = new Transaction(client);
        await this.#begin(tx, locks);
        for (running of calls) results.push(tx.fenced ? undefined : await running.work(tx));
        running = undefined;
        await tx.announce(this.#connections.writer);
        ready = tx;
        await tx.executeSql("COMMIT");
      });
    } catch (error) {
      if (!ready || !(await this.#didCommit())) return this.#fail(calls, running, error);
    }
    for (const [index, { resolve }] of calls.entries()) resolve(results[index] as never);
    ready?.committed((hint) => this.emit("hint", hint));
  }

  /** Locks are taken together and in one order, so that two nodes' commits do not deadlock on them. */
  async #begin(tx: Transaction, locks: readonly string[]): Promise<void> {
    const { node, membership } = this;
    await tx.executeSql("BEGIN");
    // The lock on the node's row makes an eviction wait for this commit, and the next one see it.
    const row = await tx.get<{ node: number | null }>(
      `INSERT INTO commits VALUES ($1, $2) ON CONFLICT (writer) DO UPDATE SET serial = $2, at = now()
       RETURNING (SELECT id FROM nodes WHERE id = $3 FOR KEY SHARE) AS node,
         (SELECT count(pg_advisory_xact_lock(key))
          FROM (SELECT DISTINCT hashtextextended(name, 0) AS key FROM unnest($4::text[]) AS name ORDER BY 1) AS keys)`,
      this.#connections.writer,
      ++this.#serial,
      node,
      locks,
    );
    tx.node = row?.node ?? undefined;
    tx.fenced = membership !== undefined && tx.node === undefined;
    if (tx.fenced && node !== undefined) this.emit("fenced", node);
  }

  /** The connection broke during COMMIT. Guessing would strand a claim or count a turn twice, so ask. */
  async #didCommit(): Promise<boolean> {
    do {
      try {
        // An upsert, unlike a read, waits for a commit that is still under way.
        const row = await this.unordered.get<{ serial: number }>(
          `INSERT INTO commits VALUES ($1, 0) ON CONFLICT (writer) DO UPDATE SET at = now() RETURNING serial`,
          this.#connections.writer,
        );
        this.#unknownCommit = undefined;
        return row?.serial === this.#serial;
      } catch (error) {
        this.#unknownCommit = asStoreError(error);
        for (const call of this.#queue.splice(0)) call.reject(this.#unknownCommit);
        await sleep(ASK_AGAIN_MS);
      }
    } while (this.#state === "open");
    return false;
  }

  /** Unless one call is at fault, all fail together, so that none overtakes an earlier one. */
  #fail(calls: Call[], running: Call | undefined, error: unknown): void {
    const { code = "", path } = error as { code?: string; path?: string };
    const isOwnFault = running !== undefined && (OWN_FAULT.test(code) || path !== undefined);
    const waiting = [...calls, ...this.#queue];
    const fails = (call: Call): boolean => code !== DEADLOCK && (call === running || !isOwnFault);
    this.#queue = waiting.filter((call) => !fails(call));
    for (const call of waiting.filter(fails)) call.reject(asStoreError(error));
  }
}

function asStoreError(cause: unknown): Error {
  return "path" in Object(cause)
    ? (cause as Error)
    : new HoomanError("store_unavailable", `PostgreSQL: ${reasonOf(cause)}`, { cause });
}
