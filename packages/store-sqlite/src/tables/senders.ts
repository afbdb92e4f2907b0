import type { KnownSender, Senders, SentMessage } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { type Rewrite, redactions, WITHOUT_ARGUMENTS } from "../redaction.ts";

/** A scheduled task is stored under the server that sent it, and its origin names its author's. */
const SENT = `(SELECT id, conversation, state, user, received_at, ifnull(event ->> '$.origin.server', server) AS server
  FROM messages LEFT JOIN events ON message = id WHERE user NOT NULL)`;

/** Counting a million messages at once would hold up every turn for seconds. */
const COUNTED_AT_ONCE = 5000;

/** Adds the messages that have come since the last time to `senders`. No turn's commit pays for that. */
async function countSenders(db: Database, signal?: AbortSignal): Promise<void> {
  const countSome = (): boolean => {
    const after = db.get<{ last: number }>("SELECT last FROM senders_counted")?.last ?? 0;
    const next = "SELECT max(id) AS last FROM (SELECT id FROM messages WHERE id > ? ORDER BY id LIMIT ?)";
    const last = db.get<{ last: number | null }>(next, after, COUNTED_AT_ONCE)?.last;
    if (!last) return false;
    db.run(
      `INSERT INTO senders SELECT server, user, count(*), max(received_at) FROM ${SENT} WHERE id > ? AND id <= ? GROUP BY 1, 2
        ON CONFLICT DO UPDATE SET messages = messages + excluded.messages, last_seen = max(last_seen, excluded.last_seen)`,
      after,
      last,
    );
    db.run("UPDATE senders_counted SET last = ?", last);
    return true;
  };
  while (!signal?.aborted && (await db.call("write", countSome)));
}

/** Brings the counts up to date, so that a listing has little to add, and forgets who has not written since `cutOff`. */
export async function pruneSenders(db: Database, cutOff: number, signal: AbortSignal): Promise<void> {
  await countSenders(db, signal);
  await db.call("write", () => db.run("DELETE FROM senders WHERE last_seen < ?", cutOff));
}

export function senders(db: Database): Omit<Senders, "listNamespaces"> {
  function rewrite(message: number, { table, column, key, owner, apply }: Rewrite): void {
    const sql = `SELECT ${key} AS id, ${column} AS stored FROM ${table} WHERE ${owner} = ? AND ${column} NOT NULL`;
    for (const { id, stored } of db.all<{ id: number; stored: string }>(sql, message)) {
      const next = apply(stored);
      if (next !== stored) db.run(`UPDATE ${table} SET ${column} = ? WHERE ${key} = ?`, next, id);
    }
  }

  return {
    async listSenders() {
      await countSenders(db);
      const sql = "SELECT server, user, messages, last_seen AS lastSeen FROM senders ORDER BY server, user";
      return db.call("read", () => db.all<KnownSender>(sql));
    },

    messagesFrom: ({ server, user }) =>
      db.call("read", () =>
        db.all<SentMessage>(
          `SELECT id, conversation, state FROM ${SENT} WHERE user = ? AND server = ? ORDER BY id`,
          user,
          server,
        ),
      ),

    eraseMessage: (id) =>
      db.call("sync", () => {
        db.run(
          `DELETE FROM senders WHERE (server, user) IN (SELECT server, user FROM ${SENT} WHERE id = ?)`,
          id,
        );
        db.run("DELETE FROM events WHERE message = ?", id);
        db.run("DELETE FROM replies WHERE message = ?", id);
        db.run("UPDATE messages SET user = NULL, steps = NULL, reason = NULL WHERE id = ?", id);
        rewrite(id, WITHOUT_ARGUMENTS);
      }),

    redactMessage: (id, redact) =>
      db.call("sync", () => {
        for (const each of redactions(redact)) rewrite(id, each);
      }),

    findConversations: (text) =>
      db.call("read", () =>
        db
          .all<{ conversation: string }>(
            "SELECT conversation FROM conversations WHERE instr(conversation || state, ?)",
            text,
          )
          .map(({ conversation }) => conversation),
      ),
  };
}
