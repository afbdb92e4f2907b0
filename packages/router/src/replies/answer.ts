import type { Reply } from "@hooman/core";
import type { Message } from "../store/message.ts";
import { previewWithoutMarker, withoutMarker } from "./no-reply.ts";
import { destinationOf } from "./reply-to.ts";
import { onlyReportsSending } from "./sent-report.ts";

const SHORT_LENGTH = 4096;

/** Decides what the chat sees of a turn's text, while it grows and when it is final. */
export class Answer {
  readonly #message: Message;
  readonly #files: string[] = [];
  readonly #sent = new Set<string>();
  /** The agent's latest tool call was a post to the chat. */
  #justPosted = false;
  #previewedLength = 0;

  constructor(message: Message) {
    this.#message = message;
  }

  /** The agent has posted to the chat itself. */
  get wasSent(): boolean {
    return this.#sent.size > 0;
  }

  attach(path: string): void {
    this.#files.push(path);
  }

  noteSent(text: string): void {
    this.#sent.add(text.trim());
    this.#justPosted = true;
  }

  noteTool(): void {
    this.#justPosted = false;
  }

  /** What to show of the text so far, if anything. A long one is scanned only once it has grown by a hundredth. */
  preview(text: string): string | undefined {
    const growth = text.length - this.#previewedLength;
    const canWait = text.length > SHORT_LENGTH && growth >= 0 && growth < text.length / 100;
    if (canWait || !this.#message.event.takesReplies) return undefined;
    this.#previewedLength = text.length;
    const shown = previewWithoutMarker(text);
    return shown.trim() === "" ? undefined : shown;
  }

  /** The reply that the final text makes, if the chat needs one. */
  replies(finalText: string): Reply[] {
    const { replyId, event } = this.#message;
    const trimmed = withoutMarker(finalText).trim();
    const said = this.#sent.has(trimmed) || (this.#justPosted && onlyReportsSending(trimmed));
    const text = said && !event.replyTo ? "" : trimmed;
    const origin = destinationOf(event);
    if (!origin || (text === "" && this.#files.length === 0)) return [];
    const attachments = this.#files.length > 0 ? this.#files : undefined;
    return [{ id: replyId, origin, kind: "answer", text, attachments }];
  }
}
