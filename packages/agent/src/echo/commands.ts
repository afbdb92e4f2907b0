import { randomUUID } from "node:crypto";
import type { AgentContext, SessionUpdate } from "@agentclientprotocol/sdk";
import { failure, type ToolServers, textOf } from "../tools/tool-servers.ts";

export interface EchoTurn {
  readonly sessionId: string;
  readonly client: AgentContext;
  readonly servers: ToolServers | undefined;
  readonly signal: AbortSignal;
}

export const HELP = `I am the echo agent. I have no model, so I repeat what you say. You can also try:

- \`tools\` lists the tools that I can reach
- \`call memory_store {"key": "drink", "content": "tea"}\` calls one
- \`ask Tea or coffee? | Tea | Coffee\` asks you a question
- \`approval\` asks for your approval, and runs nothing

Run \`hooman init\` to connect a real model.`;

const NO_TOOLS = "I have no tools here: they come from `hooman daemon`.";

/** What the echo agent answers to `text`, once it has done what a command asks. */
export async function answer(text: string, turn: EchoTurn): Promise<string> {
  const line = text.trim();
  if (/^help$/i.test(line)) return HELP;
  if (/^tools$/i.test(line)) return listTools(turn);
  if (/^approval$/i.test(line)) return askApproval(turn);

  const [, name, json = "{}"] = /^call\s+(\S+)(?:\s+(\{.*))?$/is.exec(line) ?? [];
  if (name) return callWithJson(name, json, turn);

  const [, asked] = /^ask\s+(.+)$/is.exec(line) ?? [];
  if (asked) {
    const [question, ...options] = asked.split("|").map((part) => part.trim());
    return callTool("ask_user", { question, options: options.filter(Boolean) }, turn);
  }
  return line ? `You said: ${text}` : "You sent no text.";
}

async function listTools({ servers, signal }: EchoTurn): Promise<string> {
  if (!servers) return NO_TOOLS;
  const { tools } = await servers.list(signal);
  return ["I can call:", "", ...tools.map((tool) => `- \`${tool.name}\``)].join("\n");
}

async function callWithJson(name: string, json: string, turn: EchoTurn): Promise<string> {
  let args: Record<string, unknown>;
  try {
    args = JSON.parse(json);
  } catch (error) {
    return `The arguments must be a JSON object: ${(error as Error).message}.`;
  }
  return callTool(name, args, turn);
}

async function callTool(name: string, args: Record<string, unknown>, turn: EchoTurn): Promise<string> {
  const { sessionId, client, servers, signal } = turn;
  if (!servers) return NO_TOOLS;
  const toolCallId = randomUUID();
  const report = (update: SessionUpdate): Promise<void> =>
    client.notify("session/update", { sessionId, update });

  await report({
    sessionUpdate: "tool_call",
    toolCallId,
    title: name,
    status: "in_progress",
    rawInput: args,
  });
  const result = await servers.call(name, args, signal).catch((error: Error) => failure(error.message));
  await report({
    sessionUpdate: "tool_call_update",
    toolCallId,
    status: result.isError ? "failed" : "completed",
  });
  return `\`${name}\` ${result.isError ? "failed" : "returned"}: ${textOf(result.content) || "no text"}`;
}

async function askApproval({ sessionId, client, signal }: EchoTurn): Promise<string> {
  const { outcome } = await client.request(
    "session/request_permission",
    {
      sessionId,
      toolCall: { toolCallId: randomUUID(), kind: "think", title: "A demonstration that runs nothing" },
      options: [
        { optionId: "allow", kind: "allow_once", name: "Allow" },
        { optionId: "deny", kind: "reject_once", name: "Deny" },
      ],
    },
    { cancellationSignal: signal, stopWaitingOnCancel: true },
  );
  return outcome.outcome === "selected" && outcome.optionId === "allow"
    ? "That was allowed, so a real agent would now act."
    : "That was denied, so a real agent would not act.";
}
