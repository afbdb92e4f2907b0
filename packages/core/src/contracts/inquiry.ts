import type { Origin } from "./event.ts";
import type { Question } from "./question.ts";

/** What a person is shown before they allow an action. All of it is plain text. */
export interface Approval {
  readonly tool: string;
  readonly description: string;
  readonly preview: string;
  /** Opens the message that led to it, if that is in another chat. */
  readonly link?: string;
  /** Whether "always" is on offer. */
  readonly rememberable: boolean;
  /** What "always" would cover, if that is more than this tool or this exact action. */
  readonly pattern?: string | undefined;
  /** Whether it can be allowed for the rest of the turn. */
  readonly forTurn?: boolean;
  /** The whole of a preview that had to be cut. */
  readonly attachment?: { readonly name: string; readonly text: string } | undefined;
}

/** An approval or a question on its way to one chat, whatever dialect that chat speaks. */
export type Inquiry = {
  readonly id: string;
  readonly origin: Origin;
  /** The users who may answer. Absent means anyone the server admits. */
  readonly approvers?: readonly string[] | undefined;
  readonly expiresAt: number;
} & (({ readonly kind: "approval" } & Approval) | ({ readonly kind: "question" } & Question));

/** What a server says that somebody answered. Whether it counts is not yet decided. */
export type InquiryResponse = {
  readonly server: string;
  readonly id: string;
  readonly user?: string | undefined;
} & (
  | {
      readonly kind: "approval";
      readonly behavior: "allow_once" | "allow_turn" | "allow_always" | "deny";
      /** Why it is denied, for the agent. */
      readonly reason?: string | undefined;
    }
  | { readonly kind: "option"; readonly index: number }
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "dismissed" }
);

/**
 * What only some channels can do. Without `named-approval`, an approval may be shown in any chat and never says
 * who gave it. With `caller`, calls of the server's tools say who makes them.
 */
export type ChannelFeature = Inquiry["kind"] | "named-approval" | "files" | "caller";

/** An agent's own call of the tool that posts to the chat it is answering. */
export interface ChatPost {
  readonly text: string;
  /** It has no argument beyond the text and the chat's address. */
  readonly plain: boolean;
}

/** How an inquiry ended. It is `cancelled` if its call or its turn ended first. */
export type Outcome = "allowed" | "denied" | "answered" | "dismissed" | "expired" | "cancelled";
