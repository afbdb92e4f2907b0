import type { ConversationListing, Inspection, MessageHistory, MessageSummary, Totals } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { HISTORY_COLUMNS, type HistoryRow, toMessageHistory } from "../rows.ts";
import { stateOf } from "./conversations.ts";
import { type Replies, UNDELIVERED } from "./replies.ts";

// These reach the few messages that matter through an index, however many finished ones there are.
const OPEN = "SELECT id FROM open_messages";
const KEPT = "SELECT id FROM messages WHERE state IN ('failed', 'set-aside')";

export function totals(db: Database): Totals {
  const count = (from: string): string => `(SELECT count(*) FROM ${from})`;
  const kept = "messages WHERE state IN ('failed', 'set-aside') AND state";
  const undelivered = `replies WHERE ${UNDELIVERED} AND state`;
  const { oldestWaiting, ...counts } = db.get<Totals>(
    `SELECT count(*) FILTER (WHERE state = 'waiting') AS waiting,
       count(*) FILTER (WHERE state = 'running') AS running,
       min(received_at) FILTER (WHERE state = 'waiting') AS oldestWaiting,
       ${count(`${kept} = 'failed'`)} AS failed,
       ${count(`${kept} = 'set-aside'`)} AS setAside,
       ${count(`${undelivered} = 'pending'`)} AS pendingReplies,
       ${count(`${undelivered} = 'set-aside'`)} AS setAsideReplies
     FROM open_messages`,
  ) as Totals;
  return oldestWaiting ? { ...counts, oldestWaiting } : counts;
}

export function listMessages(
  db: Database,
  query: Parameters<Inspection["listMessages"]>[0],
): MessageSummary[] {
  let [which, value] = ["conversation = ?", "conversation" in query ? query.conversation : ""];
  if ("states" in query) {
    const indexed = query.states.every((state) => !["finished", "stopped", "dropped"].includes(state));
    which = `state IN (SELECT value FROM json_each(?)) ${indexed ? `AND id IN (${OPEN} UNION ALL ${KEPT})` : ""}`;
    value = JSON.stringify(query.states);
  }
  return db
    .all<MessageSummary>(
      `SELECT id, conversation, user, state, reason, received_at AS receivedAt, substr(event ->> 'content', 1, 200) AS preview
       FROM (SELECT * FROM messages WHERE ${which} ORDER BY id DESC LIMIT ?) JOIN events ON message = id ORDER BY id DESC`,
      value,
      query.limit,
    )
    .map((row) => ({ ...row, user: row.user ?? undefined, reason: row.reason ?? undefined }));
}

export function showMessage(db: Database, replies: Replies, id: number): MessageHistory | undefined {
  const sql = `SELECT ${HISTORY_COLUMNS} FROM messages JOIN events ON message = id WHERE id = ?`;
  const row = db.get<HistoryRow>(sql, id);
  return row && toMessageHistory(row, replies.ofMessage(id));
}

export function listConversations(db: Database, limit: number): ConversationListing[] {
  return db
    .all<{ conversation: string; activeAt: number; open: number; pausedUntil: number | null }>(
      // It steps from one conversation to the next in the index, and so reads none of their histories.
      `WITH RECURSIVE known (name) AS (
         SELECT min(conversation) FROM messages
         UNION ALL SELECT (SELECT min(conversation) FROM messages WHERE conversation > name) FROM known WHERE name NOTNULL
       ), latest AS (
         SELECT name, (SELECT max(id) FROM messages WHERE conversation = name) AS id FROM known
         WHERE name NOTNULL ORDER BY 2 DESC LIMIT ?
       )
       SELECT conversation, coalesce(ended_at, started_at, received_at) AS activeAt,
         (SELECT count(*) FROM open_messages WHERE conversation = name) AS open,
         (SELECT paused_until FROM line WHERE conversation = name) AS pausedUntil
       FROM latest JOIN messages USING (id) ORDER BY id DESC`,
      limit,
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
