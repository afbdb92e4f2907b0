import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { AgentCapabilities, McpServer } from "@agentclientprotocol/sdk";
import { type Equipment, PROXY_NAME } from "./host.ts";

/** The bridge lies beside this file: in `src`, in `dist`, and in a bundle that lists it as an entry. */
export const STDIO_BRIDGE: string = fileURLToPath(
  new URL(`stdio-bridge${extname(import.meta.url)}`, import.meta.url),
);

/** How an agent reaches the tool proxy: over HTTP if it can, and otherwise through the stdio bridge. */
export function proxyEntry(
  { mcpCapabilities }: AgentCapabilities,
  { url, token }: NonNullable<Equipment["proxy"]>,
): McpServer {
  if (mcpCapabilities?.http) {
    const headers = [{ name: "Authorization", value: `Bearer ${token}` }];
    return { type: "http", name: PROXY_NAME, url, headers };
  }
  // The token is in the environment because other users can read a command line.
  const env = [
    { name: "HOOMAN_PROXY_URL", value: url },
    { name: "HOOMAN_PROXY_TOKEN", value: token },
  ];
  return { name: PROXY_NAME, command: process.execPath, args: [STDIO_BRIDGE], env };
}
