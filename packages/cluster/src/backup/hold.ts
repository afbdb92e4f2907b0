import { NO_ATTEMPTS } from "@hooman/router";
import type { Sql } from "../database/sql.ts";
import { REPLACING_RECORD } from "../store/records.ts";

/**
 * Sets aside the turns that were running and the replies that were undelivered in a snapshot, and notes the time of
 * the restore. Waiting messages keep their place. Returns how many it set aside.
 */
export async function holdBegun(sql: Sql, reason: string, now: number): Promise<number> {
  const messages = await sql.run(
    `UPDATE messages SET state = 'set-aside', open = false, reason = $1, ended_at = $2,
       attempts = (coalesce(attempts, $3)::jsonb || '{"cutOff": true}')::text
     WHERE open AND state = 'running'`,
    reason,
    now,
    JSON.stringify(NO_ATTEMPTS),
  );
  await sql.run(
    "DELETE FROM line WHERE NOT EXISTS (SELECT FROM messages WHERE conversation = line.conversation AND open)",
  );
  const replies = await sql.run(
    "UPDATE replies SET state = 'set-aside', due_at = NULL, error = $1 WHERE state = 'pending'",
    reason,
  );
  await sql.run(`INSERT INTO records VALUES ('restore', 'at', $1) ${REPLACING_RECORD}`, String(now));
  return messages + replies;
}
