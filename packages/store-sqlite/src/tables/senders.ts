import { setImmediate } from "node:timers/promises";
import type { KnownSender, Senders, SentMessage } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { type Rewrite, redactions, WITHOUT_ARGUMENTS } from "../redaction.ts";

/** A scheduled task is stored under the server that sent it, and its origin names its author's. */
const SENT = `(SELECT id, conversation, state, user, received_at, ifnull(event ->> '$.origin.server', server) AS server
  FROM messages LEFT JOIN events ON message = id WHERE user NOT NULL)`;

/** Counting a million messages at once would hold up every turn for seconds. */
const COUNTED_AT_ONCE = 5000;

export function senders(db: Database): Senders {
  function rewrite(message: number, { table, column, key, owner, apply }: Rewrite): void {
    const sql = `SELECT ${key} AS id, ${column} AS stored FROM ${table} WHERE ${owner} = ? AND ${column} NOT NULL`;
    for (const { id, stored } of db.all<{ id: number; stored: string }>(sql, message)) {
      const next = apply(stored);
      if (next !== stored) db.run(`UPDATE ${table} SET ${column} = ? WHERE ${key} = ?`, next, id);
    }
  }

  /** The senders of the next messages, and the last of those messages if there may be more. */
  function countSome(after: number): Promise<{ senders: KnownSender[]; last: number | undefined }> {
    return db.call("read", () => {
      const sql = "SELECT id FROM messages WHERE id > ? ORDER BY id LIMIT 1 OFFSET ?";
      const last = db.get<{ id: number }>(sql, after, COUNTED_AT_ONCE)?.id;
      const senders = db.all<KnownSender>(
        `SELECT server, user, count(*) AS messages, max(received_at) AS lastSeen FROM ${SENT} WHERE id > ? AND id <= ? GROUP BY 1, 2`,
        after,
        last ?? Number.MAX_SAFE_INTEGER,
      );
      return { senders, last };
    });
  }

  return {
    async listSenders() {
      const known = new Map<string, KnownSender>();
      for (let after: number | undefined = 0; after !== undefined; await setImmediate()) {
        const step = await countSome(after);
        for (const one of step.senders) {
          const key = `${one.server}\0${one.user}`;
          const { messages = 0, lastSeen = 0 } = known.get(key) ?? {};
          known.set(key, {
            ...one,
            messages: messages + one.messages,
            lastSeen: Math.max(lastSeen, one.lastSeen),
          });
        }
        after = step.last;
      }
      return [...known].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, sender]) => sender);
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

    listNamespaces: () =>
      db.call("read", () =>
        db
          .all<{ namespace: string }>("SELECT DISTINCT namespace FROM records")
          .map(({ namespace }) => namespace),
      ),
  };
}
