import type { StatusParams } from "@hooman/channel-protocol";
import type { ChannelEvent, Delivery, InquiryResponse, Origin, Outbox, Records, Reply } from "@hooman/core";
import type { Inbox, Rejection } from "./inbound/intake.ts";
import type { ReplyToolSetting } from "./outbound/reply-tool.ts";
import type { Servers } from "./servers.ts";

/** What the user has configured for one server. */
export interface ChannelSettings {
  /** The directories that its attachments may be read from. Any other path stays a link. */
  readonly attachmentRoots?: readonly string[] | undefined;
  readonly replyTool?: ReplyToolSetting | undefined;
}

export interface ChannelHostOptions {
  /** The connections to listen to. A server's name must be unique across all of them. */
  readonly sources: readonly Servers[];
  readonly inbox: Inbox;
  readonly outbox: Outbox;
  /** Where an event's files are copied to. It is created when it is needed. */
  attachmentDirectory(event: ChannelEvent): string;
  /** After a change in what this returns, call {@link ChannelHost.refresh}. */
  settings?(server: string): ChannelSettings | undefined;
  /** May take something out of a person's answer before any listener gets it. */
  screen?(response: InquiryResponse): InquiryResponse;
  /** Where a server keeps its state. Without this, leave `hooman/channel/state` out of the capabilities. */
  records?(server: string): Records;
  /** The events and the answers of a blocked sender are acknowledged and dropped. */
  isBlocked?(sender: Origin): boolean;
  /** How long a server may take over one reply before it is tried again. One minute by default. */
  readonly replyTimeout?: number;
  /** The wall clock. */
  now?(): number;
}

export interface ChannelHostEvents {
  /** A channel has finished a handshake, and may have forgotten what it was sent before. */
  connected: (server: string) => void;
  response: (response: InquiryResponse) => void;
  /** An event was not taken. With `retry` it will be offered again. `event` is absent if it could not be read. */
  rejected: (server: string, rejection: Rejection) => void;
  /** These events are on disk. */
  accepted: (server: string, events: readonly ChannelEvent[]) => void;
  /** An attempt to deliver a reply has ended. */
  delivery: (reply: Reply, delivery: Delivery) => void;
  status: (server: string, status: StatusParams) => void;
  /** Something for the log, in a plain sentence. */
  problem: (server: string, message: string) => void;
}
