// The reads that are the same SQL in SQLite and in PostgreSQL. The cluster's store uses them too.
import type { GrantStore, StoredGrant } from "@hooman/relay";
import type {
  ConversationListing,
  ConversationSummary,
  Inspection,
  PauseTotal,
  Senders,
  Store,
  Totals,
} from "@hooman/router";
import {
  type EditRow,
  HISTORY_COLUMNS,
  type HistoryRow,
  type ReplyRow,
  SPENDING_SUMS,
  toEdit,
  toMessageHistory,
  toReplyHistory,
  UNDELIVERED,
} from "./rows.ts";

/** Runs a query after the store's earlier writes. Its parameters are `$1`, `$2` and so on. */
export type Select = <Row>(sql: string, ...values: (string | number)[]) => Promise<Row[]>;

export type Reads = Pick<Store, "describe" | "transcript" | "edits"> &
  Pick<Inspection, "totals" | "showMessage" | "listConversations" | "listSpending"> &
  Pick<GrantStore, "listGrants" | "listDecisions"> &
  Pick<Senders, "listNamespaces">;

const UNBOUNDED = Number.MAX_SAFE_INTEGER;

/** Steps from one conversation to the next in the index, and so reads none of their histories. */
const FIRST_CONVERSATIONS = `WITH RECURSIVE known (name) AS (
    SELECT min(conversation) FROM messages
    UNION ALL SELECT (SELECT min(conversation) FROM messages WHERE conversation > name) FROM known WHERE name NOTNULL
  )
  SELECT (SELECT max(id) FROM messages WHERE conversation = name) FROM known WHERE name NOTNULL ORDER BY 1 DESC LIMIT $1`;
/** Goes on down the messages, because visiting every conversation for each page would be quadratic. */
const FURTHER_CONVERSATIONS = `SELECT id FROM messages AS one
  WHERE id < $2 AND id = (SELECT max(id) FROM messages WHERE conversation = one.conversation) ORDER BY id DESC LIMIT $1`;

/** A read of several queries asks for them all at once, so that in SQLite no write comes between them. */
export function sharedReads(select: Select): Reads {
  return { ...conversationReads(select), ...operatorReads(select) };
}

function conversationReads(select: Select): Pick<Reads, "describe" | "transcript" | "edits"> {
  return {
    async describe(conversation) {
      const [[row], [pause], groups] = await Promise.all([
        select<{ state: string }>("SELECT state FROM conversations WHERE conversation = $1", conversation),
        select<Pick<ConversationSummary, "pausedUntil" | "pausedFor">>(
          `SELECT paused_until AS "pausedUntil", pause_cause AS "pausedFor" FROM line WHERE conversation = $1 AND paused_until > 0`,
          conversation,
        ),
        select<ConversationSummary["open"][number]>(
          `SELECT "user", state, count(*) AS count, min(CASE state WHEN 'running' THEN started_at ELSE received_at END) AS since
           FROM open_messages WHERE conversation = $1 GROUP BY "user", state ORDER BY min(id)`,
          conversation,
        ),
      ]);
      const open = groups.map((group) => ({ ...group, user: group.user ?? undefined }));
      return { state: JSON.parse(row?.state ?? "{}"), ...pause, open };
    },

    async transcript(conversation, since, limit) {
      const rows = await select<{ user: string | null; event: string; reply: string | null }>(
        `SELECT "user", event, (SELECT reply FROM replies WHERE replies.id = reply_id) AS reply
         FROM messages JOIN events ON message = id
         WHERE conversation = $1 AND id >= $2 AND state = 'finished' AND NOT is_command ORDER BY id DESC LIMIT $3`,
        ...[conversation, since, limit],
      );
      return rows.reverse().map(({ user, event, reply }) => ({
        user: user ?? undefined,
        content: JSON.parse(event).content,
        answer: reply ? JSON.parse(reply).text : undefined,
      }));
    },

    async edits(conversation, after, limit) {
      const rows = await select<EditRow>(
        `SELECT id, edits AS original, event, (SELECT event FROM events WHERE message = edits) AS before
         FROM messages JOIN events ON message = id
         WHERE conversation = $1 AND id > $2 AND edits IS NOT NULL ORDER BY id LIMIT $3`,
        ...[conversation, after, limit],
      );
      return rows.map(toEdit);
    },
  };
}

function operatorReads(select: Select): Omit<Reads, "describe" | "transcript" | "edits"> {
  return {
    async totals() {
      const kept = "SELECT count(*) FROM messages WHERE state IN ('failed', 'set-aside') AND state";
      const undelivered = `SELECT count(*) FROM replies WHERE ${UNDELIVERED} AND state`;
      const [[row], pauses] = await Promise.all([
        select<Totals>(
          `SELECT count(*) FILTER (WHERE state = 'waiting') AS waiting,
             count(*) FILTER (WHERE state = 'running') AS running,
             min(received_at) FILTER (WHERE state = 'waiting') AS "oldestWaiting",
             (${kept} = 'failed') AS failed,
             (${kept} = 'set-aside') AS "setAside",
             (${undelivered} = 'pending') AS "pendingReplies",
             (${undelivered} = 'set-aside') AS "setAsideReplies"
           FROM open_messages`,
        ),
        select<PauseTotal>(
          `SELECT cause, count, until,
             (SELECT conversation FROM line WHERE paused_until > 0 AND paused_until = until AND pause_cause = cause LIMIT 1) AS conversation
           FROM (
             SELECT pause_cause AS cause, count(*) AS count, min(paused_until) AS until FROM line WHERE paused_until > 0 GROUP BY 1
           ) AS pauses ORDER BY cause`,
        ),
      ]);
      const { oldestWaiting, ...counts } = row as Totals;
      return { ...counts, ...(oldestWaiting && { oldestWaiting }), ...(pauses.length > 0 && { pauses }) };
    },

    async showMessage(id) {
      const [[row], replies] = await Promise.all([
        select<HistoryRow>(
          `SELECT ${HISTORY_COLUMNS} FROM messages JOIN events ON message = id WHERE id = $1`,
          id,
        ),
        select<ReplyRow>("SELECT * FROM replies WHERE message = $1 ORDER BY position", id),
      ]);
      return row && toMessageHistory(row, replies.map(toReplyHistory));
    },

    async listConversations(limit, before) {
      const [latest, values] =
        before === undefined ? [FIRST_CONVERSATIONS, []] : [FURTHER_CONVERSATIONS, [before]];
      const rows = await select<Omit<ConversationListing, "state"> & { state: string | null }>(
        `SELECT conversation, id AS "lastMessage", coalesce(ended_at, started_at, received_at) AS "activeAt",
           (SELECT count(*) FROM open_messages WHERE conversation = latest.conversation) AS open,
           (SELECT paused_until FROM line WHERE conversation = latest.conversation) AS "pausedUntil",
           (SELECT state FROM conversations WHERE conversation = latest.conversation) AS state
         FROM messages AS latest WHERE id IN (${latest}) ORDER BY id DESC`,
        ...[limit, ...values],
      );
      return rows.map((row) => ({
        ...row,
        state: JSON.parse(row.state ?? "{}"),
        pausedUntil: row.pausedUntil || undefined,
      }));
    },

    listSpending: (per, since, limit, until = UNBOUNDED) =>
      select(
        `SELECT name, ${SPENDING_SUMS} FROM spending WHERE per = $1 AND hour >= $2 AND hour < $3
         GROUP BY name ORDER BY sum(usd) DESC, sum(turns) DESC, name LIMIT $4`,
        ...[per, since, until, limit],
      ),

    async listGrants({ after = 0, limit } = { limit: UNBOUNDED }) {
      const rows = await select<StoredGrant>(
        `SELECT id, server, "user", conversation, action, granted_at AS "grantedAt", used_at AS "usedAt"
         FROM grants WHERE id > $1 ORDER BY id LIMIT $2`,
        ...[after, limit],
      );
      return rows.map(({ conversation, ...grant }) => (conversation ? { ...grant, conversation } : grant));
    },

    async listDecisions({ after = 0, before, since = 0, until = UNBOUNDED, message, limit }) {
      const [ofMessage, values] = message === undefined ? ["", []] : ["AND message = $6", [message]];
      const rows = await select<{ id: number; decision: string }>(
        `SELECT id, decision FROM decisions WHERE id > $1 AND id < $2 AND at >= $3 AND at < $4 ${ofMessage}
         ORDER BY id ${before === undefined ? "" : "DESC"} LIMIT $5`,
        ...[after, before ?? UNBOUNDED, since, until, limit, ...values],
      );
      return rows.map(({ id, decision }) => ({ id, ...JSON.parse(decision) }));
    },

    async listNamespaces() {
      const rows = await select<{ namespace: string }>("SELECT DISTINCT namespace FROM records");
      return rows.map(({ namespace }) => namespace);
    },
  };
}
