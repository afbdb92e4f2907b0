import { text } from "node:stream/consumers";
import type { McpServer } from "@agentclientprotocol/sdk";
import { parseExactJson } from "@hooman/core";
import { listen } from "./listen.ts";

type Call = { name: string; arguments: unknown };

/** An MCP server in the place of the daemon's proxy. It lists 100 tools a page and notes each call. */
export async function fakeProxy(names: string[], respond?: (call: Call) => unknown) {
  const calls: Call[] = [];
  const url = await listen(async (request, response) => {
    if (request.headers.authorization !== "Bearer token") return void response.writeHead(401).end();
    if (request.method !== "POST") return void response.writeHead(405).end();
    const { id, method, params } = parseExactJson(await text(request));
    if (id === undefined) return void response.writeHead(202).end();
    let result: unknown;
    if (method === "initialize") {
      const { protocolVersion } = params;
      const serverInfo = { name: "fake", version: "1" };
      result = {
        protocolVersion,
        serverInfo,
        capabilities: { tools: {} },
        instructions: "Be brief in tickets.",
      };
    } else if (method === "tools/list") {
      const from = Number(params?.cursor ?? 0);
      const tools = names.slice(from, from + 100).map((name) => ({ name, inputSchema: { type: "object" } }));
      result = { tools, nextCursor: from + 100 < names.length ? String(from + 100) : undefined };
    } else {
      const call = { name: params.name, arguments: params.arguments };
      calls.push(call);
      result = (await respond?.(call)) ?? { content: [{ type: "text", text: `${call.name} ran` }] };
    }
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });
  const headers = [{ name: "Authorization", value: "Bearer token" }];
  const mcpServers: McpServer[] = [{ type: "http", name: "hooman", url, headers }];
  return { mcpServers, calls };
}
