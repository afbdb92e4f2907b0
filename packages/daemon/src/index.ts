export {
  type ChannelAnswer,
  type ChannelHandlers,
  type ChannelRequest,
  InProcessChannel,
} from "@hooman/control";
export type { Api, Input, Output, StoreApi } from "./api/table.ts";
export { createDaemon, type Daemon } from "./daemon.ts";
export { describeFields, type LogEntry } from "./monitoring/log.ts";
export type { DaemonEvents, DaemonOptions } from "./options.ts";
export type { Program } from "./program/locate.ts";
export type { DaemonStatus } from "./status.ts";
export { checkPrices } from "./wiring/prices.ts";
export { checkConfig, shownConfig } from "./wiring/settings.ts";
