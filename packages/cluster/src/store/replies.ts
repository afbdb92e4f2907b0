import type { Delivery, Origin, Outbox, Reply } from "@hooman/core";
import type { Inspection } from "@hooman/router";
import {
  pageLength,
  type ReplyRow,
  toPendingReply,
  toReplyHistory,
  UNDELIVERED,
} from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";
import type { Hint } from "../database/hints.ts";
import type { Transaction } from "../database/transaction.ts";
import { type Files, replyWithPaths } from "./files.ts";
import { heldElsewhere } from "./intake.ts";

interface Chat {
  readonly server: string;
  readonly chat: string;
}

const PENDING_IN_CHAT = "state = 'pending' AND server = $1 AND fingerprint(chat) = fingerprint($2)";

export function chatLock({ server, session = "" }: Origin): string {
  return `chat ${server} ${session}`;
}

/** Only the first pending reply of a chat has a due time. It needs the locks of the replies' chats. */
export async function addReplies(
  tx: Transaction,
  message: number,
  replies: readonly Reply[],
  now: number,
): Promise<void> {
  for (const reply of replies) {
    const { server, session = "" } = reply.origin;
    await tx.run(
      `INSERT INTO replies (server, chat, stored_at, id, message, reply, files, state, due_at)
       VALUES ($1, $2, $3, $4, $5, $6, $7, 'pending',
         CASE WHEN NOT EXISTS (SELECT FROM replies WHERE ${PENDING_IN_CHAT}) THEN $3::bigint END)
       ON CONFLICT DO NOTHING`,
      server,
      session,
      now,
      reply.id,
      message,
      JSON.stringify(reply),
      reply.attachments ?? [],
    );
    tx.hint({ about: "replies", server });
  }
}

/** The outbox. To any node but a channel's holder, that channel has no replies. */
export function outbox(
  db: Database,
  files: Files,
): Outbox & Pick<Inspection, "listReplies" | "retryReply" | "dropReply"> {
  /** The servers whose replies were read here. After missed hints, each must be read again. */
  const servers = new Set<string>();

  /** Runs `change` under the lock of the reply's chat and, if it did something, lets the chat go on. */
  function amend(id: string, change: (tx: Transaction, chat: Chat) => Promise<number>): Promise<boolean> {
    const found = db.unordered.get<Chat>("SELECT server, chat FROM replies WHERE id = $1", id);
    const locks = found.then((row) => (row ? [chatLock({ server: row.server, session: row.chat })] : []));
    return db.write(locks, async (tx) => {
      const chat = await found;
      if (!chat || (await change(tx, chat)) === 0) return false;
      await tx.run(
        `UPDATE replies SET due_at = stored_at
         WHERE position = (SELECT min(position) FROM replies WHERE ${PENDING_IN_CHAT}) AND due_at IS NULL`,
        chat.server,
        chat.chat,
      );
      return true;
    });
  }

  /** Gives 1 only if a further reply waits in the chat. */
  function settle(tx: Transaction, { server, chat }: Chat, id: string, delivery: Delivery): Promise<number> {
    return tx.run(
      `WITH settled AS (
         UPDATE replies SET state = $5, due_at = $6, error = $7, failures = failures + ($7::text IS NOT NULL)::int
         WHERE id = $4 AND state = 'pending' AND NOT ${heldElsewhere("$1", "$3")} RETURNING id
       ) SELECT FROM settled WHERE EXISTS (SELECT FROM replies WHERE ${PENDING_IN_CHAT} AND id <> $4)`,
      ...[server, chat, tx.node, id],
      ...(delivery.state === "postponed" ? ["pending", Math.ceil(delivery.dueAt)] : [delivery.state, null]),
      delivery.state === "delivered" ? null : delivery.error,
    );
  }

  return {
    nextReplies: (server, limit) =>
      db.read(async (sql) => {
        servers.add(server);
        const rows = await sql.all<ReplyRow>(
          `SELECT * FROM replies WHERE server = $1 AND due_at IS NOT NULL AND NOT ${heldElsewhere("$1", "$2")}
           ORDER BY due_at, position LIMIT $3`,
          server,
          // No node has this id, so a fenced one is not taken for the holder of a channel that has none.
          db.node ?? 0,
          limit,
        );
        const replies = rows.map(toPendingReply);
        await files.download(
          sql,
          replies.flatMap(({ attachments = [] }) => attachments),
        );
        return replies.map((reply) => replyWithPaths(reply, files.local));
      }),

    async settleReply(id, delivery) {
      await amend(id, (tx, chat) => settle(tx, chat, id, delivery));
    },

    watchReplies(listener) {
      const hear = (hint: Hint): void => {
        if (hint.about === "replies") listener(hint.server);
        else if (hint.about === "everything") for (const server of servers) listener(server);
      };
      db.on("hint", hear);
      return () => db.off("hint", hear);
    },

    listReplies: (limit, after = 0) =>
      db.read(async (sql) => {
        const select = <Row>(columns: string, count: number): Promise<Row[]> =>
          sql.all(
            `SELECT ${columns} FROM replies WHERE ${UNDELIVERED} AND position > $1 ORDER BY position LIMIT $2`,
            after,
            count,
          );
        const rows = await select<ReplyRow>(
          "*",
          pageLength(await select("octet_length(reply) AS bytes", limit)),
        );
        return rows.map((row) => replyWithPaths(toReplyHistory(row), files.local));
      }),

    retryReply: (id, now) =>
      amend(id, async (tx, { server, chat }) => {
        const sql = `UPDATE replies SET state = 'pending', stored_at = $2, failures = 0 WHERE id = $1 AND ${UNDELIVERED}`;
        if ((await tx.run(sql, id, now)) === 0) return 0;
        tx.hint({ about: "replies", server });
        return tx.run(`UPDATE replies SET due_at = NULL WHERE ${PENDING_IN_CHAT}`, server, chat);
      }),

    dropReply: (id) =>
      amend(id, (tx, { server }) => {
        tx.hint({ about: "replies", server });
        return tx.run(
          `UPDATE replies SET state = 'dropped', due_at = NULL WHERE id = $1 AND ${UNDELIVERED}`,
          id,
        );
      }),
  };
}
