import type { SQLInputValue } from "node:sqlite";
import {
  afterInterruption,
  afterRetry,
  type CommandEffects,
  type ConversationState,
  type Message,
  type NewMessage,
  NO_ATTEMPTS,
  type TakeAlongOptions,
  type TakeOptions,
  type TurnEnd,
} from "@hooman/router";
import type { Database } from "../database/database.ts";
import { MESSAGE_COLUMNS, type MessageRow, stepLines, toMessage } from "../rows.ts";
import type { Backlogs } from "./backlogs.ts";
import type { Queue } from "./queue.ts";

const OUTCOME =
  "state = ?1, open = ?1 = 'waiting', reason = ?, attempts = ?, ended_at = iif(?1 = 'waiting', NULL, ?)";
const HISTORY = "steps = concat(steps, ?), usage = ifnull(?, usage)";
const STILL_RUNNING = "id = ? AND state = 'running'";
const END_TURN = `UPDATE messages SET ${OUTCOME}, ${HISTORY} WHERE ${STILL_RUNNING}`;
/** The plus makes SQLite seek to the queue's head, and not to the given id, which may be far before it. */
const NEXT_OPEN = `SELECT ${MESSAGE_COLUMNS} FROM open_messages CROSS JOIN events ON message = id
  WHERE conversation = ? AND +id > ? AND paused_until = 0 ORDER BY id LIMIT 1`;
const NEXT_OF_USER = `SELECT id FROM (
    SELECT id, user FROM open_messages WHERE conversation = ? AND +id > ? ORDER BY id LIMIT 100
  ) WHERE user IS ? ORDER BY id`;

/** Moves messages between states. */
export class Messages {
  readonly #db: Database;
  readonly #queue: Queue;
  readonly #backlogs: Backlogs;

  constructor(db: Database, queue: Queue, backlogs: Backlogs) {
    this.#db = db;
    this.#queue = queue;
    this.#backlogs = backlogs;
  }

  take(conversation: string, { now, joins }: TakeOptions): [Message, ...Message[]] | undefined {
    const first = this.#nextOpen(conversation, 0);
    if (!first) return undefined;
    this.#queue.advance(conversation, first.id);
    const taken: [Message, ...Message[]] = [this.#start(first, now)];
    for (let last = first; joins; ) {
      const next = this.#nextOpen(conversation, last.id);
      if (!next || !joins(taken, toMessage(next))) break;
      taken.push(this.#start(next, now));
      last = next;
    }
    return taken;
  }

  takeAlong(conversation: string, state: ConversationState, options: TakeAlongOptions): Message[] {
    const { now, user, after, most, accepts } = options;
    const taken: Message[] = [];
    for (const { id } of this.#db.all<{ id: number }>(NEXT_OF_USER, conversation, after, user ?? null)) {
      const row = taken.length < most ? this.#nextOpen(conversation, id - 1) : undefined;
      if (!row || !accepts(toMessage(row), state)) break;
      taken.push(this.#start(row, now));
    }
    return taken;
  }

  /** Returns whether the turn was still running. If it was stopped, only its timeline and usage are added. */
  end({ server, messages: [first, ...rest], state, reason, attempts, steps, charge, at }: TurnEnd): boolean {
    const outcome = [state, reason ?? null, state === "finished" ? null : JSON.stringify(attempts), at];
    const history = [stepLines(steps), charge ? JSON.stringify(charge.usage) : null];
    const running = this.#db.run(END_TURN, ...outcome, ...history, first);
    if (!running) this.#db.run(`UPDATE messages SET ${HISTORY} WHERE id = ?`, ...history, first);
    let ended = running;
    for (const id of rest)
      ended += this.#db.run(`UPDATE messages SET ${OUTCOME} WHERE ${STILL_RUNNING}`, ...outcome, id);
    if (state !== "waiting") this.#backlogs.change(server, -ended);
    return running > 0;
  }

  stop({ server, conversation, receivedAt }: NewMessage, whose: NonNullable<CommandEffects["stop"]>): void {
    const which = "id IN (SELECT id FROM open_messages WHERE conversation = ? AND (? OR user IS ?))";
    const values = whose === "all" ? [conversation, 1, null] : [conversation, 0, whose.user ?? null];
    this.#announceStop(conversation, which, values);
    const stopped = this.#db.run(
      `UPDATE messages SET state = 'stopped', open = 0, reason = NULL, ended_at = ? WHERE ${which}`,
      receivedAt,
      ...values,
    );
    this.#backlogs.change(server, -stopped);
    if (!this.#queue.leaveIfDone(conversation)) this.#queue.resume(conversation);
  }

  retry(id: number): boolean {
    const row = this.#db.get<MessageRow>(
      `SELECT ${MESSAGE_COLUMNS} FROM messages JOIN events ON message = id
       WHERE id = ? AND state IN ('failed', 'set-aside', 'stopped')`,
      id,
    );
    if (!row) return false;
    this.#db.run(
      "UPDATE messages SET state = 'waiting', open = 1, reason = NULL, ended_at = NULL, attempts = ? WHERE id = ?",
      JSON.stringify(afterRetry(toMessage(row).attempts)),
      id,
    );
    this.#backlogs.change(row.server, 1);
    this.#queue.join(row.conversation, row.server, id, false);
    this.#queue.resume(row.conversation);
    this.#queue.watchers.notify({ type: "waiting", conversation: row.conversation });
    return true;
  }

  drop(id: number, now: number): boolean {
    const row = this.#db.get<{ server: string; conversation: string; open: number }>(
      "SELECT server, conversation, open FROM messages WHERE id = ? AND (open OR state IN ('failed', 'set-aside'))",
      id,
    );
    if (!row) return false;
    const { server, conversation, open } = row;
    this.#backlogs.change(server, -open);
    this.#announceStop(conversation, "id = ?", [id]);
    this.#db.run("UPDATE messages SET state = 'dropped', open = 0, ended_at = ? WHERE id = ?", now, id);
    this.#queue.leaveIfDone(conversation);
    return true;
  }

  /** A turn that really runs is left to finish. One that a crash left as running is set aside as cut off. */
  setAsideRemoved(servers: readonly string[], reason: string, now: number): void {
    const removed = this.#db
      .all<{ server: string }>("SELECT DISTINCT server FROM line")
      .filter(({ server }) => !servers.includes(server));
    for (const { server } of removed) {
      const count = this.#db.run(
        `UPDATE messages SET state = 'set-aside', open = 0, reason = ?, ended_at = ?,
           attempts = iif(state = 'running', json_set(ifnull(attempts, ?), '$.cutOff', json('true')), attempts)
         WHERE id IN (
           SELECT id FROM open_messages WHERE server = ? AND (state = 'waiting' OR conversation NOT IN held)
         )`,
        reason,
        now,
        JSON.stringify(NO_ATTEMPTS),
        server,
      );
      this.#backlogs.change(server, -count);
      this.#db.run(
        "DELETE FROM line WHERE server = ?1 AND conversation NOT IN (SELECT conversation FROM open_messages WHERE server = ?1)",
        server,
      );
    }
  }

  #announceStop(conversation: string, which: string, values: readonly SQLInputValue[]): void {
    const running = this.#db.all<{ id: number }>(
      `SELECT id FROM messages WHERE ${which} AND state = 'running'`,
      ...values,
    );
    const waiting = this.#db.all<{ id: string; origin: string }>(
      `SELECT reply_id AS id, event -> 'origin' AS origin FROM messages JOIN events ON message = messages.id
       WHERE ${which} AND state = 'waiting' LIMIT 100`,
      ...values,
    );
    this.#queue.watchers.notify({
      type: "stopped",
      conversation,
      messages: running.map(({ id }) => id),
      unanswered: waiting.map(({ id, origin }) => ({ id, origin: JSON.parse(origin) })),
    });
  }

  #nextOpen(conversation: string, after: number): MessageRow | undefined {
    return this.#db.get<MessageRow>(NEXT_OPEN, conversation, after);
  }

  #start(row: MessageRow, now: number): Message {
    const message = toMessage(row);
    this.#db.run("UPDATE messages SET state = 'running', started_at = ? WHERE id = ?", now, row.id);
    if (row.state !== "running") return message;
    const attempts = afterInterruption(message.attempts);
    this.#db.run("UPDATE messages SET attempts = ? WHERE id = ?", JSON.stringify(attempts), row.id);
    return { ...message, attempts };
  }
}
