import type { ProgressParams, ReplyParams, ResolvedParams } from "@hooman/channel-protocol";
import type { ChannelRequest } from "../in-process-channel.ts";

/** A local session with this and then a conversation's key continues that conversation. */
export const JOIN_PREFIX = "join:";

export type Said = ({ type: "reply" } & ReplyParams) | ({ type: "progress" } & ProgressParams);

/** What the stream `local.listen` carries: the host's own messages, each with its kind. */
export type LocalItem = Said | ChannelRequest | ({ type: "resolved" } & ResolvedParams);
