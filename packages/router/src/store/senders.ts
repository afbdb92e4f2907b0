import type { Sender } from "@hooman/core";
import type { MessageState } from "./message.ts";

/** What it takes to find a person in a store, and to remove their words. The router itself needs none of this. */
export interface Senders {
  /** Everyone who has a message in the store. Their count may include messages that have been pruned. */
  listSenders(): Promise<KnownSender[]>;
  /** The sender's messages, edits, commands and scheduled tasks, oldest first. */
  messagesFrom(sender: Sender): Promise<SentMessage[]>;
  /**
   * Removes a closed message's sender, event, timeline and replies, and the arguments of its decisions. Its event id
   * stays, so that a repeat does not run. Drop its undelivered replies first.
   */
  eraseMessage(id: number): Promise<void>;
  /**
   * Passes each text through `redact` that a message's event data, timeline, replies and decisions hold. The message's
   * own content stays as it is.
   */
  redactMessage(id: number, redact: (text: string) => string): Promise<void>;
  /** The conversations whose key or state, as JSON, holds this text. They outlive their messages. */
  findConversations(text: string): Promise<string[]>;
  /** The namespaces that have records. */
  listNamespaces(): Promise<string[]>;
}

export interface KnownSender extends Sender {
  readonly messages: number;
  readonly lastSeen: number;
}

export interface SentMessage {
  readonly id: number;
  readonly conversation: string;
  readonly state: MessageState;
}
