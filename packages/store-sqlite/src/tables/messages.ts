import type { SQLInputValue } from "node:sqlite";
import {
  type AddOptions,
  afterInterruption,
  afterRetry,
  type CommandEffects,
  type Message,
  type MessageState,
  type NewMessage,
  type TakeOptions,
  type TurnEnd,
} from "@hooman/router";
import type { Database } from "../database/database.ts";
import { MESSAGE_COLUMNS, type MessageRow, stepLines, toMessage } from "../rows.ts";
import { Backlogs } from "./backlogs.ts";
import type { Queue } from "./queue.ts";

const OUTCOME =
  "state = ?1, open = ?1 = 'waiting', reason = ?, attempts = ?, ended_at = iif(?1 = 'waiting', NULL, ?)";
const HISTORY = "steps = concat(steps, ?), usage = ifnull(?, usage)";
const STILL_RUNNING = "id = ? AND state = 'running'";
const END_TURN = `UPDATE messages SET ${OUTCOME}, ${HISTORY} WHERE ${STILL_RUNNING}`;
/** The plus makes SQLite seek to the queue's head, and not to the given id, which may be far before it. */
const NEXT_OPEN = `SELECT ${MESSAGE_COLUMNS} FROM open_messages CROSS JOIN events ON message = id
  WHERE conversation = ? AND +id > ? AND paused_until <= ? ORDER BY id LIMIT 1`;

/** Moves messages between states. */
export class Messages {
  readonly #db: Database;
  readonly #queue: Queue;
  readonly #backlogs: Backlogs;

  constructor(db: Database, queue: Queue) {
    this.#db = db;
    this.#queue = queue;
    this.#backlogs = new Backlogs(db);
  }

  add(message: NewMessage, { backlog, interrupts }: AddOptions): "stored" | "repeat" | "coalesced" | "full" {
    const { server, conversation, event } = message;
    if (this.#backlogs.isFull(server, backlog)) {
      const known = this.#db.get(
        "SELECT 1 FROM messages WHERE server = ? AND event_id = ?",
        server,
        event.id ?? null,
      );
      return known ? "repeat" : "full";
    }
    const coalesces =
      event.coalesce !== undefined &&
      this.#db.get(
        "SELECT 1 FROM messages WHERE server = ? AND coalesce_key = ? AND open",
        server,
        event.coalesce,
      );
    const id = this.insert(message, coalesces ? "dropped" : "waiting");
    if (id === undefined) return "repeat";
    if (coalesces) return "coalesced";
    this.#backlogs.change(server, 1);
    this.#queue.join(conversation, server, id, !event.automated);
    const interrupted = interrupts ? { user: event.origin.user, before: id } : undefined;
    this.#queue.watchers.notify({ type: "waiting", conversation, interrupts: interrupted });
    return "stored";
  }

  /** Returns the new id, or undefined for a repeated event. Only a chat command is finished on arrival. */
  insert(
    message: NewMessage,
    state: Extract<MessageState, "waiting" | "dropped" | "finished">,
  ): number | undefined {
    const { server, conversation, event, receivedAt } = message;
    const id = this.#db.insert(
      `INSERT INTO messages
         (server, event_id, conversation, user, reply_id, coalesce_key, is_command, state, open, received_at, ended_at)
       VALUES (?, ?, ?, ?, ?, ?, ?7 = 'finished', ?7, ?7 = 'waiting', ?8, iif(?7 = 'waiting', NULL, ?8))
       ON CONFLICT DO NOTHING`,
      server,
      event.id ?? null,
      conversation,
      event.origin.user ?? null,
      message.replyId,
      event.coalesce ?? null,
      state,
      receivedAt,
    );
    if (id !== undefined) this.#db.run("INSERT INTO events VALUES (?, ?)", id, JSON.stringify(event));
    return id;
  }

  take(conversation: string, { now, joins }: TakeOptions): [Message, ...Message[]] | undefined {
    const first = this.#nextOpen(conversation, 0, now);
    if (!first) return undefined;
    this.#queue.advance(conversation, first.id);
    const taken: [Message, ...Message[]] = [this.#start(first, now)];
    for (let last = first; joins; ) {
      const next = this.#nextOpen(conversation, last.id, now);
      if (!next || !joins(taken, toMessage(next))) break;
      taken.push(this.#start(next, now));
      last = next;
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
    this.#queue.join(row.conversation, row.server, id, true);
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

  #nextOpen(conversation: string, after: number, now: number): MessageRow | undefined {
    return this.#db.get<MessageRow>(NEXT_OPEN, conversation, after, now);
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
