/** Who wrote, and where. Replies, approvals and questions go back to it. */
export interface Origin {
  /** The key of the channel's MCP server in the host's configuration. */
  readonly server: string;
  readonly source?: string;
  readonly user?: string;
  readonly session?: string;
  readonly thread?: string;
  /** Set by the host, when its owner continues another chat's conversation from here. */
  readonly joined?: Joined;
}

/** A conversation, and the last sender in its own chat, whose route also holds for whoever joins it. */
export interface Joined extends Pick<Origin, "server" | "source" | "user" | "session"> {
  readonly conversation: string;
  readonly private?: boolean;
}

export interface Attachment {
  readonly path: string;
  /** True if `path` is the host's own copy. Any other path is only a link, and must not be read. */
  readonly copied: boolean;
  /** What is said in it, once the host has transcribed it. The event's `content` then has that too. */
  readonly transcript?: string;
}

/** The commit that a conversation is about, such as a pull request's head. */
export interface Head {
  /** How the address of its repository ends, as in `acme/app`. */
  readonly repository: string;
  readonly commit: string;
}

/** One thing that happened on a channel, whatever dialect it arrived in. */
export interface ChannelEvent {
  /** Unique within the server and the same on every resend. Servers without acks give none. */
  readonly id?: string;
  /** The dialect's capability, such as `hooman/channel`. */
  readonly channel: string;
  readonly origin: Origin;
  readonly content: string;
  readonly attachments?: readonly Attachment[];
  /** The platform's own facts, which the agent gets as JSON. */
  readonly event?: Readonly<Record<string, unknown>>;
  /** A web address that opens the message on its platform. */
  readonly link?: string;
  /** In a sandbox, the conversation's checkout of a project moves to this commit. */
  readonly head?: Head;
  /** It comes from a one-to-one chat. */
  readonly private?: boolean;
  /** It comes from a schedule, a webhook or a ticket: never a command, and its sender never approves. */
  readonly automated?: boolean;
  /** Its sender is admitted only because the channel admits everybody. */
  readonly guest?: boolean;
  /** The message was edited. This event has its own id, and this is the id of the original. */
  readonly replaces?: string;
  /** The token under which scheduled work reports back to the chat that asked for it. */
  readonly return?: string;
  /** For scheduled work: the model that runs it, and whether it starts without the history of earlier runs. */
  readonly model?: string;
  readonly fresh?: boolean;
  /** Drop this event if an earlier one from the server with the same value is still waiting or running. */
  readonly coalesce?: string;
  /**
   * The host sets this on a message that a chat command gave rise to, which runs in a turn of its own. With
   * `agent`, the content is one of the agent's own commands.
   */
  readonly command?: "host" | "agent";
  /** The host made it, for what the agent does by itself after a turn of this sender's. No channel can set it. */
  readonly background?: boolean;
  /** When it was written, by the platform's clock. */
  readonly sentAt?: number;
  /** The chat that gets the answer and the notices in place of the origin. The host sets it, from the route. */
  readonly replyTo?: Origin;
  /** The host can deliver replies to this origin. Without that, none is stored and no text is a command. */
  readonly takesReplies: boolean;
}

/** What became of an event. Once it is accepted, it is on disk and may be acknowledged. */
export type Receipt =
  /** `dropped` means that it was a repeat or was coalesced, so nothing will read its attachments. */
  | { readonly accepted: true; readonly dropped?: boolean }
  | { readonly accepted: false; readonly reason: string; readonly retry: boolean };
