import type { Delivery, PendingReply, Reply } from "@hooman/core";
import type { ReplyHistory } from "@hooman/router";
import { type Database, LIMIT, Watchers } from "../database/database.ts";
import { pageLength, type ReplyRow, toPendingReply, toReplyHistory, UNDELIVERED } from "../rows.ts";

interface Chat {
  readonly server: string;
  readonly chat: string;
}

const PENDING_IN_CHAT = `${UNDELIVERED} AND state = 'pending' AND server = ?1 AND chat = ?2`;

/** The outbox. Only the first pending reply of a chat has a due time, so finding what to send is one seek. */
export class Replies {
  readonly watchers: Watchers<string>;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    this.watchers = new Watchers(db);
  }

  add(message: number, replies: readonly Reply[], now: number): void {
    for (const reply of replies) {
      const { server, session = "" } = reply.origin;
      this.#db.run(
        `INSERT INTO replies (server, chat, stored_at, id, message, reply, state, due_at)
         VALUES (?, ?, ?, ?, ?, ?, 'pending', iif(EXISTS (SELECT 1 FROM replies WHERE ${PENDING_IN_CHAT}), NULL, ?3))
         ON CONFLICT DO NOTHING`,
        server,
        session,
        now,
        reply.id,
        message,
        JSON.stringify(reply),
      );
      this.watchers.notify(server);
    }
  }

  next(server: string, limit: number): PendingReply[] {
    return this.#db
      .all<ReplyRow>(
        `SELECT reply, stored_at, due_at, failures FROM replies
         WHERE server = ? AND due_at IS NOT NULL ORDER BY due_at ${LIMIT}`,
        server,
        limit,
      )
      .map(toPendingReply);
  }

  settle(id: string, delivery: Delivery): void {
    const chat = this.#db.get<Chat>(
      `UPDATE replies SET state = ?, due_at = ?, error = ?3, failures = failures + (?3 IS NOT NULL)
       WHERE id = ? AND state = 'pending' RETURNING server, chat`,
      delivery.state === "postponed" ? "pending" : delivery.state,
      delivery.state === "postponed" ? Math.ceil(delivery.dueAt) : null,
      delivery.state === "delivered" ? null : delivery.error,
      id,
    );
    if (chat && delivery.state !== "postponed") this.#promote(chat);
  }

  retry(id: string, now: number): boolean {
    const chat = this.#db.get<Chat>(
      `UPDATE replies SET state = 'pending', stored_at = ?, failures = 0 WHERE id = ? AND ${UNDELIVERED}
       RETURNING server, chat`,
      now,
      id,
    );
    if (chat)
      this.#db.run(`UPDATE replies SET due_at = NULL WHERE ${PENDING_IN_CHAT}`, chat.server, chat.chat);
    return this.#changed(chat);
  }

  drop(id: string): boolean {
    const sql = `UPDATE replies SET state = 'dropped', due_at = NULL WHERE id = ? AND ${UNDELIVERED} RETURNING server, chat`;
    return this.#changed(this.#db.get<Chat>(sql, id));
  }

  setAsideRemoved(servers: readonly string[], reason: string): void {
    const removed = this.#db
      .all<{ server: string }>("SELECT DISTINCT server FROM replies WHERE due_at IS NOT NULL")
      .filter(({ server }) => !servers.includes(server));
    for (const { server } of removed) {
      this.#db.run(
        `UPDATE replies SET state = 'set-aside', due_at = NULL, error = ? WHERE ${UNDELIVERED} AND state = 'pending' AND server = ?`,
        reason,
        server,
      );
    }
  }

  undelivered(limit: number, after: number | undefined): ReplyHistory[] {
    // The index finds the first page among any number of delivered replies. Using it again for each page would be quadratic.
    const from = after === undefined ? "replies INDEXED BY replies_undelivered" : "replies NOT INDEXED";
    const rows = this.#db.all<{ position: number; bytes: number }>(
      `SELECT position, octet_length(reply) AS bytes FROM replies WHERE position IN (
         SELECT position FROM ${from} WHERE ${UNDELIVERED} AND position > ? ORDER BY position LIMIT ?
       ) ORDER BY position`,
      after ?? 0,
      limit,
    );
    return rows
      .slice(0, pageLength(rows))
      .map(({ position }) =>
        toReplyHistory(this.#db.get("SELECT * FROM replies WHERE position = ?", position) as ReplyRow),
      );
  }

  #changed(chat: Chat | undefined): boolean {
    if (!chat) return false;
    this.#promote(chat);
    this.watchers.notify(chat.server);
    return true;
  }

  #promote({ server, chat }: Chat): void {
    this.#db.run(
      `UPDATE replies SET due_at = ifnull(due_at, stored_at)
       WHERE position = (SELECT position FROM replies WHERE ${PENDING_IN_CHAT} ORDER BY position LIMIT 1)`,
      server,
      chat,
    );
  }
}
