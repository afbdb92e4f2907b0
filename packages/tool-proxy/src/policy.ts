import type { Access, Answer, Question, ToolCall, Verdict } from "@hooman/core";

/** How the host decides what callers may do. `caller` is the name that was given to `open`. */
export interface Policy {
  /**
   * Decides one tool call, and may take as long as a person does. `signal` aborts if the client
   * cancels or hangs up meanwhile; the call then never runs, whatever the verdict.
   */
  decide(caller: string, call: ToolCall, signal: AbortSignal): Verdict | Promise<Verdict>;
  /**
   * Decides whether a caller may use a server's resources, prompts and completion right now.
   * Without it, the proxy offers tools only. A read comes with a `signal`, as in `decide`.
   */
  admit?(caller: string, access: Access, signal?: AbortSignal): Verdict | Promise<Verdict>;
  /** Puts a server's elicitation to a person. Without it, the calling client is asked. */
  ask?(caller: string, question: Question, signal: AbortSignal): Promise<Answer>;
}

/** A text resource that the host serves itself, to every caller. */
export interface OwnResource {
  readonly definition: {
    readonly uri: string;
    readonly name: string;
    readonly description?: string;
    readonly mimeType?: string;
  };
  /** Unlisted URIs that read the same. */
  readonly aliases?: readonly string[];
  read(caller: string): string | Promise<string>;
}
