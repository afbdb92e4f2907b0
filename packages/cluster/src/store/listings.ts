import type { ConversationListing, Inspection, MessageSummary, PauseTotal, Totals } from "@hooman/router";
import {
  HISTORY_COLUMNS,
  type HistoryRow,
  type ReplyRow,
  toMessageHistory,
  toReplyHistory,
} from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";
import { eventWithPaths, type Files, replyWithPaths } from "./files.ts";
import { UNDELIVERED } from "./replies.ts";

const KEPT = "state IN ('failed', 'set-aside')";
const UNFINISHED = `(open OR ${KEPT})`;

export const FILES_IN_USE = `
  SELECT unnest(files) AS path FROM messages JOIN events ON message = id WHERE ${UNFINISHED}
  UNION SELECT unnest(files) FROM replies WHERE ${UNDELIVERED}`;

type Listings = Pick<
  Inspection,
  "totals" | "listMessages" | "showMessage" | "listConversations" | "filesInUse"
>;

export function listings(db: Database, files: Files): Listings {
  return {
    totals: () =>
      db.read(async (sql) => {
        const count = (state: string): string => `count(*) FILTER (WHERE state = '${state}')`;
        const { oldestWaiting, ...counts } = (await sql.get(
          `SELECT * FROM
             (SELECT ${count("waiting")} AS waiting, ${count("running")} AS running, ${count("failed")} AS failed,
                ${count("set-aside")} AS "setAside", min(received_at) FILTER (WHERE state = 'waiting') AS "oldestWaiting"
              FROM messages WHERE ${UNFINISHED}) AS messages,
             (SELECT ${count("pending")} AS "pendingReplies", ${count("set-aside")} AS "setAsideReplies"
              FROM replies WHERE ${UNDELIVERED}) AS replies`,
        )) as Totals;
        const pauses = await sql.all<PauseTotal>(
          `SELECT DISTINCT ON (cause) pause_cause AS cause, count(*) OVER (PARTITION BY pause_cause), conversation, paused_until AS until
           FROM line WHERE paused_until > 0 ORDER BY cause, until`,
        );
        return { ...counts, ...(oldestWaiting && { oldestWaiting }), ...(pauses.length > 0 && { pauses }) };
      }),

    listMessages: (query) =>
      db.read(async (sql) => {
        const indexed =
          "states" in query &&
          !query.states.some((state) => ["finished", "stopped", "dropped"].includes(state));
        const which =
          "states" in query ? `state = ANY($1) AND ${indexed ? UNFINISHED : true}` : "conversation = $1";
        const rows = await sql.all<MessageSummary>(
          `SELECT id, conversation, "user", state, reason, received_at AS "receivedAt", preview
           FROM messages JOIN events ON message = id WHERE ${which} AND id < $3
             AND coalesce(received_at >= $4, true) AND coalesce(received_at < $5, true) ORDER BY id DESC LIMIT $2`,
          "states" in query ? query.states : query.conversation,
          query.limit,
          query.before ?? Number.MAX_SAFE_INTEGER,
          query.since,
          query.until,
        );
        return rows.map((row) => ({ ...row, user: row.user ?? undefined, reason: row.reason ?? undefined }));
      }),

    showMessage: (id) =>
      db.read(async (sql) => {
        const row = await sql.get<HistoryRow>(
          `SELECT ${HISTORY_COLUMNS} FROM messages JOIN events ON message = id WHERE id = $1`,
          id,
        );
        if (!row) return undefined;
        const replies = await sql.all<ReplyRow>(
          "SELECT * FROM replies WHERE message = $1 ORDER BY position",
          id,
        );
        const history = toMessageHistory(
          row,
          replies.map((reply) => replyWithPaths(toReplyHistory(reply), files.local)),
        );
        return { ...history, event: eventWithPaths(history.event, files.local) };
      }),

    listConversations: (limit, before = Number.MAX_SAFE_INTEGER) =>
      db.read(async (sql) => {
        const rows = await sql.all<Omit<ConversationListing, "state"> & { state: string | null }>(
          `SELECT conversation, id AS "lastMessage", coalesce(ended_at, started_at, received_at) AS "activeAt",
             (SELECT count(*) FROM messages WHERE conversation = latest.conversation AND open) AS open,
             (SELECT paused_until FROM line WHERE conversation = latest.conversation) AS "pausedUntil",
             (SELECT state FROM conversations WHERE conversation = latest.conversation)
           FROM messages AS latest
           WHERE id < $2 AND NOT EXISTS (SELECT FROM messages WHERE conversation = latest.conversation AND id > latest.id)
           ORDER BY id DESC LIMIT $1`,
          limit,
          before,
        );
        return rows.map((row) => ({
          ...row,
          state: JSON.parse(row.state ?? "{}"),
          pausedUntil: row.pausedUntil || undefined,
        }));
      }),

    filesInUse: () =>
      db.read(
        async (sql) =>
          new Set((await sql.all<{ path: string }>(FILES_IN_USE)).map(({ path }) => files.local(path))),
      ),
  };
}
