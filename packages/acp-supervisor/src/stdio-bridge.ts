// A program that serves the tool proxy over stdio, for agents that cannot use MCP over HTTP.
// It imports only Node's own modules, so that it runs from wherever this one file is.

import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Readable } from "node:stream";

const headers: Record<string, string> = {
  authorization: `Bearer ${process.env.HOOMAN_PROXY_TOKEN}`,
  accept: "application/json, text/event-stream",
  "content-type": "application/json",
};

/** Not `readline`, which also splits at U+2028, a character that JSON does not escape. */
async function* lines(stream: Readable): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const parts: string[] = chunk.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? "";
    yield* parts;
  }
  if (rest) yield rest;
}

/** Sends one HTTP request to the proxy, and yields each JSON-RPC message of its response. */
async function* send(method: string, body?: string): AsyncGenerator<string> {
  const sent = request(String(process.env.HOOMAN_PROXY_URL), { method, headers }).end(body);
  // An error after the response has begun also ends the response, and is reported from there.
  sent.on("error", () => {});
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const session = response.headers["mcp-session-id"];
  if (session) headers["mcp-session-id"] = String(session);
  if (Number(response.statusCode) >= 300) throw new Error(`HTTP ${response.resume().statusCode}`);
  const streamed = response.headers["content-type"]?.includes("event-stream");
  let whole = "";
  for await (const line of lines(response)) {
    if (!streamed) whole += line;
    else if (/^data: *\S/.test(line)) yield line.slice(5);
  }
  if (whole) yield whole;
}

async function forward(line: string): Promise<void> {
  const { id, method } = JSON.parse(line);
  try {
    for await (const message of send("POST", line)) {
      if (method === "initialize")
        headers["mcp-protocol-version"] = JSON.parse(message).result.protocolVersion;
      console.log(message.trim());
    }
    if (method === "notifications/initialized") {
      for await (const message of send("GET")) console.log(message.trim());
    }
  } catch (cause) {
    const error = { code: -32603, message: `Hooman's tools cannot be reached: ${cause}` };
    if (id !== undefined && method) console.log(JSON.stringify({ jsonrpc: "2.0", id, error }));
  }
}

for await (const line of lines(process.stdin)) forward(line).catch(console.error);
process.exit();
