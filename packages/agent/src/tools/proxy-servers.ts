import type { McpServer, McpServerHttp } from "@agentclientprotocol/sdk";
import { isRecord, LONGEST_TIMER_MS, parseExactJson } from "@hooman/core";
import type { Client } from "@modelcontextprotocol/client";
import * as z from "zod";
import { keepIntegers } from "../response-lines.ts";
import type { ToolDefinition, ToolServers } from "./tool-servers.ts";

// The SDK's own schemas fail a whole list over one sloppy tool, so only what we read is checked.
const pageSchema = z.object({
  tools: z.array(z.custom<ToolDefinition>()),
  nextCursor: z.string().optional(),
});
const resultSchema = z.object({
  content: z.array(z.unknown()).default([]),
  structuredContent: z.unknown().optional(),
  exactStructuredContent: z.string().optional(),
  isError: z.boolean().optional(),
});

type Address = Pick<McpServerHttp, "url" | "headers">;

/** The daemon's proxy among the MCP servers of a session. */
export function findProxy(servers: readonly McpServer[] = []): McpServerHttp | undefined {
  return servers.find((server) => server.name === "hooman" && "url" in server) as McpServerHttp | undefined;
}

/** The tools behind a Hooman proxy. It connects at first use, and again if that failed. */
export function proxyServers(proxy: Address): ToolServers {
  let connecting: Promise<Client> | undefined;
  const connected = (): Promise<Client> => {
    connecting ??= connect(proxy).catch((error: unknown) => {
      connecting = undefined;
      throw error;
    });
    return connecting;
  };
  return {
    async list(signal) {
      const client = await connected();
      const tools: ToolDefinition[] = [];
      let cursor: string | undefined;
      do {
        const params = cursor ? { cursor } : {};
        const page = await client.request({ method: "tools/list", params }, pageSchema, { signal });
        tools.push(...page.tools);
        cursor = page.nextCursor;
      } while (cursor);
      return { tools, instructions: client.getInstructions() ?? "" };
    },
    async call(name, args, signal) {
      const client = await connected();
      // A call may wait for a person. Asking for progress makes the proxy keep the response alive meanwhile.
      const options = { signal, timeout: LONGEST_TIMER_MS, onprogress() {} };
      const { exactStructuredContent: exact, ...result } = await client.request(
        { method: "tools/call", params: { name, arguments: args } },
        resultSchema,
        options,
      );
      return exact ? { ...result, structuredContent: parseExactJson(exact) } : result;
    },
    async close() {
      // A connection that failed was reported to its caller, and left nothing to close.
      await (await connecting?.catch(() => undefined))?.close();
    },
  };
}

async function connect({ url, headers }: Address): Promise<Client> {
  const { Client, StreamableHTTPClientTransport } = await import("./mcp-client.ts");
  const client = new Client({ name: "hooman-agent", version: "0" });
  const requestInit = { headers: Object.fromEntries(headers.map(({ name, value }) => [name, value])) };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit, fetch: fetchExactly }));
  return client;
}

/** Adds a result's structured content as text, in which the MCP SDK cannot round a large integer. */
async function fetchExactly(url: string | URL, init?: RequestInit): Promise<Response> {
  return keepIntegers(await fetch(url, init), (message) => {
    const result = isRecord(message) && isRecord(message.result) ? message.result : {};
    result.exactStructuredContent = JSON.stringify(result.structuredContent);
  });
}
