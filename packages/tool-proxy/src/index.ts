export type { Access, OwnTool, RequestOptions, ToolCall, ToolTarget, Verdict } from "@hooman/core";
export type {
  EntryOptions,
  Pipes,
  ProxyEntry,
  ResultFiles,
  ToolProxyEvents,
  ToolProxyOptions,
} from "./options.ts";
export type { OwnResource, Policy } from "./policy.ts";
export type { Servers, ServerView } from "./servers.ts";
export { ToolProxy } from "./tool-proxy.ts";
