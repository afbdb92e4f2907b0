import type { ConversationChange, EndPausesOptions, Pause, StoreChange } from "@hooman/router";
import { EventEmitter } from "eventemitter3";
import type { Database } from "../database/database.ts";
import type { Hint } from "../database/hints.ts";
import type { Sql } from "../database/sql.ts";
import type { Transaction } from "../database/transaction.ts";
import { type Holds, holderOf, queueOf } from "../jobs/holds.ts";
import { JOB_TABLE } from "../jobs/jobs.ts";
import { RESPONSIVE } from "../jobs/lease.ts";
import type { Mail } from "../jobs/mail.ts";

/** For a row of `nodes`: how many conversations it holds. */
export const SLOTS_USED = "(SELECT count(*) FROM holds WHERE node = nodes.id AND kind = 'conversation')";
export const HOLDER = holderOf("conversation", "line.conversation");
const LAST_NODE = "(SELECT node FROM conversations WHERE conversation = line.conversation)";
const ENTRY = `conversation, server, ticket, ${LAST_NODE} AS node, ${HOLDER} AS holder`;
const HAS_OPEN = "EXISTS (SELECT FROM messages WHERE conversation = $1 AND open)";
/** The node that holds fewest has not taken it, as when that is still starting or busy with a large attachment. */
const OVERDUE = "queued_at < now() - interval '5 s'";
const BATCH = 1000;

interface Entry {
  readonly conversation: string;
  readonly server: string;
  readonly ticket: number;
  /** The name of the node that held it last. */
  readonly node: string | null;
  readonly holder: number | null;
}

export function conversationLock(conversation: string): string {
  return `conversation ${conversation}`;
}

/**
 * The conversations that have work. `line` has their order and their pauses, and each that is not paused is a job in
 * its server's queue. Its job is in the group of its last node, which the others pass over while that node has room.
 */
export class Queue extends EventEmitter<{ change: [change: StoreChange] }> {
  /** Those that this node has claimed and not released, even if it has lost them since. */
  readonly held = new Set<string>();
  readonly #db: Database;
  readonly #holds: Holds;
  readonly #mail: Mail;

  constructor(db: Database, holds: Holds, mail: Mail) {
    super();
    this.#db = db;
    this.#holds = holds;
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
    // The subquery sees the row as it was before.
    const entries = await tx.all<Entry & { begins: boolean }>(
      `INSERT INTO line (conversation, server) VALUES ($1, $2) ON CONFLICT (conversation)
       DO UPDATE SET paused_until = CASE WHEN $3 AND line.pause_cause = 'loop' THEN 0 ELSE line.paused_until END
       RETURNING ${ENTRY}, paused_until = 0 AND NOT EXISTS (SELECT FROM line WHERE conversation = $1 AND paused_until = 0) AS begins`,
      ...[conversation, server, liftsLoopPause],
    );
    await this.#sendJobs(
      tx,
      entries.filter(({ begins }) => begins),
    );
    if (interrupts) await this.tell(tx, { type: "waiting", conversation, interrupts });
    for (const { holder } of entries) tx.hint({ about: "conversation", conversation, holder });
  }

  /** Gives a change that must not be lost to this node's watchers, and to those of the conversation's holder. */
  async tell(tx: Transaction, change: ConversationChange, toHolder = change): Promise<void> {
    const sql = `SELECT ${holderOf("conversation", "$1")} AS holder`;
    const { holder } = (await tx.get<Pick<Entry, "holder">>(sql, change.conversation)) ?? {};
    if (holder && holder !== tx.node) await this.#mail.sendIn(tx, [[holder, "change", toHolder]]);
    tx.afterCommit(() => this.emit("change", change));
  }

  /**
   * While another node has room, this one is shown a conversation at a time, and so closes no idle session for any.
   * That is one of its own or, if it holds the fewest, one that is nobody's, or else one that is overdue.
   */
  async count(sql: Sql, limit: number): Promise<Map<string, number>> {
    if (this.#db.membership === "lost") return new Map();
    const { self, others } = await this.#withRoom(sql);
    if (!self && others.length > 0) return new Map();
    const rows = await sql.all<{ server: string; count: number }>(
      `SELECT server, (SELECT count(*) FROM (
         SELECT FROM (
           SELECT ${LAST_NODE} AS node, ${OVERDUE} AS overdue FROM line
           WHERE server = known.server AND paused_until = 0 AND ${HOLDER} IS NULL ORDER BY ticket LIMIT $1::bigint + ${BATCH}
         ) AS first WHERE node = $2 OR (($3 OR overdue) AND coalesce(node <> ALL($4), true)) LIMIT $1
       ) AS shown) FROM (SELECT DISTINCT server FROM backlogs) AS known`,
      others.length > 0 ? 1 : limit,
      self?.name,
      others.every(({ used }) => used >= (self?.used ?? 0)),
      others.map(({ name }) => name),
    );
    return new Map(rows.flatMap(({ server, count }) => (count > 0 ? [[server, count]] : [])));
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

  /** It needs the conversation's lock, as `join` does. So a message either finds the job gone, or is found here. */
  async release(tx: Transaction, conversation: string): Promise<void> {
    const isHeld = await tx.run(
      `INSERT INTO conversations SELECT $1, '{}', name FROM nodes WHERE id = $2 AND id = ${holderOf("conversation", "$1")}
       ON CONFLICT (conversation) DO UPDATE SET node = excluded.node`,
      ...[conversation, tx.node],
    );
    if (isHeld) await this.#requeue(tx, conversation);
  }

  /** Takes the conversation out of the line if nobody holds it and nothing of it is open. Returns whether it did. */
  async leaveIfDone(tx: Transaction, conversation: string): Promise<boolean> {
    const done = `conversation = $1 AND NOT ${HAS_OPEN}`;
    if (await tx.run(`DELETE FROM line WHERE ${done} AND ${HOLDER} IS NULL`, conversation)) return true;
    // A holder keeps the row, but a pause must not outlast the messages that it was for.
    await tx.run(`UPDATE line SET paused_until = 0 WHERE ${done} AND paused_until > 0`, conversation);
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
    const lifted = [
      ...(await this.#lift(tx, paused("paused_until <= $1"), now)),
      ...(cause ? await this.#lift(tx, paused("pause_cause = $1"), cause) : []),
    ];
    if (lifted.length > 0) tx.hint({ about: "queue" });
    const row = await tx.get<{ next: number | null }>(
      "SELECT min(paused_until) AS next FROM line WHERE paused_until > 0",
    );
    return row?.next ?? undefined;
  }

  /** Lifts a pause, and returns whether there was one. */
  async resume(tx: Transaction, conversation: string): Promise<boolean> {
    const [entry] = await this.#lift(tx, "conversation = $1 AND paused_until > 0", conversation);
    if (entry) tx.hint({ about: "conversation", conversation, holder: entry.holder });
    return entry !== undefined;
  }

  /** Sends the jobs that are missing after a migration, an import or a restore, or that pg-boss dropped for their age. */
  async sendMissingJobs(sql: Sql): Promise<void> {
    const entries = await sql.all<Entry>(
      `SELECT ${ENTRY} FROM line WHERE paused_until = 0 AND NOT EXISTS (
         SELECT FROM ${JOB_TABLE} WHERE singleton_key = encode(fingerprint(conversation), 'hex') AND state <= 'active'
       ) ORDER BY ticket`,
    );
    await this.#sendJobs(sql, entries);
  }

  /** Tells the watchers that this node's conversations are no longer its own, or may not be. */
  lose(): void {
    for (const conversation of this.held) this.emit("change", { type: "lost", conversation });
  }

  async #takeFirst(tx: Transaction, server: string): Promise<string | undefined> {
    if (tx.node === undefined) throw new Error("Only a node can claim a conversation. Call join() first.");
    const { others } = await tx.remembered("room", () => this.#withRoom(tx));
    const ignoreGroups = others.map(({ name }) => name);
    for (;;) {
      const next = await this.#holds.take(tx, "conversation", queueOf("conversation", server), {
        ignoreGroups,
      });
      if (next === undefined) return undefined;
      tx.hint({ about: "room" });
      if (await tx.get("SELECT FROM line WHERE conversation = $1 AND paused_until = 0", next)) return next;
      // Its job has outlived its messages, which were stopped or set aside, or its holder died during a pause.
      await tx.run("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", conversationLock(next));
      await this.#requeue(tx, next);
    }
  }

  /** Ends the conversation's job and, if there is more to do, sends another to the back of the queue. */
  async #requeue(tx: Transaction, conversation: string): Promise<void> {
    const sql = `UPDATE line SET ticket = DEFAULT, queued_at = DEFAULT WHERE conversation = $1
      RETURNING ${ENTRY}, paused_until = 0 AS ready, ${HAS_OPEN} AS open`;
    const entry = await tx.get<Entry & { ready: boolean; open: boolean }>(sql, conversation);
    await this.#holds.release(tx, "conversation", conversation);
    if (!entry?.open) await this.leaveIfDone(tx, conversation);
    else if (entry.ready) await this.#sendJobs(tx, [entry]);
    tx.hint({ about: "room" });
  }

  async #lift(tx: Transaction, which: string, value: unknown): Promise<Entry[]> {
    const entries = await tx.all<Entry>(
      `UPDATE line SET paused_until = 0 WHERE ${which} RETURNING ${ENTRY}`,
      value,
    );
    await this.#sendJobs(tx, entries);
    return entries;
  }

  async #sendJobs(sql: Sql, entries: readonly Entry[]): Promise<void> {
    for (const [server, all] of Map.groupBy(entries, ({ server }) => server)) {
      const jobs = all.map(({ conversation, ticket, node }) => ({
        name: conversation,
        // Jobs of one commit have the same time, so only a priority keeps their order. It has 32 bits.
        priority: -(ticket % 2 ** 31),
        group: node ? { id: node } : undefined,
      }));
      while (jobs.length > 0)
        await this.#holds.send(sql, queueOf("conversation", server), jobs.splice(0, BATCH));
    }
  }

  /** The nodes that have a free slot. */
  async #withRoom(sql: Sql) {
    const nodes = await sql.all<{ id: number; name: string; used: number }>(
      `SELECT id, name, used FROM nodes, LATERAL ${SLOTS_USED} AS held (used)
       WHERE CASE WHEN used < slots THEN id = $1 OR ${RESPONSIVE} END`,
      this.#db.node,
    );
    const { node } = this.#db;
    return { self: nodes.find(({ id }) => id === node), others: nodes.filter(({ id }) => id !== node) };
  }

  #handleHint(hint: Hint): void {
    if (hint.about === "everything" || hint.about === "queue") this.emit("change", { type: "missed" });
    if (hint.about === "room" || hint.about === "time") this.emit("change", { type: "room" });
    if (hint.about === "conversation" && (hint.holder === null || hint.holder === this.#db.node))
      this.emit("change", { type: "waiting", conversation: hint.conversation });
  }
}
