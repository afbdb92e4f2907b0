import type { ConversationState, ConversationSummary, Edit, TranscriptEntry } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { type EditRow, SELECT_EDITS, toEdit } from "../rows.ts";

export function stateOf(db: Database, conversation: string): ConversationState {
  const row = db.get<{ state: string }>(
    "SELECT state FROM conversations WHERE conversation = ?",
    conversation,
  );
  return row ? JSON.parse(row.state) : {};
}

export function changeState(db: Database, conversation: string, change: ConversationState): void {
  const state = JSON.stringify({ ...stateOf(db, conversation), ...change });
  db.run(
    "INSERT INTO conversations VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state",
    conversation,
    state,
  );
}

export function openMessages(db: Database, conversation: string): ConversationSummary["open"] {
  return db
    .all<{ user: string | null; state: "waiting" | "running"; count: number; since: number }>(
      `SELECT user, state, count(*) AS count, min(iif(state = 'running', started_at, received_at)) AS since
       FROM open_messages WHERE conversation = ? GROUP BY user, state ORDER BY min(id)`,
      conversation,
    )
    .map((group) => ({ ...group, user: group.user ?? undefined }));
}

export function transcript(
  db: Database,
  conversation: string,
  since: number,
  limit: number,
): TranscriptEntry[] {
  return db
    .all<{ user: string | null; content: string; answer: string | null }>(
      `SELECT user, event -> 'content' AS content, (SELECT reply -> 'text' FROM replies WHERE id = reply_id) AS answer
       FROM messages JOIN events ON message = id
       WHERE conversation = ? AND id >= ? AND state = 'finished' AND NOT is_command
       ORDER BY id DESC LIMIT ?`,
      conversation,
      since,
      limit,
    )
    .map(({ user, content, answer }) => ({
      user: user ?? undefined,
      content: JSON.parse(content),
      answer: answer ? JSON.parse(answer) : undefined,
    }))
    .reverse();
}

export function edits(db: Database, conversation: string, after: number, limit: number): Edit[] {
  const sql = `${SELECT_EDITS} WHERE conversation = ? AND id > ? AND edits IS NOT NULL ORDER BY id LIMIT ?`;
  return db.all<EditRow>(sql, conversation, after, limit).map(toEdit);
}
