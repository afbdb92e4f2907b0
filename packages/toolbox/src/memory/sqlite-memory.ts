import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { queryTerms, searchTerms } from "@hooman/core";
import type { Memory, MemoryStore } from "./memory-store.ts";

/** Entry N takes the schema from version N to N + 1. */
const MIGRATIONS = [
  `CREATE TABLE memories (
     id INTEGER PRIMARY KEY, scope TEXT NOT NULL, key TEXT NOT NULL, content TEXT NOT NULL,
     updated_at INTEGER NOT NULL, UNIQUE (scope, key)
   ) STRICT;
   CREATE VIRTUAL TABLE terms USING fts5(name, body, content='', contentless_delete=1, tokenize='porter ascii');
   CREATE TRIGGER forgotten AFTER DELETE ON memories BEGIN DELETE FROM terms WHERE rowid = old.id; END;`,
];
const COLUMNS = "key, memories.content, updated_at AS updatedAt";

/** Memory in one SQLite file, which is opened at first use and which several processes may share. */
export class SqliteMemory implements MemoryStore {
  readonly #file: string;
  #opened: DatabaseSync | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  async store(scope: string, { key, content, updatedAt }: Memory): Promise<void> {
    const database = this.#database;
    transact(database, () => {
      this.#delete(scope, key);
      const { lastInsertRowid } = database
        .prepare("INSERT INTO memories (scope, key, content, updated_at) VALUES (?, ?, ?, ?)")
        .run(scope, key, content, updatedAt);
      database
        .prepare("INSERT INTO terms (rowid, name, body) VALUES (?, ?, ?)")
        .run(lastInsertRowid, searchTerms(key).join(" "), searchTerms(content).join(" "));
    });
  }

  async recall(scope: string, query: string, limit: number): Promise<Memory[]> {
    const terms = queryTerms(query);
    if (terms.length === 0) return [];
    // A term holds no quote, so each is one FTS5 string.
    const match = terms.map(({ term, prefix }) => `"${term}"${prefix ? "*" : ""}`).join(" OR ");
    return this.#select(
      `SELECT ${COLUMNS} FROM terms CROSS JOIN memories ON id = terms.rowid
       WHERE terms MATCH ? AND scope = ? ORDER BY bm25(terms, 2, 1), updated_at DESC LIMIT ?`,
      [match, scope, limit],
    );
  }

  async list(scope: string, limit: number, after = ""): Promise<Memory[]> {
    // A host lists notes for every new session, which should cost nothing until there is one.
    if (!this.#opened && !existsSync(this.#file)) return [];
    const sql = `SELECT ${COLUMNS} FROM memories WHERE scope = ? AND key > ? ORDER BY key LIMIT ?`;
    return this.#select(sql, [scope, after, limit]);
  }

  async forget(scope: string, key: string): Promise<boolean> {
    return this.#delete(scope, key);
  }

  async *everything(): AsyncIterable<[string, Memory]> {
    // In pages, because an open cursor would lock out every writer for as long as the reader takes.
    const sql = `SELECT scope, ${COLUMNS} FROM memories WHERE (scope, key) > (?, ?) ORDER BY scope, key LIMIT 100`;
    let after = ["", ""];
    for (;;) {
      const page = this.#select<Memory & { scope: string }>(sql, after);
      if (page.length === 0) return;
      for (const { scope, ...memory } of page) {
        after = [scope, memory.key];
        yield [scope, memory];
      }
    }
  }

  close(): void {
    this.#opened?.close();
    this.#opened = undefined;
  }

  #delete(scope: string, key: string): boolean {
    return (
      this.#database.prepare("DELETE FROM memories WHERE scope = ? AND key = ?").run(scope, key).changes > 0
    );
  }

  #select<Row = Memory>(sql: string, parameters: SQLInputValue[]): Row[] {
    return this.#database
      .prepare(sql)
      .all(...parameters)
      .map((row) => ({ ...row }) as Row);
  }

  get #database(): DatabaseSync {
    this.#opened ??= open(this.#file);
    return this.#opened;
  }
}

/** It keeps SQLite's rollback journal: writes are rare, and a switch to WAL fails when two processes race to it. */
function open(file: string): DatabaseSync {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const database = new DatabaseSync(file, { timeout: 10_000 });
  try {
    chmodSync(file, 0o600);
    database.exec("PRAGMA secure_delete = ON");
    transact(database, () => {
      const version = Number(database.prepare("PRAGMA user_version").get()?.user_version);
      if (version > MIGRATIONS.length) throw new Error("it was written by a newer Hooman; upgrade to use it");
      for (const migration of MIGRATIONS.slice(version)) database.exec(migration);
      if (version < MIGRATIONS.length) database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
    return database;
  } catch (cause) {
    database.close();
    throw new Error(`Cannot open the memory in ${file}: ${(cause as Error).message}.`, { cause });
  }
}

function transact(database: DatabaseSync, work: () => void): void {
  database.exec("BEGIN IMMEDIATE");
  try {
    work();
    database.exec("COMMIT");
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}
