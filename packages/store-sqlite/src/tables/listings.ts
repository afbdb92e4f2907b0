import type { Inspection, MessageSummary } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { UNDELIVERED } from "../rows.ts";

// These reach the few messages that matter through an index, however many finished ones there are.
const OPEN = "SELECT id FROM open_messages";
const KEPT = "SELECT id FROM messages WHERE state IN ('failed', 'set-aside')";

export function listMessages(
  db: Database,
  query: Parameters<Inspection["listMessages"]>[0],
): MessageSummary[] {
  let [which, value] = ["conversation = ?", "conversation" in query ? query.conversation : ""];
  if ("states" in query) {
    // Gathering them all again for each further page would be quadratic, so those go on down the table.
    const indexed =
      query.before === undefined &&
      query.states.every((state) => !["finished", "stopped", "dropped"].includes(state));
    which = `state IN (SELECT value FROM json_each(?)) ${indexed ? `AND id IN (${OPEN} UNION ALL ${KEPT})` : ""}`;
    value = JSON.stringify(query.states);
  }
  return db
    .all<MessageSummary>(
      `SELECT id, conversation, user, state, reason, received_at AS receivedAt, substr(event ->> 'content', 1, 200) AS preview
       FROM (SELECT * FROM messages WHERE ${which} AND id < ? AND received_at >= ? AND received_at < ? ORDER BY id DESC LIMIT ?)
       JOIN events ON message = id ORDER BY id DESC`,
      value,
      query.before ?? Number.MAX_SAFE_INTEGER,
      query.since ?? 0,
      query.until ?? Number.MAX_SAFE_INTEGER,
      query.limit,
    )
    .map((row) => ({ ...row, user: row.user ?? undefined, reason: row.reason ?? undefined }));
}

export function filesInUse(db: Database): Set<string> {
  const rows = db.all<{ path: string }>(
    `SELECT value ->> 'path' AS path FROM events, json_each(event, '$.attachments') WHERE message IN (${OPEN} UNION ALL ${KEPT})
     UNION ALL SELECT value FROM replies, json_each(reply, '$.attachments') WHERE ${UNDELIVERED}`,
  );
  return new Set(rows.map(({ path }) => path));
}
