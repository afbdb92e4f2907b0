import type { ChannelEvent } from "@hooman/core";
import {
  type AddOptions,
  type AddResult,
  type MessageState,
  type NewMessage,
  planEdit,
} from "@hooman/router";
import type { Database } from "../database/database.ts";
import { type OriginalRow, SELECT_ORIGINAL, toOriginal } from "../rows.ts";
import type { Backlogs } from "./backlogs.ts";
import { changeState } from "./conversations.ts";
import type { Queue } from "./queue.ts";

/** Stores what arrives: messages, edits and chat commands. */
export class Intake {
  readonly #db: Database;
  readonly #queue: Queue;
  readonly #backlogs: Backlogs;

  constructor(db: Database, queue: Queue, backlogs: Backlogs) {
    this.#db = db;
    this.#queue = queue;
    this.#backlogs = backlogs;
  }

  add(message: NewMessage, options: AddOptions): AddResult {
    const { server, conversation, event } = message;
    if (event.replaces === undefined) return this.#append(message, options);
    if (this.#isKnown(message)) return "repeat";
    const row = this.#db.get<OriginalRow>(
      `${SELECT_ORIGINAL} WHERE server = ? AND event_id = ?`,
      server,
      event.replaces,
    );
    const { add, rewrite, record } = planEdit(message, row && toOriginal(row));
    const result = add ? this.#append(add, options) : "edited";
    if (result === "full" || !record) return result;
    if (rewrite) this.rewrite(rewrite.message, rewrite.event);
    const id = this.insert(message, "finished");
    this.#db.run(
      "UPDATE messages SET reason = ?, edits = ? WHERE id = ?",
      record.reason,
      record.tellOf ?? null,
      id ?? null,
    );
    if (record.tellOf) changeState(this.#db, conversation, { lastEdit: id });
    return result;
  }

  rewrite(message: number, event: ChannelEvent): void {
    this.#db.run("UPDATE events SET event = ? WHERE message = ?", JSON.stringify(event), message);
  }

  #isKnown({ server, event }: NewMessage): boolean {
    const sql = "SELECT 1 FROM messages WHERE server = ? AND event_id = ?";
    return this.#db.get(sql, server, event.id ?? null) !== undefined;
  }

  #append(message: NewMessage, { backlog, interrupts }: AddOptions): AddResult {
    const { server, conversation, event } = message;
    if (this.#backlogs.isFull(server, backlog)) return this.#isKnown(message) ? "repeat" : "full";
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

  /** Returns the new id, or undefined for a repeated event. What is finished on arrival has no turn, and counts as a command. */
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
}
