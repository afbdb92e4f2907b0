// A server on the official SDK that speaks only revision 2026-07-28. Run as a program, it serves stdio.
import { appendFileSync } from "node:fs";
import { acceptedContent, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const text = (text: string) => ({ content: [{ type: "text" as const, text }] });

export function statelessServer(moreTools: string[] = []) {
  const server = new McpServer(
    { name: "stateless", version: "1" },
    { instructions: "Be brief.", capabilities: { logging: {}, resources: { subscribe: true } } },
  );
  server.registerTool("greet", {}, (context) => {
    const answer = acceptedContent(context.mcpReq.inputResponses, "who");
    if (context.mcpReq.inputResponses) return text(`Hello, ${answer?.name ?? "stranger"}`);
    const who = inputRequired.elicit({ message: "Who?", requestedSchema: z.object({ name: z.string() }) });
    return inputRequired({ inputRequests: { who } });
  });
  const inputSchema = z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) });
  server.registerTool("locate", { inputSchema }, ({ region }) => text(region));
  server.registerTool("log", {}, async (context) => {
    await context.mcpReq.log("warning", "Low on disk");
    return text("logged");
  });
  for (const name of moreTools) server.registerTool(name, {}, () => text(name));
  return server;
}

if (process.argv[1] === import.meta.filename) {
  appendFileSync(process.env.JOURNAL ?? "/dev/null", "start\n");
  serveStdio(() => statelessServer(), { legacy: "reject" });
}
