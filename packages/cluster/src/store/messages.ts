import {
  afterInterruption,
  afterRetry,
  type CommandEffects,
  type Message,
  type TakeAlongOptions,
  type TakeOptions,
  type TurnEnd,
  type Work,
} from "@hooman/router";
import { MESSAGE_COLUMNS, type MessageRow, stepLines, toMessage } from "@hooman/store-sqlite/rows";
import type { Transaction } from "../database/transaction.ts";
import { copiesIn, eventWithPaths, type Files } from "./files.ts";
import { postsFor } from "./posts.ts";
import { HOLDER, type Queue } from "./queue.ts";

const HISTORY = "steps = concat(steps, $2::text), usage = coalesce($3, usage)";
const END_TURN = `UPDATE messages SET ${HISTORY}, state = $4, open = $4 = 'waiting', reason = $5, attempts = $6, ended_at = $7
  WHERE id = $1 AND state = 'running'`;

/** `settings` is its conversation's state, as JSON. */
type OpenRow = MessageRow & { readonly settings: string };

/** Moves messages between states. Each call needs the lock of its conversation. */
export class Messages {
  readonly #queue: Queue;
  readonly #files: Files;

  constructor(queue: Queue, files: Files) {
    this.#queue = queue;
    this.#files = files;
  }

  async take(tx: Transaction, conversation: string, { now, joins }: TakeOptions): Promise<Work | undefined> {
    const first = await this.#nextOpen(tx, conversation, 0);
    if (!first) return undefined;
    const messages: [Message, ...Message[]] = [await this.#start(tx, first, now)];
    for (let last = first; joins; ) {
      const next = await this.#nextOpen(tx, conversation, last.id);
      if (!next || !joins(messages, this.#localized(toMessage(next)))) break;
      messages.push(await this.#start(tx, next, now));
      last = next;
    }
    return { messages, state: JSON.parse(first.settings), posts: await postsFor(tx, messages[0]) };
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
    for (const { id } of theirs) {
      const next = await this.#nextOpen(tx, conversation, id - 1);
      if (!next || !accepts(this.#localized(toMessage(next)), JSON.parse(next.settings))) break;
      taken.push(await this.#start(tx, next, now));
    }
    return taken;
  }

  /** The first open message after `after`, if this node holds the conversation. */
  #nextOpen(tx: Transaction, conversation: string, after: number): Promise<OpenRow | undefined> {
    return tx.get(
      `SELECT ${MESSAGE_COLUMNS}, coalesce((SELECT state FROM conversations WHERE conversation = $1), '{}') AS settings
       FROM events JOIN (
         SELECT * FROM messages WHERE conversation = $1 AND open AND id > $2 ORDER BY id LIMIT 1
       ) AS next ON message = id
       WHERE EXISTS (SELECT FROM line WHERE conversation = $1 AND ${HOLDER} = $3 AND paused_until = 0)`,
      ...[conversation, after, tx.node],
    );
  }

  async #start(tx: Transaction, row: MessageRow, now: number): Promise<Message> {
    const stored = toMessage(row);
    const attempts = row.state === "running" ? afterInterruption(stored.attempts) : stored.attempts;
    const sql = "UPDATE messages SET state = 'running', started_at = $2, attempts = $3 WHERE id = $1";
    await tx.run(sql, row.id, now, JSON.stringify(attempts));
    await this.#files.download(tx, copiesIn(stored.event));
    return this.#localized({ ...stored, attempts });
  }

  #localized(message: Message): Message {
    return { ...message, event: eventWithPaths(message.event, this.#files.local) };
  }

  /** Returns whether the turn was still running. If it was stopped, only its timeline and usage are added. */
  async end(tx: Transaction, end: TurnEnd): Promise<boolean> {
    const {
      messages: [first, ...rest],
      state,
      reason,
      attempts,
      steps,
      charge,
      at,
    } = end;
    const history = [stepLines(steps), charge && JSON.stringify(charge.usage)];
    const outcome = [
      state,
      reason,
      state === "finished" ? null : JSON.stringify(attempts),
      state === "waiting" ? null : at,
    ];
    const running = await tx.run(END_TURN, first, ...history, ...outcome);
    if (!running) await tx.run(`UPDATE messages SET ${HISTORY} WHERE id = $1`, first, ...history);
    for (const id of rest) await tx.run(END_TURN, id, "", null, ...outcome);
    return running > 0;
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
