import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { PassThrough } from "node:stream";
import { type Pipes, ToolProxy } from "@hooman/tool-proxy";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";
import { repeat } from "../measure.ts";
import type { Pair } from "./pair.ts";

const identity = { name: "bench", version: "1" };
const capabilities = { tools: {} };

const echo = ({ arguments: { text } }) => ({ content: [{ type: "text", text }] });

function serveOurs(pipes: Pipes): void {
  const tools = [{ name: "echo", inputSchema: { type: "object" } }];
  const servers = Object.assign(new EventEmitter(), {
    list: () => [{ name: "shop", index: 0, state: "connected", capabilities, tools }],
    request: async (_server, _method, params) => echo(params),
  });
  const proxy = new ToolProxy({ servers, decide: () => ({ allowed: true }) });
  void proxy.serve("ana", pipes);
  onTestFinished(() => proxy.close());
}

function serveBySdk({ input, output }: Pipes): void {
  const server = new Server(identity, { capabilities });
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => echo(params));
  void server.connect(new StdioServerTransport(input, output));
}

async function calling(serve: (pipes: Pipes) => void): Promise<(size: number) => Promise<void>> {
  const [input, output] = [new PassThrough(), new PassThrough()];
  serve({ input, output });
  const client = new Client(identity);
  // Despite its name, this is the SDK's only transport over a given pair of streams.
  await client.connect(new StdioServerTransport(output, input));
  return (size) =>
    repeat(size, async (n) => {
      const { content } = await client.callTool({ name: "shop__echo", arguments: { text: `${n}` } });
      assert.equal(content[0].text, `${n}`);
    });
}

export async function toolProxy(): Promise<Pair> {
  return {
    feature: "`tool-proxy`: N calls over streams in memory, against the MCP SDK's server",
    size: 500,
    ours: await calling(serveOurs),
    baseline: await calling(serveBySdk),
  };
}
