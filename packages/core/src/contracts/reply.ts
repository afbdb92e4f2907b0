import type { Origin } from "./event.ts";

/** Something to say in a chat: the agent's `answer`, or a `notice` in the host's own words. */
export interface Reply {
  /** The same on every attempt, so that the channel can make a repeat harmless. */
  readonly id: string;
  readonly origin: Origin;
  readonly kind: "answer" | "notice";
  /** Markdown. */
  readonly text: string;
  readonly attachments?: readonly string[];
}

/** One item of the agent's plan for a turn. */
export interface PlanStep {
  readonly text: string;
  readonly status: "pending" | "in_progress" | "completed";
}

/** How far the answer `replyId` has come. Best effort: nothing depends on its delivery. */
export type Progress = {
  readonly replyId: string;
  readonly origin: Origin;
  /** No person waits for it. */
  readonly automated?: boolean | undefined;
} & (
  | { readonly state: "queued" }
  | {
      readonly state: "working";
      readonly text?: string;
      readonly activity?: string;
      readonly plan?: readonly PlanStep[];
    }
  | {
      readonly state: "done";
      readonly failed: boolean;
      /** The last reply that was stored for this turn, if it has any. */
      readonly lastReply?: Pick<Reply, "id" | "kind">;
    }
);

export interface PendingReply extends Reply {
  readonly storedAt: number;
  /** When the next attempt may start. */
  readonly dueAt: number;
  readonly failures: number;
}

export type Delivery =
  | { readonly state: "delivered" }
  | { readonly state: "postponed"; readonly dueAt: number; readonly error: string }
  | { readonly state: "set-aside"; readonly error: string };

/** Stored replies that wait for their channel. It keeps each chat's replies in order. */
export interface Outbox {
  /** The oldest undelivered reply of each of the server's chats, soonest due first. */
  nextReplies(server: string, limit: number): Promise<PendingReply[]>;
  /** Records an attempt. Unless it is postponed, the chat's next reply becomes due. */
  settleReply(id: string, delivery: Delivery): Promise<void>;
  /** Calls `listener` when a server has new replies on disk. Returns the function that stops it. */
  watchReplies(listener: (server: string) => void): () => void;
}
