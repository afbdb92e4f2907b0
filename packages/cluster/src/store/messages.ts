import {
  afterInterruption,
  afterRetry,
  type CommandEffects,
  type Message,
  type TakeAlongOptions,
  type TakeOptions,
  type TurnEnd,
} from "@hooman/router";
import { MESSAGE_COLUMNS, type MessageRow, stepLines, toMessage } from "@hooman/store-sqlite/rows";
import type { Transaction } from "../database/transaction.ts";
import { stateOf } from "./conversations.ts";
import { copiesIn, eventWithPaths, type Files } from "./files.ts";
import { HOLDER, type Queue } from "./queue.ts";

/** Moves messages between states. Each call needs the lock of its conversation. */
export class Messages {
  readonly #queue: Queue;
  readonly #files: Files;

  constructor(queue: Queue, files: Files) {
    this.#queue = queue;
    this.#files = files;
  }

  async take(tx: Transaction, conversation: string, { now, joins }: TakeOptions): Promise<Message[]> {
    const taken: Message[] = [];
    do {
      const accepts = (next: Message): boolean => taken.length === 0 || joins?.(taken, next) === true;
      const next = await this.#startNext(tx, conversation, taken.at(-1)?.id ?? 0, now, accepts);
      if (!next) break;
      taken.push(next);
    } while (joins);
    return taken;
  }

  async takeAlong(tx: Transaction, conversation: string, options: TakeAlongOptions): Promise<Message[]> {
    const { now, user, after, most, accepts } = options;
    const theirs = await tx.all<{ id: number }>(
      `SELECT id FROM (
         SELECT id, "user" FROM messages WHERE conversation = $1 AND open AND id > $2 ORDER BY id LIMIT 100
       ) AS next WHERE "user" IS NOT DISTINCT FROM $3 ORDER BY id LIMIT $4`,
      ...[conversation, after, user, most],
    );
    const taken: Message[] = [];
    const state = theirs.length > 0 ? await stateOf(tx, conversation) : {};
    for (const { id } of theirs) {
      const next = await this.#startNext(tx, conversation, id - 1, now, (each) => accepts(each, state));
      if (!next) break;
      taken.push(next);
    }
    return taken;
  }

  /** Marks the first open message after `after` as running, if this node holds the conversation. */
  async #startNext(
    tx: Transaction,
    conversation: string,
    after: number,
    now: number,
    accepts: (next: Message) => boolean,
  ): Promise<Message | undefined> {
    const row = await tx.get<MessageRow>(
      `SELECT ${MESSAGE_COLUMNS} FROM events JOIN (
         SELECT * FROM messages WHERE conversation = $1 AND open AND id > $2 ORDER BY id LIMIT 1
       ) AS next ON message = id
       WHERE EXISTS (SELECT FROM line WHERE conversation = $1 AND ${HOLDER} = $3 AND paused_until = 0)`,
      ...[conversation, after, tx.node],
    );
    if (!row) return undefined;
    const stored = toMessage(row);
    const next = { ...stored, event: eventWithPaths(stored.event, this.#files.local) };
    if (!accepts(next)) return undefined;
    const attempts = row.state === "running" ? afterInterruption(next.attempts) : next.attempts;
    const sql = "UPDATE messages SET state = 'running', started_at = $2, attempts = $3 WHERE id = $1";
    await tx.run(sql, row.id, now, JSON.stringify(attempts));
    await this.#files.download(tx, copiesIn(stored.event));
    return { ...next, attempts };
  }

  /** Returns whether the turn was still running. If it was stopped, only its timeline and usage are added. */
  async end(
    tx: Transaction,
    { messages, state, reason, attempts, steps, charge, at }: TurnEnd,
  ): Promise<boolean> {
    const settled = await tx.all<{ id: number }>(
      `UPDATE messages SET state = $2, open = $2 = 'waiting', reason = $3, attempts = $4, ended_at = $5
       WHERE id = ANY($1) AND state = 'running' RETURNING id`,
      messages,
      state,
      reason,
      state === "finished" ? null : JSON.stringify(attempts),
      state === "waiting" ? null : at,
    );
    await tx.run(
      "UPDATE messages SET steps = concat(steps, $2::text), usage = coalesce($3, usage) WHERE id = $1",
      messages[0],
      stepLines(steps),
      charge && JSON.stringify(charge.usage),
    );
    return settled.some(({ id }) => id === messages[0]);
  }

  async stop(
    tx: Transaction,
    conversation: string,
    whose: NonNullable<CommandEffects["stop"]>,
    now: number,
  ): Promise<void> {
    const which = `conversation = $1 AND open AND ($2 OR "user" IS NOT DISTINCT FROM $3)`;
    const values = [conversation, whose === "all", whose === "all" ? null : whose.user];
    await this.#announceStop(tx, conversation, which, values);
    const sql = `UPDATE messages SET state = 'stopped', open = false, reason = NULL, ended_at = $4 WHERE ${which}`;
    await tx.run(sql, ...values, now);
    if (!(await this.#queue.leaveIfDone(tx, conversation))) await this.#queue.resume(tx, conversation);
  }

  async retry(tx: Transaction, id: number): Promise<boolean> {
    const row = await tx.get<MessageRow>(
      `SELECT ${MESSAGE_COLUMNS} FROM messages JOIN events ON message = id
       WHERE id = $1 AND state IN ('failed', 'set-aside', 'stopped') FOR UPDATE`,
      id,
    );
    if (!row) return false;
    await tx.run(
      "UPDATE messages SET state = 'waiting', open = true, reason = NULL, ended_at = NULL, attempts = $2 WHERE id = $1",
      id,
      JSON.stringify(afterRetry(toMessage(row).attempts)),
    );
    await this.#queue.join(tx, row, false);
    await this.#queue.resume(tx, row.conversation);
    return true;
  }

  async drop(tx: Transaction, id: number, now: number): Promise<boolean> {
    const row = await tx.get<{ conversation: string }>(
      "SELECT conversation FROM messages WHERE id = $1 AND (open OR state IN ('failed', 'set-aside'))",
      id,
    );
    if (!row) return false;
    await this.#announceStop(tx, row.conversation, "id = $1", [id]);
    await tx.run("UPDATE messages SET state = 'dropped', open = false, ended_at = $2 WHERE id = $1", id, now);
    await this.#queue.leaveIfDone(tx, row.conversation);
    return true;
  }

  async #announceStop(
    tx: Transaction,
    conversation: string,
    which: string,
    values: unknown[],
  ): Promise<void> {
    const running = await tx.all<{ id: number }>(
      `SELECT id FROM messages WHERE ${which} AND state = 'running'`,
      ...values,
    );
    const waiting = await tx.all<{ reply_id: string; origin: string }>(
      `SELECT reply_id, origin FROM messages JOIN events ON message = id
       WHERE ${which} AND state = 'waiting' ORDER BY id LIMIT 100`,
      ...values,
    );
    const stopped = { type: "stopped", conversation, messages: running.map(({ id }) => id) } as const;
    const unanswered = waiting.map((row) => ({ id: row.reply_id, origin: JSON.parse(row.origin) }));
    // Only one node should tell the chat about the waiting messages.
    const forHolder = tx.node === undefined ? unanswered : [];
    await this.#queue.tell(tx, { ...stopped, unanswered }, { ...stopped, unanswered: forHolder });
  }
}
