import type { ChannelEvent } from "@hooman/core";

/** An event on its way into the store. */
export interface NewMessage {
  /** The server that sent it. For scheduled work, `event.origin` names another. */
  readonly server: string;
  readonly conversation: string;
  /** The id that its answer will have. */
  readonly replyId: string;
  readonly event: ChannelEvent;
  readonly receivedAt: number;
}

export interface Message extends NewMessage {
  /** Rises with arrival, and is never used twice. */
  readonly id: number;
  readonly attempts: Attempts;
  /** Why it is in its present state, where that needs saying. */
  readonly reason?: string;
}

/** `waiting` and `running` messages are open. `failed` and `set-aside` ones are kept until retried or dropped. */
export type MessageState =
  "waiting" | "running" | "finished" | "stopped" | "failed" | "set-aside" | "dropped";

/** What earlier tries of a message left behind. */
export interface Attempts {
  /** How often its agent died under it. */
  readonly crashes: number;
  /** How often it lost its daemon or its session. */
  readonly interruptions: number;
  /** The agent may have done part of it. */
  readonly cutOff: boolean;
  /** It has been counted as a turn, so a further try costs no budget. */
  readonly counted: boolean;
  /** Its chat has been told that the agent is unavailable. */
  readonly toldOfOutage?: boolean;
  /** Present once it has had to wait for its model. */
  readonly modelWait?: ModelWait;
}

interface ModelWait {
  readonly tries: number;
  /** The sum of the waits before the latest. */
  readonly earlierMs: number;
  /** When the latest wait began, and how long it was to last. */
  readonly since: number;
  readonly ms: number;
}

export const NO_ATTEMPTS: Attempts = { crashes: 0, interruptions: 0, cutOff: false, counted: false };

/** The attempts of a message that is found still running, because its daemon died. */
export function afterInterruption(attempts: Attempts): Attempts {
  return { ...attempts, interruptions: attempts.interruptions + 1, cutOff: true, counted: true };
}

/**
 * Whether this message may be what crashes its agent or the daemon. Such messages run one at a time, so that
 * the next crash has a single suspect. A daemon is usually killed from outside, so it takes three of those.
 */
export function isSuspect({ attempts }: Message): boolean {
  return attempts.crashes > 0 || attempts.interruptions >= 3;
}

/** An operator's retry resets the counts. The agent may still have done part of the work. */
export function afterRetry({ cutOff }: Attempts): Attempts {
  return { ...NO_ATTEMPTS, cutOff };
}

/** One line of a message's timeline. */
export interface Step {
  readonly at: number;
  readonly kind: "answer" | "session" | "tool" | "setback";
  readonly detail: string;
}
