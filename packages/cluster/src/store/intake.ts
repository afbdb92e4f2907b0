import type { ChannelEvent } from "@hooman/core";
import {
  type AddOptions,
  type AddResult,
  type MessageState,
  type NewMessage,
  planEdit,
} from "@hooman/router";
import { type OriginalRow, SELECT_ORIGINAL, toOriginal } from "@hooman/store-sqlite/rows";
import type { Transaction } from "../database/transaction.ts";
import { holderOf } from "../jobs/holds.ts";
import { changeState } from "./conversations.ts";
import { copiesIn } from "./files.ts";
import type { Queue } from "./queue.ts";

const PREVIEW_LENGTH = 200;

/** The channel is held by another node than this, or by none. Both arguments are expressions. */
export function heldElsewhere(server: string, node: string): string {
  return `EXISTS (SELECT FROM servers WHERE server = ${server} AND ${holderOf("server", server)} IS DISTINCT FROM ${node})`;
}

/** The columns that an event fills. */
export function eventColumns(event: ChannelEvent): {
  event: string;
  origin: string;
  preview: string;
  files: string[];
} {
  return {
    event: JSON.stringify(event),
    origin: JSON.stringify(event.origin),
    preview: [...event.content.slice(0, 2 * PREVIEW_LENGTH)].slice(0, PREVIEW_LENGTH).join(""),
    files: copiesIn(event),
  };
}

/**
 * Whether this node must leave an event to its channel's holder, who will be sent it again. An event
 * without an id is never sent again, so the only copy is taken from whoever has it.
 */
export async function belongsToAnotherNode(tx: Transaction, { server, event }: NewMessage): Promise<boolean> {
  const ask = (): Promise<number> => tx.run(`SELECT WHERE ${heldElsewhere("$1", "$2")}`, server, tx.node);
  return event.id !== undefined && (await tx.remembered(`holder of ${server}`, ask)) > 0;
}

export async function addMessage(
  tx: Transaction,
  queue: Queue,
  message: NewMessage,
  options: AddOptions,
): Promise<AddResult> {
  const { server, conversation, event } = message;
  if (event.replaces === undefined) return append(tx, queue, message, options);
  const find = (id: string | undefined): Promise<OriginalRow | undefined> =>
    tx.get(
      `${SELECT_ORIGINAL} WHERE server = $1 AND fingerprint(event_id) = fingerprint($2) AND event_id IS NOT NULL`,
      server,
      id,
    );
  if (await find(event.id)) return "repeat";
  const row = await find(event.replaces);
  const { add, rewrite, record } = planEdit(message, row && toOriginal(row));
  const result = add ? await append(tx, queue, add, options) : "edited";
  if (result === "full" || !record) return result;
  if (rewrite) await rewriteEvent(tx, rewrite.message, rewrite.event);
  const id = await insertMessage(tx, message, "finished");
  await tx.run("UPDATE messages SET reason = $2, edits = $3 WHERE id = $1", id, record.reason, record.tellOf);
  if (record.tellOf) await changeState(tx, conversation, { lastEdit: id });
  return result;
}

export async function rewriteEvent(tx: Transaction, message: number, event: ChannelEvent): Promise<void> {
  const sql = "UPDATE events SET event = $2, origin = $3, preview = $4, files = $5 WHERE message = $1";
  await tx.run(sql, message, ...Object.values(eventColumns(event)));
}

async function append(
  tx: Transaction,
  queue: Queue,
  message: NewMessage,
  { backlog, interrupts }: AddOptions,
): Promise<AddResult> {
  const { server, event } = message;
  const facts = await tx.get<{ full: boolean | null; known: boolean; coalesces: boolean }>(
    `SELECT (SELECT coalesce(sum(open), 0) FROM backlogs WHERE server = $1) >= $2 AS full,
       EXISTS (
         SELECT FROM messages WHERE server = $1 AND fingerprint(event_id) = fingerprint($3) AND event_id IS NOT NULL
       ) AS known,
       EXISTS (
         SELECT FROM messages
         WHERE server = $1 AND fingerprint(coalesce_key) = fingerprint($4) AND open AND coalesce_key IS NOT NULL
       ) AS coalesces`,
    server,
    backlog,
    event.id,
    event.coalesce,
  );
  if (facts?.known) return "repeat";
  if (facts?.full) return "full";
  const id = await insertMessage(tx, message, facts?.coalesces ? "dropped" : "waiting");
  if (id === undefined) return "repeat";
  if (facts?.coalesces) return "coalesced";
  await queue.join(
    tx,
    message,
    !event.automated,
    interrupts ? { user: event.origin.user, before: id } : undefined,
  );
  return "stored";
}

/** Returns the new id, or undefined for a repeated event. What is finished on arrival has no turn, and counts as a command. */
export async function insertMessage(
  tx: Transaction,
  { server, conversation, replyId, event, receivedAt }: NewMessage,
  state: Extract<MessageState, "waiting" | "dropped" | "finished">,
): Promise<number | undefined> {
  const row = await tx.get<{ message: number }>(
    `WITH added AS (
       INSERT INTO messages
         (server, event_id, conversation, "user", reply_id, coalesce_key, is_command, state, open, received_at, ended_at)
       VALUES ($1, $2, $3, $4, $5, $6, $7 = 'finished', $7, $7 = 'waiting', $8, CASE WHEN $7 <> 'waiting' THEN $8::bigint END)
       ON CONFLICT DO NOTHING RETURNING id
     )
     INSERT INTO events SELECT id, $9, $10, $11, $12 FROM added RETURNING message`,
    server,
    event.id,
    conversation,
    event.origin.user,
    replyId,
    event.coalesce,
    state,
    receivedAt,
    ...Object.values(eventColumns(event)),
  );
  return row?.message;
}
