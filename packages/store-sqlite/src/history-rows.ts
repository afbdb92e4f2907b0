// What both stores' full-text indexes have in common.
import { createHash } from "node:crypto";
import type { Exchange, QueuedExchange } from "@hooman/router";

/** Of the messages that have a term, only so many count, the newest. Such a term says little anyway. */
export const MAX_MATCHES = 10_000;

/** Each term is indexed behind this tag too, for an operator's search of everything. */
export const EVERYWHERE = "0";

/**
 * What stands before each of a scope's terms, so that they lie together in the index. It has only digits, which a
 * stemmer leaves alone. Two scopes may share one, so a search checks the scope as well.
 */
export function tagOf(scope: string): string {
  return `1${String(createHash("sha256").update(scope).digest().readUIntBE(0, 4)).padStart(10, "0")}`;
}

/** Needs a `WHERE` clause. */
export const SELECT_EXCHANGES = `SELECT id, conversation, received_at, event,
    (SELECT reply FROM replies WHERE replies.id = reply_id) AS reply
  FROM messages JOIN events ON message = id`;

/** Needs a `LIMIT` clause. */
export const SELECT_QUEUED = `SELECT position, message,
    coalesce((SELECT octet_length(event) FROM events WHERE message = unindexed.message), 0) +
    coalesce((SELECT max(octet_length(reply)) FROM replies WHERE message = unindexed.message), 0) AS bytes
  FROM unindexed ORDER BY position DESC`;

export interface QueuedRow extends Omit<QueuedExchange, "exchange"> {
  readonly bytes: number;
}

export interface ExchangeRow {
  readonly id: number;
  readonly conversation: string;
  readonly received_at: number;
  readonly event: string;
  readonly reply: string | null;
}

export function toExchanges(rows: readonly ExchangeRow[]): Map<number, Exchange> {
  return new Map(
    rows.map(({ id, conversation, received_at: receivedAt, event, reply }) => {
      const { kind, text } = JSON.parse(reply ?? "{}");
      const answer = kind === "answer" ? text : undefined;
      return [id, { message: id, conversation, receivedAt, event: JSON.parse(event), answer }];
    }),
  );
}

/** Given the messages that have each term: a term counts for more the fewer have it, and of equals the newer wins. */
export function bestMatches(matches: readonly (readonly { message: number }[])[], limit: number): number[] {
  const scores = new Map<number, number>();
  for (const rows of matches)
    for (const { message } of rows)
      scores.set(message, (scores.get(message) ?? 0) + 1 / Math.sqrt(rows.length));
  return [...scores]
    .sort(([a, scoreOfA], [b, scoreOfB]) => scoreOfB - scoreOfA || b - a)
    .slice(0, limit)
    .map(([message]) => message);
}
