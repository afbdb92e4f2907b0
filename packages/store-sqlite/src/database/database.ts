import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import { isShared, withFileName } from "./errors.ts";
import { FileGuard } from "./file-guard.ts";
import { Statement } from "./statement.ts";

/**
 * - `read` changes nothing on disk.
 * - `write` survives the death of the process, and reaches the disk with the next `sync`.
 * - `sync` survives a power cut.
 */
type Durability = "read" | "write" | "sync";

interface Call {
  readonly durability: Durability;
  readonly work: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

/** Given a bare `LIMIT ?`, SQLite 3.53 plans the statement anew every time that it runs. */
export const LIMIT = "LIMIT +?";

/** One connection, on which all the calls made in one turn of the event loop share a commit. */
export class Database {
  readonly #connection: DatabaseSync;
  /** Null in memory. */
  readonly #path: string | null;
  readonly #guard: FileGuard | undefined;
  readonly #statements = new Map<string, Statement>();
  #queue: Call[] = [];
  #afterCommit: (() => void)[] = [];
  readonly #onRollback: (() => void)[] = [];
  #syncing = true;

  constructor(connection: DatabaseSync) {
    this.#connection = connection;
    this.#path = connection.location();
    if (this.#path !== null) this.#guard = new FileGuard(connection, this.#path);
  }

  /** Runs `work` after every earlier call, and resolves once its transaction has committed. */
  call<T>(durability: Durability, work: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      if (durability === "read" && this.#queue.length === 0) resolve(this.#read(work));
      else if (this.#queue.push({ durability, work, resolve, reject }) === 1)
        setImmediate(() => this.#flush());
    });
  }

  /** From within `work`: something to do only if it commits. */
  afterCommit(action: () => void): void {
    this.#afterCommit.push(action);
  }

  /** Lets a cache of the tables be cleared when a transaction rolls back. */
  onRollback(forget: () => void): void {
    this.#onRollback.push(forget);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepared(sql).get(values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepared(sql).all(values) as Row[];
  }

  /** Returns the number of rows that changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepared(sql).run(values).changes);
  }

  /** Returns the id of the new row, if the statement made one. */
  insert(sql: string, ...values: SQLInputValue[]): number | undefined {
    const { changes, lastInsertRowid } = this.#prepared(sql).run(values);
    return changes ? Number(lastInsertRowid) : undefined;
  }

  /** Throws if the database or its log has been deleted or replaced. */
  checkFiles(): void {
    this.#guard?.check();
  }

  close(): void {
    this.#flush();
    if (!this.#connection.isOpen) return;
    this.#guard?.save();
    this.#guard?.close();
    this.#connection.close();
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = new Statement(this.#connection, sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #read<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw withFileName(error, this.#path);
    }
  }

  #flush(): void {
    let calls = this.#queue;
    this.#queue = [];
    while (calls.length > 0) calls = this.#commit(calls);
  }

  /** Settles the calls or, after a failure, rejects those that it concerns and returns the others to be run again. */
  #commit(calls: Call[]): Call[] {
    const results: unknown[] = [];
    const writes = calls.some(({ durability }) => durability !== "read");
    const syncs = calls.some(({ durability }) => durability === "sync");
    try {
      if (writes) this.#sync(syncs);
      this.run(writes ? "BEGIN IMMEDIATE" : "BEGIN");
      for (const { work } of calls) results.push(work());
      if (syncs || (writes && this.#guard?.isDisplaced)) this.checkFiles();
      this.run("COMMIT");
    } catch (error) {
      this.#afterCommit = [];
      for (const forget of this.#onRollback) forget();
      const { isOpen } = this.#connection;
      if (isOpen && this.#connection.isTransaction) this.run("ROLLBACK");
      if (isOpen) this.#guard?.save();
      // On a full disk the writes fail together. A small one must not overtake a large one that did not fit.
      const culprit = isOpen && !isShared(error) ? calls[results.length] : undefined;
      const fails = (call: Call): boolean =>
        culprit ? call === culprit : !writes || call.durability !== "read";
      for (const call of calls.filter(fails)) call.reject(withFileName(error, this.#path));
      return calls.filter((call) => !fails(call));
    }
    for (const [index, { resolve }] of calls.entries()) resolve(results[index] as never);
    for (const action of this.#afterCommit.splice(0)) action();
    return [];
  }

  #sync(wanted: boolean): void {
    if (wanted !== this.#syncing) this.#connection.exec(`PRAGMA synchronous = ${wanted ? "FULL" : "NORMAL"}`);
    this.#syncing = wanted;
  }
}

/** Listeners that are called only after the current transaction has committed. */
export class Watchers<Change> {
  readonly #database: Database;
  readonly #listeners = new Set<(change: Change) => void>();

  constructor(database: Database) {
    this.#database = database;
  }

  add(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  notify(change: Change): void {
    this.#database.afterCommit(() => {
      for (const listener of this.#listeners) listener(change);
    });
  }
}
