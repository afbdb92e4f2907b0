import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { isBusy, isDamage, REPAIR_ADVICE, StoreError } from "./errors.ts";

/** "Hoom", which marks the file as ours. */
const APPLICATION_ID = 0x486f6f6d;
/** A larger file takes too long to check at every start. Damage in it shows when the page is read. */
const CHECKED_BYTES = 8 * 1024 * 1024;
const DAMAGED = `It was left as it is. ${REPAIR_ADVICE}`;

/** Opens the store's file and brings its schema up to date. A damaged, foreign or newer file is never written to. */
export function openFile(path: string, migrations: readonly string[]): DatabaseSync {
  let database: DatabaseSync | undefined;
  try {
    const size = path === ":memory:" ? 0 : ensureFile(path);
    database = new DatabaseSync(path, { timeout: 2000 });
    const version = versionOf(database, migrations.length);
    if (size <= CHECKED_BYTES && database.prepare("PRAGMA quick_check(1)").get()?.quick_check !== "ok") {
      throw new StoreError("store_damaged", `it is damaged. ${DAMAGED}`);
    }
    database.exec(`
      -- A commit writes whole pages, and most change a few short rows in each of several tables.
      PRAGMA page_size = 1024;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA journal_size_limit = ${64 * 1024 * 1024};
      PRAGMA temp_store = MEMORY;
      -- A snapshot has no log until it is read, and the guard must find one.
      PRAGMA user_version;
    `);
    migrate(database, migrations, version);
    return database;
  } catch (cause) {
    database?.close();
    const { message } = cause as Error;
    const why = isDamage(cause) ? `it is damaged (${message}). ${DAMAGED}` : message;
    const code =
      cause instanceof StoreError ? cause.code : isDamage(cause) ? "store_damaged" : "store_unavailable";
    throw new StoreError(code, `Cannot open the store ${path}: ${why}`, { cause });
  }
}

/** Creates the file with mode 600, which SQLite copies to the log, and returns its size. */
function ensureFile(path: string): number {
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, "", { flag: "a", mode: 0o600 });
  }
  const { size } = statSync(path);
  // SQLite would take this for a new database and delete the log.
  if (size === 0 && statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) {
    throw new StoreError(
      "store_damaged",
      `it is empty, but ${path}-wal is not. Restore it from a backup, or move that away to start empty.`,
    );
  }
  return size;
}

function versionOf(database: DatabaseSync, newest: number): number {
  const { id, version, tables } = database
    .prepare(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { id: number; version: number; tables: number };
  if (tables > 0 && id !== APPLICATION_ID)
    throw new StoreError("store_foreign", "it is another program's database. Move it away.");
  if (version > newest) {
    throw new StoreError(
      "store_too_new",
      `a newer Hooman wrote it (format ${version}; this one reads up to ${newest}). Upgrade Hooman.`,
    );
  }
  return version;
}

function migrate(database: DatabaseSync, migrations: readonly string[], version: number): void {
  if (version === migrations.length) return;
  if (version > 0) checkAlone(database);
  database.exec("BEGIN IMMEDIATE");
  // Another process may have got the lock first.
  for (const migration of migrations.slice(versionOf(database, migrations.length))) database.exec(migration);
  database.exec(
    `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}; COMMIT`,
  );
}

/** Migrating would break an older Hooman that has the file open. Any open connection makes the exclusive lock fail. */
function checkAlone(database: DatabaseSync): void {
  try {
    database.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; PRAGMA locking_mode = NORMAL; COMMIT");
  } catch (cause) {
    if (!isBusy(cause)) throw cause;
    throw new StoreError(
      "store_in_use",
      "it needs an upgrade, but an older daemon or another program has it open. Stop that first.",
      { cause },
    );
  }
}
