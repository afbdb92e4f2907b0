import { McpPool } from "@hooman/mcp-pool";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";
import { repeat } from "../measure.ts";
import { instant, type Pair } from "./pair.ts";

export async function pool({ path, env }: Home): Promise<Pair> {
  const pool = new McpPool({ servers: { instant }, env, stateDirectory: path });
  const client = new Client({ name: "bench", version: "1" });
  pool.start();
  await client.connect(new StdioClientTransport(instant));
  onTestFinished(() => client.close().then(() => pool.close()));
  return {
    feature: "`mcp-pool`: N calls, against the MCP SDK's client",
    size: 500,
    ours: (size) => repeat(size, () => pool.request("instant", "tools/call", { name: "any" })),
    baseline: (size) => repeat(size, () => client.callTool({ name: "any" })),
  };
}
