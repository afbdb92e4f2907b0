import type { ChannelEvent } from "@hooman/core";

/**
 * A full-text index of the messages that have ended, with their answers. A turn's commit at most queues its message.
 * The host splits the text into terms later, and an entry is deleted with its message.
 */
export interface HistoryIndex {
  /** The newest of the queued messages. A page of long ones is cut short, so only an empty page marks the end. */
  unindexed(limit: number): Promise<QueuedExchange[]>;
  /** Takes these out of the queue, and replaces what the index had of their messages. */
  index(entries: readonly IndexEntry[]): Promise<void>;
  /** The exchanges that have any of the terms, best first. With `scopes`, it reads no other scope's entries. */
  searchHistory(query: HistoryQuery): Promise<Exchange[]>;
}

/** A message and the agent's answer to it. */
export interface Exchange {
  readonly message: number;
  readonly conversation: string;
  readonly receivedAt: number;
  readonly event: ChannelEvent;
  readonly answer?: string;
}

export interface QueuedExchange {
  /** Its place in the queue. A message that is retried is queued again. */
  readonly position: number;
  readonly message: number;
  /** Absent if the message has been deleted since. */
  readonly exchange?: Exchange;
}

export interface IndexEntry extends Omit<QueuedExchange, "exchange"> {
  /** Opaque: the host makes one for each person or chat. */
  readonly scope: string;
  /** Each has only letters, digits, marks or an emoji. Without any, the message is left out. */
  readonly terms: readonly string[];
}

export interface HistoryQuery {
  /** With `prefix`, a term also matches the words that start with it. */
  readonly terms: readonly { readonly term: string; readonly prefix: boolean }[];
  /** The default is every scope. */
  readonly scopes?: readonly string[] | undefined;
  readonly conversation?: string | undefined;
  readonly limit: number;
}
