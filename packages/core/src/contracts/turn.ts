import type { Origin } from "./event.ts";

/** How far a turn's sender is trusted. A scheduled job counts as its author. */
export type Role = "operator" | "member" | "guest" | "automated";

/** A running turn, as whatever decides its tool calls sees it. */
export interface Turn {
  /** The id of its first message. */
  readonly message: number;
  readonly conversation: string;
  /** Who asked, and where approvals and questions go. */
  readonly origin: Origin;
  readonly private: boolean;
  /** Its sender is admitted only because the channel admits everybody. */
  readonly guest?: boolean;
  /** Its answer goes to another chat, so it has no standing leave to post in its own. */
  readonly redirected?: boolean;
  /** In a `scheduled` turn, the origin is the person who scheduled it. */
  readonly cause: "person" | "automated" | "scheduled";
  /** Absent if the host does not tell senders apart. */
  readonly role?: Role;
  /** What the sender calls themselves. It is for display, since anyone can choose any name. */
  readonly senderName?: string;
  /** A web address that opens its first message. */
  readonly link?: string;
  /** How often its sender has added to the task while it ran. */
  readonly additions?: number;
  readonly route: {
    readonly tools?: readonly string[];
    readonly approvers?: "requester" | "operators";
    readonly escalateTo?: { readonly server: string; readonly session: string };
  };
  /** Aborts when the turn ends or is cancelled. */
  readonly signal: AbortSignal;
  /** Stops the turn's clock during `wait`. `crowded` aborts when others have waited too long for its slot. */
  awaitPerson<T>(wait: (crowded: AbortSignal) => Promise<T>): Promise<T>;
  /** Adds a file to the reply. */
  attach(path: string): void;
  /** The agent has posted this text to the chat itself, so the same answer is not sent again. */
  noteSent(text: string): void;
}

/** A sender as `server:user`, or the server alone if the event named nobody. */
export function personOf({ server, user }: Origin): string {
  return user === undefined ? server : `${server}:${user}`;
}

/**
 * Whether only one person can see the chat. tgfmcp and slackxmcp do not mark private chats. Telegram gives such
 * a chat the id of its user, and Slack gives it an id that starts with D.
 */
export function isOneToOne(message: { readonly origin: Origin; readonly private?: boolean }): boolean {
  const { source, user, session } = message.origin;
  if (message.private) return true;
  return (
    user !== undefined && (session === user || (source === "slack" && /^D[A-Z0-9]+$/.test(session ?? "")))
  );
}
