import type { ChannelEvent } from "@hooman/core";
import type { Attempts, MessageState, NewMessage } from "./message.ts";

/** A change to a message that the agent has already been sent. */
export interface Edit {
  /** Edits are stored among the messages, and numbered with them. */
  readonly id: number;
  /** The id of the message that was changed. */
  readonly original: number;
  /** That message's text, unless it has been pruned. */
  readonly before?: string;
  readonly event: ChannelEvent;
}

/** The stored message whose event id an edit names in `replaces`. */
export interface Original {
  readonly id: number;
  readonly conversation: string;
  readonly user?: string;
  readonly state: MessageState;
  readonly attempts: Attempts;
  readonly isCommand: boolean;
  /** Absent once it has been pruned. */
  readonly event?: ChannelEvent;
}

/** What a store does with an edit, all in one commit. */
export interface EditPlan {
  /** It is added like any other message. If it is refused, so is the edit. */
  readonly add?: NewMessage;
  /** The original's event becomes this. */
  readonly rewrite?: { readonly message: number; readonly event: ChannelEvent };
  /** The edit is stored as finished, so that a resend is a repeat. With `tellOf`, it is one of `Store.edits`. */
  readonly record?: { readonly reason: string; readonly tellOf?: number };
}

/** An edit replaces a message that waits. If the agent has seen the message, its next turn is told. */
export function planEdit(edit: NewMessage, original: Original | undefined): EditPlan {
  const { event, conversation } = edit;
  if (!original) {
    // Under the original's id, so that further edits find it and a late original is a repeat.
    const add = { ...edit, event: { ...event, id: event.replaces, replaces: undefined } };
    return { add, record: { reason: "It edits a message that never arrived, and runs in its place." } };
  }
  const { id, state, attempts } = original;
  if (original.isCommand || original.conversation !== conversation || original.user !== event.origin.user)
    return { add: edit };

  const wasSent = state === "running" || state === "finished";
  const { content, attachments = original.event?.attachments, event: data = original.event?.event } = event;
  const rewritten = !wasSent && original.event && { ...original.event, content, attachments, event: data };
  return {
    rewrite: rewritten ? { message: id, event: rewritten } : undefined,
    record: {
      reason: `It edits message ${id}.`,
      tellOf: wasSent || (state !== "waiting" && attempts.cutOff) ? id : undefined,
    },
  };
}
