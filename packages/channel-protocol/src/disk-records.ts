import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Records } from "@hooman/core";

/** Records in a private SQLite file, which several processes may share. For hosts that keep no state. */
export function diskRecords(file: string): Records & { close(): void } {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { flag: "a", mode: 0o600 });
  const database = new DatabaseSync(file, { timeout: 10_000 });
  database.exec("CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT");
  const select = database.prepare("SELECT value FROM records WHERE key = ?");
  const range = database.prepare(
    "SELECT key, value FROM records WHERE key >= ? AND key < ? || char(0x10FFFF) AND key IS NOT ? ORDER BY key LIMIT ?",
  );
  const put = database.prepare("INSERT OR REPLACE INTO records VALUES (?, ?)");
  const remove = database.prepare("DELETE FROM records WHERE key = ?");
  return {
    async get(key) {
      const row = select.get(key);
      return row && JSON.parse(String(row.value));
    },
    async list(prefix, { after, limit } = { limit: -1 }) {
      const rows = range.all(after ?? prefix, prefix, after ?? null, limit);
      return rows.map((row) => [String(row.key), JSON.parse(String(row.value))]);
    },
    async write(changes) {
      database.exec("BEGIN IMMEDIATE");
      try {
        for (const [key, value] of Object.entries(changes)) {
          if (value === null) remove.run(key);
          else put.run(key, JSON.stringify(value));
        }
        database.exec("COMMIT");
      } finally {
        if (database.isTransaction) database.exec("ROLLBACK");
      }
    },
    close: () => database.close(),
  };
}
