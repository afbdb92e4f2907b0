import type { Block, Fits } from "../../markdown/index.ts";
import type { Meta, ProgressParams } from "../../wire-to-server.ts";

/** Where a piece of text belongs. It is absent from what the kit says itself, such as a pairing code. */
export interface ReplyPart {
  readonly replyId: string;
  readonly kind: "answer" | "notice";
  /** From 0. */
  readonly index: number;
}

export interface Button {
  readonly label: string;
  /** At most 24 ASCII characters. Hand it to `channel.press` when the button is pressed. */
  readonly data: string;
}

/** An approval or a question, ready to show. */
export interface Prompt<Text = string> {
  readonly text: Text;
  readonly buttons: readonly Button[];
}

/** An approval or a question that people answer by replying to its message. */
export interface ThreadedRequest {
  /** Hand it to `channel.answerTo` with a reply to that message. */
  readonly key: string;
  readonly kind: "permission" | "ask";
  /** In milliseconds since 1970. */
  readonly expiresAt: number;
  /** The whole of a preview that was cut, to go with the message as a file. */
  readonly attachment?: { readonly name: string; readonly text: string };
}

/**
 * How to speak on a platform that takes Markdown. Only `send` is required. The kit splits, paces, retries and remembers what was
 * sent, so each method makes one attempt and throws `RetryLater`, `PermanentError` or any other error.
 */
export interface Chat extends ChatOf<string> {
  readonly format?: "markdown";
  /** In UTF-16 units. The default is no limit. */
  readonly maxLength?: number;
}

/** How to speak on a platform with a format of its own. The kit parses a text once, and splits its blocks. */
export interface BlockChat extends ChatOf<readonly Block[]> {
  readonly format: "blocks";
  /** Whether these blocks are within the limits of one message, once they are in the platform's format. */
  readonly fits: Fits;
}

export interface StatusDetails {
  /** The same in every attempt to post one message, and in no other. */
  readonly key: string;
  /** With `streams`: the answer so far, in Markdown. While there is one, the status's own text may be empty. */
  readonly draft?: string;
}

/** A message in plain text that says how a turn stands: queued, or its plan, present step and time. */
export interface StatusChat {
  /** Returns whatever plain JSON finds the message again. It should notify nobody. */
  post(to: Meta, text: string, details: StatusDetails): Promise<unknown>;
  /** Without this, only a message that is queued, or a turn that has run for a minute, gets one. */
  edit?(to: Meta, posted: unknown, text: string, details: StatusDetails): Promise<unknown>;
  remove?(to: Meta, posted: unknown): Promise<unknown>;
  /** The least time between two edits. */
  intervalMs?(chat: string): number;
  /** It is only for queued messages, because `progress.show` displays a running turn's status itself. */
  readonly queuedOnly?: boolean;
  /** It also shows the answer as that is written. */
  readonly streams?: boolean;
  /** A second `post` with the same `key` returns the first one's message, so one that a crash hid can be removed. */
  readonly idempotent?: boolean;
}

export interface ChatOf<Text> {
  /** Posts one message. */
  send(to: Meta, text: Text, part?: ReplyPart): Promise<unknown>;
  /** Whether `part` is in the chat already. It is asked after an attempt that may have posted it unnoted. */
  holds?(to: Meta, part: ReplyPart): Promise<boolean>;
  /** Posts a local file. Without this, a reply only names its files. */
  sendFile?(to: Meta, path: string, part?: ReplyPart): Promise<unknown>;
  /** Posts a reply of one part along with its files. After a `PermanentError`, each goes separately. */
  sendWithFiles?(to: Meta, text: Text, paths: readonly string[], part?: ReplyPart): Promise<unknown>;

  /** The chat that a session is part of, if it is not the session itself. Pacing and admission go by chat. */
  chatOf?(session: string): string;
  /** The least time between two messages to a chat. */
  intervalMs?(chat: string): number;
  /** How many messages may go to a quiet chat at once, before that applies. The default is 1. */
  readonly burst?: number;

  /** Whether people can answer approvals and questions here. The default is true. */
  readonly interactive?: boolean;
  /**
   * Posts a request where messages are slow and may cross, as mail does. A bare `yes` could then be meant for
   * anything, so only a reply to this message answers it, or a verdict that names its code.
   */
  ask?(to: Meta, text: Text, request: ThreadedRequest): Promise<unknown>;
  /** Without buttons, people type their answers. */
  readonly buttons?: {
    /** Posts the prompt, and returns whatever plain JSON `retire` needs to find it again. */
    show(to: Meta, prompt: Prompt<Text>): Promise<unknown>;
    /** Takes the buttons away. `text` is the prompt's text with the outcome below it. */
    retire?(to: Meta, shown: unknown, text: Text): Promise<unknown>;
    /** A prompt with more options than this is answered by typing. */
    readonly most?: number;
    /** Where only this many fit in one tap, an approval with more has "Always" typed instead. */
    readonly mostForApproval?: number;
    /** The longest text that buttons can go with, if it is less than `maxLength`. */
    readonly maxLength?: number;
    /** The same for a {@link BlockChat}. */
    readonly fits?: Fits;
  };

  readonly status?: StatusChat;

  readonly progress?: {
    /**
     * Shows typing or a draft. It gets only the latest state, and after the answer nothing but `done`. `status` is
     * the text of a {@link StatusChat}, once the turn has a plan or has run for a while.
     */
    show(progress: ProgressParams, status?: string): Promise<unknown>;
    /** For signs that fade: the latest state is shown again after this long. */
    readonly repeatMs?: number;
  };
}
