import type { ConversationListing, Inspection, MessageSummary } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { UNDELIVERED } from "../rows.ts";
import { stateOf } from "./conversations.ts";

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

/** Steps from one conversation to the next in the index, and so reads none of their histories. */
const FIRST_CONVERSATIONS = `WITH RECURSIVE known (name) AS (
    SELECT min(conversation) FROM messages
    UNION ALL SELECT (SELECT min(conversation) FROM messages WHERE conversation > name) FROM known WHERE name NOTNULL
  )
  SELECT (SELECT max(id) FROM messages WHERE conversation = name) FROM known WHERE name NOTNULL ORDER BY 1 DESC LIMIT ?`;
/** Goes on down the messages, because visiting every conversation for each page would be quadratic. */
const FURTHER_CONVERSATIONS = `SELECT id FROM messages AS one
  WHERE id < ? AND id = (SELECT max(id) FROM messages WHERE conversation = one.conversation) ORDER BY id DESC LIMIT ?`;

export function listConversations(
  db: Database,
  limit: number,
  before: number | undefined,
): ConversationListing[] {
  const [latest, values] =
    before === undefined ? [FIRST_CONVERSATIONS, [limit]] : [FURTHER_CONVERSATIONS, [before, limit]];
  return db
    .all<Omit<ConversationListing, "state">>(
      `SELECT conversation, id AS lastMessage, coalesce(ended_at, started_at, received_at) AS activeAt,
         (SELECT count(*) FROM open_messages WHERE conversation = latest.conversation) AS open,
         (SELECT paused_until FROM line WHERE conversation = latest.conversation) AS pausedUntil
       FROM messages AS latest WHERE id IN (${latest}) ORDER BY id DESC`,
      ...values,
    )
    .map((row) => ({
      ...row,
      state: stateOf(db, row.conversation),
      pausedUntil: row.pausedUntil || undefined,
    }));
}

export function filesInUse(db: Database): Set<string> {
  const rows = db.all<{ path: string }>(
    `SELECT value ->> 'path' AS path FROM events, json_each(event, '$.attachments') WHERE message IN (${OPEN} UNION ALL ${KEPT})
     UNION ALL SELECT value FROM replies, json_each(reply, '$.attachments') WHERE ${UNDELIVERED}`,
  );
  return new Set(rows.map(({ path }) => path));
}
