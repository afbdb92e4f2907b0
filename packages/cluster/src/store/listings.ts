import type { ConversationListing, Inspection, MessageSummary, Totals } from "@hooman/router";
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
        return oldestWaiting ? { ...counts, oldestWaiting } : counts;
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
           FROM messages JOIN events ON message = id WHERE ${which} ORDER BY id DESC LIMIT $2`,
          "states" in query ? query.states : query.conversation,
          query.limit,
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

    listConversations: (limit) =>
      db.read(async (sql) => {
        const rows = await sql.all<Omit<ConversationListing, "state"> & { state: string | null }>(
          `SELECT conversation, coalesce(ended_at, started_at, received_at) AS "activeAt",
             (SELECT count(*) FROM messages WHERE conversation = latest.conversation AND open) AS open,
             (SELECT paused_until FROM line WHERE conversation = latest.conversation) AS "pausedUntil",
             (SELECT state FROM conversations WHERE conversation = latest.conversation)
           FROM messages AS latest
           WHERE NOT EXISTS (SELECT FROM messages WHERE conversation = latest.conversation AND id > latest.id)
           ORDER BY id DESC LIMIT $1`,
          limit,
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
