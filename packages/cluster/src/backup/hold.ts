import type { Sql } from "../database/sql.ts";
import { REPLACING_RECORD } from "../store/records.ts";
import { setAside } from "../store/removed-servers.ts";

/**
 * Sets aside the turns that were running and the replies that were undelivered in a snapshot, and notes the time of
 * the restore. Waiting messages keep their place. Returns how many it set aside.
 */
export async function holdBegun(sql: Sql, reason: string, now: number): Promise<number> {
  await sql.run(`INSERT INTO records VALUES ('restore', 'at', $1) ${REPLACING_RECORD}`, String(now));
  return setAside(sql, undefined, "state = 'running'", reason, now);
}
