// An MCP server whose one tool returns a large log, each line of which has the `word` that it was given.
import { createInterface } from "node:readline";

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "logs", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "get", inputSchema: { type: "object" } }] }),
  "tools/call": ({ arguments: { word } }) => ({
    content: [{ type: "text", text: Array.from({ length: 9000 }, (_, n) => `${word} ${n}.`).join("\n") }],
  }),
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const outcome =
    method in methods ? { result: methods[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
});
