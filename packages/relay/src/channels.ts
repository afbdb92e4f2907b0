import type {
  ChannelFeature,
  ChatPost,
  Inquiry,
  InquiryResponse,
  Origin,
  Outcome,
  ToolCall,
} from "@hooman/core";

/** How the relay reaches people, such as a `ChannelHost`. */
export interface Channels {
  /** `undefined` until the server's first `connected`. */
  supports(server: string, feature: ChannelFeature): boolean | undefined;
  /** Whether the server schedules work that reports back. It is a promise until the server's first handshake. */
  takesReturns(server: string): boolean | Promise<boolean>;
  /** Reads a call as a post to `origin`, if it is one. */
  chatPost(origin: Origin, call: ToolCall): ChatPost | undefined;
  newInquiryId(server: string): string;
  inquire(inquiry: Inquiry): void;
  /** `user` is whose answer ended it. */
  resolve(inquiry: Inquiry, outcome: Outcome, user?: string): void;
  on(event: "connected", listener: (server: string) => void): unknown;
  on(event: "response", listener: (response: InquiryResponse) => void): unknown;
}
