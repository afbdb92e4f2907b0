import type { KnownSender, Senders, SentMessage } from "@hooman/router";
import { type Rewrite, redactions, WITHOUT_ARGUMENTS } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";
import type { Transaction } from "../database/transaction.ts";

/**
 * A scheduled task is stored under the server that sent it, and its origin names its author's. PostgreSQL's JSON
 * refuses a NUL, so only the server's name is read as JSON.
 */
const SENT = `(SELECT id, conversation, state, "user", received_at,
    coalesce(substring(origin FROM '"server":("(?:[^"\\\\]|\\\\.)*")')::json #>> '{}', server) AS server
  FROM messages LEFT JOIN events ON message = id WHERE "user" IS NOT NULL) AS sent`;

export function senders(db: Database): Omit<Senders, "listNamespaces"> {
  return {
    listSenders: () =>
      db.read((sql) =>
        sql.all<KnownSender>(
          `SELECT server, "user", count(*) AS messages, max(received_at) AS "lastSeen" FROM ${SENT} GROUP BY 1, 2 ORDER BY 1, 2`,
        ),
      ),

    messagesFrom: ({ server, user }) =>
      db.read((sql) =>
        sql.all<SentMessage>(
          `SELECT id, conversation, state FROM ${SENT} WHERE "user" = $1 AND server = $2 ORDER BY id`,
          user,
          server,
        ),
      ),

    eraseMessage: (id) =>
      db.write([], async (tx) => {
        await tx.run(
          `WITH event AS (DELETE FROM events WHERE message = $1 RETURNING files),
             reply AS (DELETE FROM replies WHERE message = $1 RETURNING files)
           DELETE FROM files WHERE path IN (SELECT unnest(files) FROM event UNION SELECT unnest(files) FROM reply)`,
          id,
        );
        await tx.run('UPDATE messages SET "user" = NULL, steps = NULL, reason = NULL WHERE id = $1', id);
        await rewrite(tx, id, WITHOUT_ARGUMENTS);
      }),

    redactMessage: (id, redact) =>
      db.write([], async (tx) => {
        for (const each of redactions(redact)) await rewrite(tx, id, each);
      }),

    async findConversations(text) {
      const query = "SELECT conversation FROM conversations WHERE strpos(conversation || state, $1) > 0";
      const rows = await db.read((sql) => sql.all<{ conversation: string }>(query, text));
      return rows.map(({ conversation }) => conversation);
    },
  };
}

async function rewrite(
  tx: Transaction,
  message: number,
  { table, column, key, owner, apply }: Rewrite,
): Promise<void> {
  const sql = `SELECT ${key} AS id, ${column} AS stored FROM ${table} WHERE ${owner} = $1 AND ${column} IS NOT NULL FOR UPDATE`;
  for (const { id, stored } of await tx.all<{ id: number; stored: string }>(sql, message)) {
    const next = apply(stored);
    if (next !== stored) await tx.run(`UPDATE ${table} SET ${column} = $1 WHERE ${key} = $2`, next, id);
  }
}
