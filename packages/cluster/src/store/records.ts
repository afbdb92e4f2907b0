import type { Records } from "@hooman/core";
import { pageLength } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";

const ONE = "namespace = $1 AND fingerprint(key) = fingerprint($2)";
/** The first 200 characters of a key are indexed. Their range ends on the last code point, repeated as often. */
const IN_RANGE = `namespace = $1 AND starts_with(key, $2) AND coalesce(key > $3, true)
  AND left(key, 200) BETWEEN left(greatest($2 COLLATE "C", $3), 200) AND $2 || repeat(chr(1114111), 200)`;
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

    list: (prefix, page) =>
      db.read(async (sql) => {
        const select = <Row>(columns: string, limit: number | undefined): Promise<Row[]> =>
          sql.all(
            `SELECT ${columns} FROM records WHERE ${IN_RANGE} ORDER BY left(key, 200), key LIMIT $4`,
            namespace,
            prefix,
            page?.after,
            limit,
          );
        const length =
          page && pageLength(await select("octet_length(key) + octet_length(value) AS bytes", page.limit));
        const rows = await select<{ key: string; value: string }>("key, value", length);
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
