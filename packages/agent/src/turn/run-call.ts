import type { ToolCall, ToolCallContent } from "@agentclientprotocol/sdk";
import { isRecord } from "@hooman/core";
import type { Preview } from "@hooman/toolbox";
import type { ModelCall } from "../models/read-reply.ts";
import type { AgentTool } from "../tools/agent-tool.ts";
import { failure, type ToolResult, textOf } from "../tools/tool-servers.ts";
import type { TurnSession } from "./turn-session.ts";
import { ASK_MODE, allowedInMode } from "./turn-setup.ts";

export const INTERRUPTED =
  "This call was interrupted, and may or may not have taken effect. Check before you repeat it.";
const MAX_SHOWN = 10_000;

interface CallContext {
  readonly session: TurnSession;
  /** The id by which the client knows the call. */
  readonly toolCallId: string;
  readonly tool: AgentTool | undefined;
  readonly signal: AbortSignal;
}

/** Checks a call, shows it, asks if it must and runs it. Whatever goes wrong is a result for the model. */
export async function runCall({ toolName, input }: ModelCall, attempt: CallContext): Promise<ToolResult> {
  const { session, toolCallId, signal } = attempt;
  const bare = { toolCallId, name: toolName, title: toolName, kind: attempt.tool?.kind, rawInput: input };
  const ready = await prepare(toolName, input, attempt).catch((error: Error) => failure(error.message));
  const shown: ToolCall = "tool" in ready ? { ...bare, ...describe(ready.preview) } : bare;
  await session.updates.send({ sessionUpdate: "tool_call", ...shown, status: "pending" });

  /** The client sees a call of its own, so that its rules and its audit trail have the new arguments. */
  async function permitFurther(tool: AgentTool, rawInput: Record<string, unknown>): Promise<boolean> {
    const further = { ...bare, toolCallId: `${toolCallId}-${crypto.randomUUID()}`, rawInput };
    return permitted({ ...further, ...describe(await tool.preview(rawInput)) }, attempt);
  }

  async function run(tool: AgentTool, args: Record<string, unknown>): Promise<ToolResult> {
    if (tool.asks && !(await permitted(shown, attempt)))
      return failure("Permission was denied, so it did not run.");
    signal.throwIfAborted();
    // The mode may have changed while the person was deciding.
    if (!allowedInMode(session, tool)) return failure(ASK_MODE);
    await session.updates.send({ sessionUpdate: "tool_call_update", toolCallId, status: "in_progress" });
    return tool
      .call(args, signal, (further) => permitFurther(tool, further))
      .catch((error: Error) => failure(signal.aborted ? INTERRUPTED : error.message));
  }
  const result =
    "tool" in ready
      ? await run(ready.tool, ready.args).catch((error: Error) => failure(`It did not run: ${error.message}`))
      : ready;

  const text = textOf(result.content).slice(0, MAX_SHOWN).toWellFormed();
  const keepsDiff = shown.content && !result.isError;
  await session.updates.send({
    sessionUpdate: "tool_call_update",
    toolCallId,
    status: result.isError ? "failed" : "completed",
    content: keepsDiff ? undefined : [{ type: "content", content: { type: "text", text } }],
  });
  return result;
}

async function prepare(
  name: string,
  input: unknown,
  { session, tool }: CallContext,
): Promise<{ tool: AgentTool; args: Record<string, unknown>; preview: Preview }> {
  if (!tool) throw new Error(`There is no tool called ${name}.`);
  if (!allowedInMode(session, tool)) throw new Error(ASK_MODE);
  if (!isRecord(input)) throw new Error(`The arguments of ${name} must be one valid JSON object.`);
  return { tool, args: input, preview: await tool.preview(input) };
}

function describe({ title, path, diff }: Preview): Pick<ToolCall, "title" | "locations" | "content"> {
  const content: ToolCallContent[] | undefined = path && diff ? [{ type: "diff", path, ...diff }] : undefined;
  return { title, locations: path ? [{ path }] : undefined, content };
}

async function permitted(toolCall: ToolCall, { session, signal }: CallContext): Promise<boolean> {
  const isCommand = toolCall.kind === "execute";
  const isRead = toolCall.kind === "read" || toolCall.kind === "search";
  const grant = isCommand ? `${toolCall.name} ${toolCall.title}` : `${toolCall.name}`;
  if (session.config.yolo === "on" || session.allowed.has(grant)) return true;
  const always = `Allow ${isCommand ? "this command" : toolCall.name} for this session`;
  const { outcome } = await session.client.request(
    "session/request_permission",
    {
      sessionId: session.history.id,
      // The file tools keep to the session's directories, so no person needs to see a read.
      toolCall: isRead ? { ...toolCall, _meta: { "hooman/routine": true } } : toolCall,
      options: [
        { optionId: "once", kind: "allow_once", name: "Allow" },
        { optionId: "always", kind: "allow_always", name: always },
        { optionId: "deny", kind: "reject_once", name: "Deny" },
      ],
    },
    { cancellationSignal: signal, stopWaitingOnCancel: true },
  );
  const choice = outcome.outcome === "selected" ? outcome.optionId : "deny";
  if (choice === "always") session.allowed.add(grant);
  return choice === "once" || choice === "always";
}
