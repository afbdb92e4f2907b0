import { openFile } from "./database/open-file.ts";
import { MIGRATIONS } from "./migrations.ts";

export type Row = Readonly<Record<string, unknown>>;

/** With `sqlite_sequence`, which has the last id of each table, and without the full-text index and the senders' counts, which are made anew. */
const TABLES = `SELECT name FROM sqlite_schema
  WHERE type = 'table' AND name NOT LIKE 'sqlite_stat%' AND name NOT LIKE 'history%' AND name NOT LIKE 'senders%'
    AND name <> 'unindexed'`;

/** Every row of the store at `path` as of one moment, table by table, for a move to another store. */
export function* dumpStore(path: string): Generator<[table: string, row: Row]> {
  const database = openFile(path, MIGRATIONS);
  try {
    database.exec("BEGIN");
    for (const { name } of database.prepare(TABLES).all()) {
      const statement = database.prepare(`SELECT * FROM ${name}`);
      for (const row of statement.iterate()) yield [String(name), row];
    }
  } finally {
    database.close();
  }
}
