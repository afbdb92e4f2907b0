import type { ConversationState, ConversationSummary, Edit, TranscriptEntry } from "@hooman/router";
import { type EditRow, SELECT_EDITS, toEdit } from "@hooman/store-sqlite/rows";
import type { Sql } from "../database/sql.ts";
import { copiesIn, eventWithPaths, type Files } from "./files.ts";

export async function stateOf(sql: Sql, conversation: string): Promise<ConversationState> {
  const row = await sql.get<{ state: string }>(
    "SELECT state FROM conversations WHERE conversation = $1",
    conversation,
  );
  return JSON.parse(row?.state ?? "{}");
}

export async function changeState(tx: Sql, conversation: string, change: ConversationState): Promise<void> {
  await tx.run(
    "INSERT INTO conversations VALUES ($1, $2) ON CONFLICT (conversation) DO UPDATE SET state = $2",
    conversation,
    JSON.stringify({ ...(await stateOf(tx, conversation)), ...change }),
  );
}

export async function describe(sql: Sql, conversation: string): Promise<ConversationSummary> {
  const groups = await sql.all<ConversationSummary["open"][number]>(
    `SELECT "user", state, count(*), min(CASE state WHEN 'running' THEN started_at ELSE received_at END) AS since
     FROM messages WHERE conversation = $1 AND open GROUP BY "user", state ORDER BY min(id)`,
    conversation,
  );
  const pause = await sql.get<Pick<ConversationSummary, "pausedUntil" | "pausedFor">>(
    `SELECT paused_until AS "pausedUntil", pause_cause AS "pausedFor" FROM line WHERE conversation = $1 AND paused_until > 0`,
    conversation,
  );
  return {
    state: await stateOf(sql, conversation),
    ...pause,
    open: groups.map((group) => ({ ...group, user: group.user ?? undefined })),
  };
}

export async function transcript(
  sql: Sql,
  conversation: string,
  since: number,
  limit: number,
): Promise<TranscriptEntry[]> {
  const rows = await sql.all<{ event: string; reply: string | null }>(
    `SELECT event, (SELECT reply FROM replies WHERE replies.id = reply_id) FROM messages JOIN events ON message = id
     WHERE conversation = $1 AND id >= $2 AND state = 'finished' AND NOT is_command ORDER BY id DESC LIMIT $3`,
    conversation,
    since,
    limit,
  );
  return rows.reverse().map(({ event, reply }) => {
    const { origin, content } = JSON.parse(event);
    return { user: origin.user, content, answer: reply ? JSON.parse(reply).text : undefined };
  });
}

export async function edits(
  sql: Sql,
  files: Files,
  conversation: string,
  after: number,
  limit: number,
): Promise<Edit[]> {
  const query = `${SELECT_EDITS} WHERE conversation = $1 AND id > $2 AND edits IS NOT NULL ORDER BY id LIMIT $3`;
  const found = (await sql.all<EditRow>(query, conversation, after, limit)).map(toEdit);
  await files.download(
    sql,
    found.flatMap(({ event }) => copiesIn(event)),
  );
  return found.map((edit) => ({ ...edit, event: eventWithPaths(edit.event, files.local) }));
}
