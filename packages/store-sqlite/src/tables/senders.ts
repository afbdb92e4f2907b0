import type { KnownSender, Senders, SentMessage } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { type Rewrite, redactions, WITHOUT_ARGUMENTS } from "../redaction.ts";

/** A scheduled task is stored under the server that sent it, and its origin names its author's. */
const SENT = `(SELECT id, conversation, state, user, received_at, ifnull(event ->> '$.origin.server', server) AS server
  FROM messages LEFT JOIN events ON message = id WHERE user NOT NULL)`;

export function senders(db: Database): Senders {
  function rewrite(message: number, { table, column, key, owner, apply }: Rewrite): void {
    const sql = `SELECT ${key} AS id, ${column} AS stored FROM ${table} WHERE ${owner} = ? AND ${column} NOT NULL`;
    for (const { id, stored } of db.all<{ id: number; stored: string }>(sql, message)) {
      const next = apply(stored);
      if (next !== stored) db.run(`UPDATE ${table} SET ${column} = ? WHERE ${key} = ?`, next, id);
    }
  }

  return {
    listSenders: () =>
      db.call("read", () =>
        db.all<KnownSender>(
          `SELECT server, user, count(*) AS messages, max(received_at) AS lastSeen FROM ${SENT} GROUP BY 1, 2 ORDER BY 1, 2`,
        ),
      ),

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
