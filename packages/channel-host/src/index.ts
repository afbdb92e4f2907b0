export { ChannelHost } from "./channel-host.ts";
export { HOST_CAPABILITIES } from "./dialect.ts";
export type { Inbox, Rejection } from "./inbound/intake.ts";
export type { ChannelHostEvents, ChannelHostOptions, ChannelSettings } from "./options.ts";
export type { ChatSecrets } from "./outbound/chat-redactor.ts";
export type { ReplyToolSetting } from "./outbound/reply-tool.ts";
export type { Servers } from "./servers.ts";
