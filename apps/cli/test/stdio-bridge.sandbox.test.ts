import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeChannel, FakeServer, Home } from "./harness/index.ts";

/** An agent without MCP over HTTP, which answers with its home and the result of one tool. */
const AGENT = `
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
const send = (stream, message) => stream.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n");
let server;
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  server ??= params.mcpServers?.[0];
  if (method === "session/prompt") {
    const bridge = spawn(server.command, server.args, { env: Object.fromEntries(server.env.map((v) => [v.name, v.value])) });
    const answers = createInterface(bridge.stdout)[Symbol.asyncIterator]();
    send(bridge.stdin, { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {} } });
    await answers.next();
    send(bridge.stdin, { id: 2, method: "tools/call", params: { name: "shop__buy", arguments: {} } });
    const text = JSON.parse((await answers.next()).value).result.content[0].text + " in " + process.env.HOME;
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
    send(process.stdout, { method: "session/update", params: { sessionId: "s", update } });
  }
  send(process.stdout, { id, result: { protocolVersion: 1, sessionId: "s", stopReason: "end_turn" } });
}`;

test("a sandboxed agent without HTTP reaches its tools through the bridge", async () => {
  const chat = new FakeChannel();
  const home = new Home();
  await home.write("agent.mjs", AGENT);
  await home.write("mcp.json", {
    mcpServers: { chat, shop: new FakeServer({ tools: { buy: () => "bought" } }) },
  });
  await home.write("config.json", {
    agent: { command: "node", args: [join(home.path, "agent.mjs")], sandbox: true },
    permissions: { allow: ["shop__buy"] },
  });
  await home.start();
  expect((await chat.exchange("Buy")).text).toContain(`bought in ${home.path}/sandboxes/`);
});
