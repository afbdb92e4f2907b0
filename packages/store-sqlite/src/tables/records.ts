import type { Records } from "@hooman/core";
import { type Database, LIMIT } from "../database/database.ts";
import { pageLength } from "../rows.ts";

/** No UTF-8 text has the byte FF, so the upper bound follows every key with the prefix. */
const IN_RANGE = "namespace = ?1 AND key >= max(?2, ifnull(?3, '')) AND key IS NOT ?3 AND key < ?2 || x'FF'";
const NO_LIMIT = -1;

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

    list: (prefix, page) =>
      db.call("read", () => {
        const select = <Row>(columns: string, limit: number): Row[] =>
          db.all(
            `SELECT ${columns} FROM records WHERE ${IN_RANGE} ORDER BY key ${LIMIT}`,
            namespace,
            prefix,
            page?.after ?? null,
            limit,
          );
        const length = page
          ? pageLength(select("octet_length(key) + octet_length(value) AS bytes", page.limit))
          : NO_LIMIT;
        return select<{ key: string; value: string }>("key, value", length).map(({ key, value }) => [
          key,
          JSON.parse(value),
        ]);
      }),

    write: (changes) =>
      db.call("sync", () => {
        for (const [key, value] of Object.entries(changes)) {
          if (value == null) db.run("DELETE FROM records WHERE namespace = ? AND key = ?", namespace, key);
          else db.run("REPLACE INTO records VALUES (?, ?, ?)", namespace, key, JSON.stringify(value));
        }
      }),
  };
}
