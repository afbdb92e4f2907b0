// Work on a whole SQLite file, through a connection of its own. A daemon may have the file open meanwhile.
import { DatabaseSync } from "node:sqlite";

const BUSY_MS = 10_000;
const FULL_TEXT_TABLES = "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE%USING fts5%'";

/** Copies the file as it is at one moment, without its free pages. Writers are not held up. */
export function snapshotFile(path: string, to: string): void {
  withFile(path, (database) => database.prepare("VACUUM INTO ?").run(to));
}

/**
 * Leaves nothing of deleted rows in the file: in its full-text indexes, its free pages or its log.
 * False if another program is reading it, so that the log could not be emptied.
 */
export function compactFile(path: string): boolean {
  return withFile(path, (database) => {
    for (const { name } of database.prepare(FULL_TEXT_TABLES).all())
      database.exec(`INSERT INTO "${name}" ("${name}") VALUES ('optimize')`);
    database.exec("VACUUM");
    return database.prepare("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy === 0;
  });
}

/** Points a store's paths below the folder `from` at the same places below `to`. */
export function movePaths(path: string, from: string, to: string): void {
  const columns = [
    ["events", "event", '"path":'],
    ["replies", "reply", '"attachments":['],
    ["replies", "reply", '",'],
    ["conversations", "state", '"hostDirectory":'],
    ["records", "value", ""],
  ];
  const opening = (folder: string): string => JSON.stringify(`${folder}/`).slice(0, -1);
  withFile(path, (database) => {
    for (const [table, column, before] of columns) {
      database
        .prepare(`UPDATE ${table} SET ${column} = replace(${column}, ?1, ?2) WHERE instr(${column}, ?1)`)
        .run(before + opening(from), before + opening(to));
    }
  });
}

function withFile<T>(path: string, work: (database: DatabaseSync) => T): T {
  const database = new DatabaseSync(path, { timeout: BUSY_MS });
  try {
    return work(database);
  } finally {
    database.close();
  }
}
