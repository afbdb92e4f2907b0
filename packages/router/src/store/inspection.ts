import type { Reply, Usage } from "@hooman/core";
import type { HistoryIndex } from "./history.ts";
import type { Message, MessageState, Step } from "./message.ts";
import type { Account, ConversationState, Pause, Spending } from "./store.ts";

/** What an operator can see of a store and do to it. The router itself needs none of this. */
export interface Inspection extends HistoryIndex {
  totals(): Promise<Totals>;
  /** The newest messages in these states, or else of this conversation. */
  listMessages(
    query: ({ readonly states: readonly MessageState[] } | { readonly conversation: string }) & {
      readonly limit: number;
      /** The last id of the previous page. */
      readonly before?: number;
      /** Only those received from `since` and before `until`. */
      readonly since?: number;
      readonly until?: number;
    },
  ): Promise<MessageSummary[]>;
  showMessage(id: number): Promise<MessageHistory | undefined>;
  /** Puts a failed, set-aside or stopped message back in the queue with a clean slate. False for any other. */
  retryMessage(id: number): Promise<boolean>;
  /** Gives up an open, failed or set-aside message, stopping it if it runs. False for any other. */
  dropMessage(id: number, now: number): Promise<boolean>;

  /**
   * The oldest replies that are pending or set aside, after the `position` that ended the previous page. A page
   * of long replies is cut short, so only an empty page marks the end.
   */
  listReplies(limit: number, after?: number): Promise<ReplyHistory[]>;
  /** Sends a pending or set-aside reply again, with a fresh 24 hours. False for any other. */
  retryReply(id: string, now: number): Promise<boolean>;
  dropReply(id: string): Promise<boolean>;

  /** The conversations that were active last, before the `lastMessage` that ended the previous page. */
  listConversations(limit: number, before?: number): Promise<ConversationListing[]>;
  /** Lifts a pause. False if there was none. */
  resumeConversation(conversation: string): Promise<boolean>;
  /** The accounts of one kind that used most from `since` and before `until`. */
  listSpending(
    per: Account["per"],
    since: number,
    limit: number,
    until?: number,
  ): Promise<(Spending & { name: string })[]>;

  /** Deletes what is older than the cut-offs, in steps so small that other calls are not held up. */
  prune(cutOffs: CutOffs, signal: AbortSignal): Promise<void>;
  /** The files that open, failed and set-aside messages and undelivered replies still need. */
  filesInUse(): Promise<Set<string>>;
}

export interface Totals {
  readonly waiting: number;
  readonly running: number;
  readonly failed: number;
  readonly setAside: number;
  readonly pendingReplies: number;
  readonly setAsideReplies: number;
  /** When the oldest waiting message arrived. */
  readonly oldestWaiting?: number;
  /** One entry for each cause that has paused any conversation. */
  readonly pauses?: readonly PauseTotal[];
}

/** `conversation` and `until` are those of the pause that ends first. */
export interface PauseTotal extends Pause {
  readonly count: number;
  readonly conversation: string;
}

export interface MessageSummary {
  readonly id: number;
  readonly conversation: string;
  readonly user?: string;
  readonly state: MessageState;
  readonly reason?: string;
  readonly receivedAt: number;
  /** The start of its text. */
  readonly preview: string;
}

export interface MessageHistory extends Message {
  readonly state: MessageState;
  readonly startedAt?: number;
  readonly endedAt?: number;
  readonly usage?: Usage;
  readonly steps: readonly Step[];
  readonly replies: readonly ReplyHistory[];
}

export interface ReplyHistory extends Reply {
  /** Rises in the order that replies were stored. */
  readonly position: number;
  readonly message: number;
  readonly state: "pending" | "delivered" | "set-aside" | "dropped";
  readonly storedAt: number;
  readonly failures: number;
  readonly error?: string;
}

export interface ConversationListing {
  readonly conversation: string;
  readonly state: ConversationState;
  readonly lastMessage: number;
  readonly activeAt: number;
  readonly open: number;
  readonly pausedUntil?: number;
}

/** Messages and decisions go in order of arrival: one that follows a recent one was dated by a clock that was behind. */
export interface CutOffs {
  /** What is dated after this was stored while the clock was ahead, and does not mark the end of what is old. */
  readonly now?: number;
  /** Turns and replies that ended before this. */
  readonly turns: number;
  /** Decisions made before this. The default is `turns`. */
  readonly decisions?: number;
  /** Event ids received before this. An id outlives its turn if need be. */
  readonly eventIds: number;
  /** Grants last used before this. */
  readonly grants: number;
  /** Spending before this. */
  readonly spending: number;
}
