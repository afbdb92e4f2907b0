import { openFile } from "./database/open-file.ts";
import { MIGRATIONS } from "./migrations.ts";

export type Row = Readonly<Record<string, unknown>>;

const TABLES = [
  "messages",
  "events",
  "line",
  "conversations",
  "replies",
  "spending",
  "grants",
  "decisions",
  "records",
  // The last id of each table, whose row may have been pruned.
  "sqlite_sequence",
];

/** Every row of the store at `path` as of one moment, table by table, for a move to another store. */
export function* dumpStore(path: string): Generator<[table: string, row: Row]> {
  const database = openFile(path, MIGRATIONS);
  try {
    database.exec("BEGIN");
    for (const table of TABLES) {
      const statement = database.prepare(`SELECT * FROM ${table}`);
      for (const row of statement.iterate()) yield [table, row];
    }
  } finally {
    database.close();
  }
}
