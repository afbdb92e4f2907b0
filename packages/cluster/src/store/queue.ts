import type { ConversationChange, EndPausesOptions, Pause, StoreChange } from "@hooman/router";
import { EventEmitter } from "eventemitter3";
import type { Database } from "../database/database.ts";
import type { Hint } from "../database/hints.ts";
import type { Sql } from "../database/sql.ts";
import type { Transaction } from "../database/transaction.ts";
import type { Mail } from "../mail.ts";

const CLAIMABLE = "holder IS NULL AND paused_until = 0";
/** Each conversation that a node holds makes it this much slower to claim another, so the emptiest tends to win. */
const CLAIM_DELAY = { eachMs: 4, maxMs: 40 };

export function conversationLock(conversation: string): string {
  return `conversation ${conversation}`;
}

/** The conversations that wait for a node, and those that have one. Its table is `line`. */
export class Queue extends EventEmitter<{ change: [change: StoreChange] }> {
  /** Those that this node has claimed and not released, even if it has lost them since. */
  readonly held = new Set<string>();
  readonly #db: Database;
  readonly #mail: Mail;

  constructor(db: Database, mail: Mail) {
    super();
    this.#db = db;
    this.#mail = mail;
    db.on("hint", (hint) => this.#handleHint(hint));
    mail.on("change", (change) => this.emit("change", change));
  }

  async join(
    tx: Transaction,
    { conversation, server }: { conversation: string; server: string },
    liftsLoopPause: boolean,
    interrupts?: { user?: string; before: number },
  ): Promise<void> {
    const row = await tx.get<{ holder: number | null }>(
      `INSERT INTO line (conversation, server) VALUES ($1, $2) ON CONFLICT (conversation)
       DO UPDATE SET paused_until = CASE WHEN $3 AND line.pause_cause = 'loop' THEN 0 ELSE line.paused_until END RETURNING holder`,
      conversation,
      server,
      liftsLoopPause,
    );
    if (interrupts) await this.tell(tx, { type: "waiting", conversation, interrupts });
    tx.hint({ about: "conversation", conversation, holder: row?.holder ?? null });
  }

  /** Gives a change that must not be lost to this node's watchers, and to those of the conversation's holder. */
  async tell(tx: Transaction, change: ConversationChange, toHolder = change): Promise<void> {
    const other = await tx.get<{ holder: number }>(
      "SELECT holder FROM line WHERE conversation = $1 AND holder <> $2",
      change.conversation,
      tx.node ?? 0,
    );
    if (other) await this.#mail.sendIn(tx, other.holder, "change", toHolder);
    tx.afterCommit(() => this.emit("change", change));
  }

  /** Omits conversations that another node has a free slot for, so that this node closes no idle session to make room for them. */
  async count(sql: Sql, limit: number): Promise<Map<string, number>> {
    if (this.#db.membership === "lost") return new Map();
    const rows = await sql.all<{ server: string; count: number; own: number; others: number }>(
      `WITH free AS (
         SELECT coalesce(sum(free) FILTER (WHERE id = $2), 0) AS own, coalesce(sum(free) FILTER (WHERE id <> $2), 0) AS others
         FROM (SELECT id, greatest(slots - (SELECT count(*) FROM line WHERE holder = id), 0) AS free FROM nodes) AS each
       )
       SELECT server, own, others,
         (SELECT count(*) FROM (
            SELECT FROM line WHERE server = known.server AND ${CLAIMABLE} LIMIT $1::bigint + others
          ) AS first) AS count
       FROM (SELECT DISTINCT server FROM backlogs) AS known, free ORDER BY count DESC`,
      limit,
      this.#db.node,
    );
    const { own = 0, others = 0 } = rows[0] ?? {};
    const waiting = rows.reduce((sum, { count }) => sum + count, 0);
    for (let hidden = Math.min(waiting - own, others); hidden > 0; hidden--) {
      rows.reduce((longest, row) => (row.count > longest.count ? row : longest)).count--;
    }
    return new Map(
      rows.flatMap(({ server, count }) => (count > 0 ? [[server, Math.min(count, limit)]] : [])),
    );
  }

  async claim(server: string): Promise<string | undefined> {
    let claimed: string | undefined;
    await this.#db.writeIfMember([], async (tx) => {
      const conversation = await this.#takeFirst(tx, server);
      tx.afterCommit(() => {
        // The lease may have been lost before the commit was confirmed. The claim is then void.
        if (conversation === undefined || tx.node !== this.#db.node) return;
        this.held.add(conversation);
        claimed = conversation;
      });
    });
    return claimed;
  }

  async #takeFirst(tx: Transaction, server: string): Promise<string | undefined> {
    if (tx.node === undefined) throw new Error("Only a node can claim a conversation. Call join() first.");
    const row = await tx.get<{ conversation: string }>(
      `UPDATE line SET holder = $2 WHERE conversation = (
         SELECT conversation FROM line WHERE server = $1 AND ${CLAIMABLE} ORDER BY ticket LIMIT 1 FOR UPDATE SKIP LOCKED
       ) RETURNING conversation`,
      server,
      tx.node,
    );
    return row?.conversation;
  }

  async release(tx: Transaction, conversation: string): Promise<void> {
    const sql = "UPDATE line SET holder = NULL, ticket = DEFAULT WHERE conversation = $1 AND holder = $2";
    await tx.run(sql, conversation, tx.node);
    if (!(await this.leaveIfDone(tx, conversation)))
      tx.hint({ about: "conversation", conversation, holder: null });
  }

  /** Takes the conversation out of the queue if nobody holds it and nothing of it is open. Returns whether it did. */
  async leaveIfDone(tx: Transaction, conversation: string): Promise<boolean> {
    const left = await tx.run(
      `DELETE FROM line WHERE conversation = $1 AND holder IS NULL
       AND NOT EXISTS (SELECT FROM messages WHERE conversation = $1 AND open)`,
      conversation,
    );
    if (left > 0) return true;
    // A holder keeps the row, but a pause must not outlast the messages that it was for.
    await tx.run(
      `UPDATE line SET paused_until = 0 WHERE conversation = $1 AND paused_until > 0
       AND NOT EXISTS (SELECT FROM messages WHERE conversation = $1 AND open)`,
      conversation,
    );
    return false;
  }

  async pause(tx: Transaction, conversation: string, { cause, until }: Pause, now: number): Promise<void> {
    const sql = "UPDATE line SET paused_at = $2, paused_until = $3, pause_cause = $4 WHERE conversation = $1";
    await tx.run(sql, conversation, now, until, cause);
  }

  /** It takes no conversation's lock, so it skips the rows that other nodes are writing. A later call gets those. */
  async endPauses(tx: Transaction, { now, setBack, cause }: EndPausesOptions): Promise<number | undefined> {
    const paused = (which: string): string =>
      `conversation IN (SELECT conversation FROM line WHERE paused_until > 0 AND (${which}) FOR UPDATE SKIP LOCKED)`;
    if (setBack !== undefined) {
      const shift = "greatest($1, paused_at - $2)";
      const sql = `UPDATE line SET paused_at = paused_at - ${shift}, paused_until = paused_until - ${shift}`;
      await tx.run(`${sql} WHERE ${paused(`${shift} > 0`)}`, setBack, now);
    }
    const lift = (which: string, value: unknown): Promise<number> =>
      tx.run(`UPDATE line SET paused_until = 0 WHERE ${paused(which)}`, value);
    const lifted =
      (await lift("paused_until <= $1", now)) + (cause ? await lift("pause_cause = $1", cause) : 0);
    if (lifted > 0) tx.hint({ about: "queue" });
    const row = await tx.get<{ next: number | null }>(
      "SELECT min(paused_until) AS next FROM line WHERE paused_until > 0",
    );
    return row?.next ?? undefined;
  }

  /** Lifts a pause, and returns whether there was one. */
  async resume(tx: Transaction, conversation: string): Promise<boolean> {
    const row = await tx.get<{ holder: number | null }>(
      "UPDATE line SET paused_until = 0 WHERE conversation = $1 AND paused_until > 0 RETURNING holder",
      conversation,
    );
    if (row) tx.hint({ about: "conversation", conversation, holder: row.holder });
    return row !== undefined;
  }

  /** Tells the watchers that this node's conversations are no longer its own, or may not be. */
  lose(): void {
    for (const conversation of this.held) this.emit("change", { type: "lost", conversation });
  }

  #handleHint(hint: Hint): void {
    const wake = (conversation: string): void => void this.emit("change", { type: "waiting", conversation });
    if (hint.about === "everything" || hint.about === "queue") this.emit("change", { type: "missed" });
    if (hint.about !== "conversation") return;
    if (hint.holder === this.#db.node) wake(hint.conversation);
    else if (hint.holder === null) {
      setTimeout(wake, Math.min(this.held.size * CLAIM_DELAY.eachMs, CLAIM_DELAY.maxMs), hint.conversation);
    }
  }
}
