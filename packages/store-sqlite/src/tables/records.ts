import type { Records } from "@hooman/core";
import type { Database } from "../database/database.ts";

export function recordsIn(db: Database, namespace: string): Records {
  return {
    get: (key) =>
      db.call("read", () => {
        const row = db.get<{ value: string }>(
          "SELECT value FROM records WHERE namespace = ? AND key = ?",
          namespace,
          key,
        );
        return row && JSON.parse(row.value);
      }),

    list: (prefix) =>
      db.call("read", () =>
        db
          .all<{ key: string; value: string }>(
            // No UTF-8 text has the byte FF, so this bound follows every key with the prefix.
            "SELECT key, value FROM records WHERE namespace = ? AND key >= ?2 AND key < ?2 || x'FF' ORDER BY key",
            namespace,
            prefix,
          )
          .map(({ key, value }) => [key, JSON.parse(value)]),
      ),

    write: (changes) =>
      db.call("sync", () => {
        for (const [key, value] of Object.entries(changes)) {
          if (value == null) db.run("DELETE FROM records WHERE namespace = ? AND key = ?", namespace, key);
          else db.run("REPLACE INTO records VALUES (?, ?, ?)", namespace, key, JSON.stringify(value));
        }
      }),
  };
}
