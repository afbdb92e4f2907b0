import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import { type AgentAction, isRecord, type ProxiedCall, shellQuote } from "@hooman/core";
import { PROXY_NAME } from "../host.ts";
import type { Preset } from "../presets/preset.ts";

const QUALIFIED = new RegExp(`^mcp__${PROXY_NAME}__([\\w-]+)$`);
const TITLED = new RegExp(`^(?:mcp__${PROXY_NAME}__|${PROXY_NAME}_)([a-zA-Z0-9][\\w-]*)$`);

type Fields = Record<string, unknown>;

/** Reads any agent's description of a tool call. */
export function toAction(call: ToolCallUpdate, preset?: Preset): AgentAction {
  const input = fields(call.rawInput);
  const diffs = (call.content ?? [])
    .filter((item) => item.type === "diff")
    .map(({ path, oldText, newText }) => ({ path, oldText: oldText ?? undefined, newText }));
  const words = (call.content ?? [])
    .flatMap((item) => (item.type === "content" && item.content.type === "text" ? [item.content.text] : []))
    .join("\n");
  const mcpCall = mcpCallOf(call);
  // Codex gives MCP calls the kind `execute`. A rule for shell commands must not match one.
  const kind = mcpCall ? "other" : (call.kind ?? "other");
  const command =
    kind === "execute" ? commandLine(input?.command ?? (preset?.titleIsCommand && call.title)) : undefined;
  const linked =
    kind === "read" && !call.locations?.length && preset?.linkRequest?.exec(call.title ?? "")?.[1];
  return {
    kind,
    title: call.title ?? call.name ?? kind,
    // Gemini sends no input, but may describe the call in words.
    input: call.rawInput ?? (command ? { command } : words || undefined),
    command,
    paths: linked ? [linked] : [...new Set([...(call.locations ?? []), ...diffs].map(({ path }) => path))],
    diffs,
    routine: call._meta?.["hooman/routine"] === true || undefined,
    proxied: mcpCall ? mcpCall.proxied : proxiedByTitle(call),
  };
}

/**
 * Defined if the agent itself says that this is an MCP call. Only fields that a model cannot write
 * are read, and a field that names the server overrides the tool's prefix.
 */
function mcpCallOf({ name, rawInput, _meta }: ToolCallUpdate): { proxied?: ProxiedCall } | undefined {
  const ours = (server: unknown, tool: unknown, args: unknown): { proxied?: ProxiedCall } =>
    server === PROXY_NAME && typeof tool === "string"
      ? { proxied: { name: tool, arguments: fields(args), namedBy: "field" } }
      : {};

  if (_meta?.is_mcp_tool_call === true) {
    const codex = fields(rawInput);
    return ours(codex?.server, codex?.tool, codex?.arguments);
  }
  const gemini = fields(fields(_meta?.["gemini-cli"])?.mcp);
  if (gemini) return ours(gemini.server_name, gemini.tool_name, undefined);

  const claude = fields(_meta?.claudeCode);
  const qualified = name ?? claude?.toolName ?? _meta?.toolName;
  if (typeof qualified !== "string" || !qualified.startsWith("mcp__")) return undefined;
  const server = fields(claude?.mcpServer)?.name ?? _meta?.serverId ?? PROXY_NAME;
  return ours(server, QUALIFIED.exec(qualified)?.[1], rawInput);
}

/** A title counts only where nothing else says what the call is: a command can be worded like a tool. */
function proxiedByTitle({
  name,
  title,
  kind,
  rawInput,
  content,
  locations,
  _meta,
}: ToolCallUpdate): ProxiedCall | undefined {
  const named = name ?? _meta?.toolName ?? fields(_meta?.claudeCode)?.toolName;
  const touchesFiles = locations?.length || content?.some(({ type }) => type !== "content");
  if ((named && named !== title) || (kind && kind !== "other") || touchesFiles) return undefined;
  const tool = TITLED.exec(title ?? "")?.[1];
  const input = fields(rawInput);
  if (!tool || input?.command === title) return undefined;
  // opencode sends `{}` whatever the arguments are.
  return {
    name: tool,
    arguments: input && Object.keys(input).length > 0 ? input : undefined,
    namedBy: "title",
  };
}

function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return typeof command === "string" ? command : undefined;
  return command.map((word) => shellQuote(String(word))).join(" ");
}

function fields(value: unknown): Fields | undefined {
  return isRecord(value) ? value : undefined;
}
