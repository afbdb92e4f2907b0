import type * as core from "@hooman/core";

/** What the proxy reads of one MCP server. It checks the tools itself. */
export interface ServerView extends Pick<core.ServerView, "name" | "index" | "state" | "instructions"> {
  readonly capabilities?: object;
  readonly tools: readonly unknown[];
}

/** The connections behind the proxy. `McpPool` of `@hooman/mcp-pool` is one. */
export interface Servers extends Pick<core.Servers, "request" | "on" | "off"> {
  list(): readonly ServerView[];
}
