// The rows of the tables, and what they mean. The PostgreSQL store has the same ones.
import type { PendingReply } from "@hooman/core";
import type { Grant } from "@hooman/relay";
import {
  type Edit,
  MAX_POSTS,
  type Message,
  type MessageHistory,
  type MessageState,
  NO_ATTEMPTS,
  type Original,
  type ReplyHistory,
  type Step,
  type StoredPost,
} from "@hooman/router";

export const MESSAGE_COLUMNS =
  "id, server, conversation, reply_id, state, reason, attempts, received_at, event";

export interface MessageRow {
  readonly id: number;
  readonly server: string;
  readonly conversation: string;
  readonly reply_id: string;
  readonly state: MessageState;
  readonly reason: string | null;
  readonly attempts: string | null;
  readonly received_at: number;
  readonly event: string;
}

export function toMessage(row: MessageRow): Message {
  return {
    id: row.id,
    server: row.server,
    conversation: row.conversation,
    replyId: row.reply_id,
    event: JSON.parse(row.event),
    receivedAt: row.received_at,
    attempts: toAttempts(row.attempts),
    reason: row.reason ?? undefined,
  };
}

function toAttempts(attempts: string | null): Message["attempts"] {
  return attempts === null ? NO_ATTEMPTS : JSON.parse(attempts);
}

/** Needs a `WHERE` clause. */
export const SELECT_ORIGINAL = `SELECT id, conversation, "user", state, attempts, is_command, event
  FROM messages LEFT JOIN events ON message = id`;

export interface OriginalRow extends Pick<MessageRow, "id" | "conversation" | "state" | "attempts"> {
  readonly user: string | null;
  readonly is_command: number | boolean;
  readonly event: string | null;
}

export function toOriginal({ user, attempts, is_command, event, ...row }: OriginalRow): Original {
  return {
    ...row,
    user: user ?? undefined,
    attempts: toAttempts(attempts),
    isCommand: Boolean(is_command),
    event: event ? JSON.parse(event) : undefined,
  };
}

export interface EditRow extends Pick<Edit, "id" | "original"> {
  readonly event: string;
  readonly before: string | null;
}

export function toEdit({ event, before, ...row }: EditRow): Edit {
  return { ...row, event: JSON.parse(event), before: before ? JSON.parse(before).content : undefined };
}

export const HISTORY_COLUMNS = `${MESSAGE_COLUMNS}, steps, usage, started_at, ended_at`;

export interface HistoryRow extends MessageRow {
  readonly steps: string | null;
  readonly usage: string | null;
  readonly started_at: number | null;
  readonly ended_at: number | null;
}

/** JSON Lines, so that a retry can append its steps. */
export function stepLines(steps: readonly Step[]): string {
  return steps.map((step) => `${JSON.stringify(step)}\n`).join("");
}

export function toMessageHistory(row: HistoryRow, replies: readonly ReplyHistory[]): MessageHistory {
  return {
    ...toMessage(row),
    state: row.state,
    startedAt: row.started_at ?? undefined,
    endedAt: row.ended_at ?? undefined,
    usage: row.usage ? JSON.parse(row.usage) : undefined,
    steps: (row.steps ?? "").split("\n").flatMap((line) => (line ? [JSON.parse(line)] : [])),
    replies,
  };
}

/** A partial index is used only if the query repeats its condition. */
export const UNDELIVERED = "state IN ('pending', 'set-aside')";

export interface ReplyRow {
  readonly position: number;
  readonly message: number;
  readonly state: ReplyHistory["state"];
  readonly stored_at: number;
  readonly due_at: number;
  readonly failures: number;
  readonly error: string | null;
  readonly reply: string;
}

export function toPendingReply({ reply, stored_at, due_at, failures }: ReplyRow): PendingReply {
  return { ...JSON.parse(reply), storedAt: stored_at, dueAt: due_at, failures };
}

export function toReplyHistory({
  reply,
  position,
  message,
  state,
  stored_at,
  failures,
  error,
}: ReplyRow): ReplyHistory {
  return {
    ...JSON.parse(reply),
    position,
    message,
    state,
    storedAt: stored_at,
    failures,
    error: error ?? undefined,
  };
}

export interface PostRow {
  readonly id: number;
  readonly post: string;
}

export function toPosts(rows: readonly PostRow[]): StoredPost[] | undefined {
  if (rows.length === 0) return undefined;
  const newest = rows.toSorted((a, b) => a.id - b.id).slice(-MAX_POSTS);
  return newest.map(({ id, post }) => ({ id, ...JSON.parse(post) }));
}

export function grantKey({ server, user, conversation = "", action }: Grant): string[] {
  return [server, user, conversation, action];
}

export const SPENDING_SUMS = `coalesce(sum(turns), 0) AS turns, coalesce(sum(input_tokens), 0) AS "inputTokens",
  coalesce(sum(output_tokens), 0) AS "outputTokens", coalesce(sum(usd), 0) AS usd`;

const PAGE_BYTES = 1024 * 1024;

/** How many of these rows make a page of at most 1 MiB. A row that is larger makes one by itself. */
export function pageLength(rows: readonly { readonly bytes: number }[]): number {
  let total = 0;
  const firstTooMany = rows.findIndex(({ bytes }) => {
    total += bytes;
    return total > PAGE_BYTES;
  });
  return firstTooMany === -1 ? rows.length : Math.max(firstTooMany, 1);
}

export { type Rewrite, redactions, WITHOUT_ARGUMENTS } from "./redaction.ts";
