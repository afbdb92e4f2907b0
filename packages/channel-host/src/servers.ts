import type { Servers as AllServers } from "@hooman/core";

/** Connections to MCP servers, such as an `McpPool`. */
export type Servers = Omit<AllServers, "off">;

/** The part of them that a tool proxy uses. */
export type AgentServers = Pick<AllServers, "list" | "request" | "on" | "off">;

/** One server of a {@link Servers}. */
export interface Link {
  readonly server: string;
  request(method: string, params: Record<string, unknown>, signal: AbortSignal): Promise<unknown>;
  notify(method: string, params: Record<string, unknown>): void;
  pause(): () => void;
}

export function linkTo(servers: Servers, server: string): Link {
  return {
    server,
    request: (method, params, signal) => servers.request(server, method, params, { signal }),
    notify: (method, params) => servers.notify(server, method, params),
    pause: () => servers.pause(server),
  };
}
