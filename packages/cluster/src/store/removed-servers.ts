import { NO_ATTEMPTS } from "@hooman/router";
import type { Database } from "../database/database.ts";
import type { Sql } from "../database/sql.ts";
import { holderOf } from "../jobs/holds.ts";
import { HOLDER } from "./queue.ts";

/** A server that another node runs is not removed: that node has been configured before this one. */
const REMOVED = `SELECT server FROM (
    SELECT server FROM backlogs GROUP BY server HAVING sum(open) > 0 UNION SELECT server FROM replies WHERE due_at IS NOT NULL
  ) AS owed
  WHERE server <> ALL($1) AND coalesce(${holderOf("server", "owed.server")} = $2, true)`;

/** A turn that really runs is left to finish. One that a crash left as running is set aside as cut off. */
export async function setAsideRemoved(
  db: Database,
  servers: readonly string[],
  reason: string,
  now: number,
): Promise<void> {
  await db.writeIfMember([], async (tx) => {
    for (const { server } of await tx.all<{ server: string }>(REMOVED, servers, tx.node ?? 0)) {
      const unheld = `conversation IN (SELECT conversation FROM line WHERE ${HOLDER} IS NULL)`;
      await setAside(tx, server, `(state = 'waiting' OR ${unheld})`, reason, now);
    }
  });
}

/** Sets aside the open messages `which`, and all pending replies, of one server or of all. Returns how many. */
export async function setAside(
  sql: Sql,
  server: string | undefined,
  which: string,
  reason: string,
  now: number,
): Promise<number> {
  const ofServer = "($1::text IS NULL OR server = $1)";
  const messages = await sql.run(
    `UPDATE messages SET state = 'set-aside', open = false, reason = $2, ended_at = $3,
       attempts = CASE state WHEN 'running' THEN (coalesce(attempts, $4)::jsonb || '{"cutOff": true}')::text ELSE attempts END
     WHERE ${ofServer} AND open AND ${which}`,
    ...[server, reason, now, JSON.stringify(NO_ATTEMPTS)],
  );
  await sql.run(
    `DELETE FROM line WHERE ${ofServer} AND ${HOLDER} IS NULL
     AND NOT EXISTS (SELECT FROM messages WHERE conversation = line.conversation AND open)`,
    server,
  );
  const replies = `UPDATE replies SET state = 'set-aside', due_at = NULL, error = $2 WHERE state = 'pending' AND ${ofServer}`;
  return messages + (await sql.run(replies, server, reason));
}
