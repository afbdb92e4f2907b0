import type { Records } from "@hooman/core";
import type { Database } from "../database/database.ts";

const ONE = "namespace = $1 AND fingerprint(key) = fingerprint($2)";
export const REPLACING_RECORD =
  "ON CONFLICT (namespace, fingerprint(key)) DO UPDATE SET value = excluded.value";

export function recordsIn(db: Database, namespace: string): Records {
  return {
    get: (key) =>
      db.read(async (sql) => {
        const row = await sql.get<{ value: string }>(
          `SELECT value FROM records WHERE ${ONE}`,
          namespace,
          key,
        );
        return row && JSON.parse(row.value);
      }),

    list: (prefix) =>
      db.read(async (sql) => {
        const rows = await sql.all<{ key: string; value: string }>(
          // The range is for the index. It ends on the last code point, repeated for as long as an entry can be.
          `SELECT key, value FROM records WHERE namespace = $1 AND starts_with(key, $2)
           AND left(key, 200) BETWEEN left($2, 200) AND $2 || repeat(chr(1114111), 200) ORDER BY key`,
          namespace,
          prefix,
        );
        return rows.map(({ key, value }) => [key, JSON.parse(value)]);
      }),

    write: (changes) =>
      db.write([], async (tx) => {
        for (const [key, value] of Object.entries(changes)) {
          if (value == null) await tx.run(`DELETE FROM records WHERE ${ONE}`, namespace, key);
          else {
            await tx.run(
              `INSERT INTO records VALUES ($1, $2, $3) ${REPLACING_RECORD}`,
              namespace,
              key,
              JSON.stringify(value),
            );
          }
        }
      }),
  };
}
