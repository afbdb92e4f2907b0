import type { ToolKind } from "@agentclientprotocol/sdk";
import { TOOL_SEARCH } from "@hooman/core";
import type { Preview, Tool, ToolContext } from "@hooman/toolbox";
import { objectSchema } from "./object-schema.ts";
import type { ToolDefinition, ToolResult, ToolServers } from "./tool-servers.ts";

/** Outside the daemon there is one user, and so one memory. */
const LOCAL_SCOPE = "local";
/** What the daemon's proxy itself offers, which the model should have without looking for it. */
const PROXY_OWN = /^(ask_user|send_file|memory_(store|recall)|history_search)$/;
const SELDOM = ["file_append", "memory_list", "memory_forget"];

/** A tool as a turn uses it, wherever it comes from. */
export interface AgentTool {
  readonly definition: ToolDefinition;
  readonly kind: ToolKind;
  /** Whether the client is asked before a call. */
  readonly asks: boolean;
  /** Whether it is left for the model to find by search: never, among too many tools, or whenever that saves much. */
  readonly deferred: "never" | "crowded" | "seldom";
  /** Rejects if the call is bound to fail, so that nobody is asked to approve it. */
  preview(args: Record<string, unknown>): Promise<Preview>;
  call(
    args: Record<string, unknown>,
    signal: AbortSignal,
    permit?: ToolContext["permit"],
  ): Promise<ToolResult>;
}

/** The daemon is asked about reads too, so that its deny rules see them. */
export function ownTool({ definition, kind, preview, call }: Tool, hosted: boolean): AgentTool {
  return {
    definition,
    kind,
    asks: hosted || ["execute", "edit", "fetch"].includes(kind),
    deferred: SELDOM.includes(definition.name) ? "seldom" : "never",
    preview,
    call: (args, signal, permit) => call(args, { caller: LOCAL_SCOPE, signal, permit }),
  };
}

/** The servers' tools in a form that every provider takes, under names that are not in `taken`. */
export function serverTools(
  servers: ToolServers,
  listed: readonly ToolDefinition[],
  { asks, taken }: { asks: boolean; taken: Set<string> },
): AgentTool[] {
  return listed.map((tool) => {
    let name = tool.name;
    // Gemini wants a letter or an underscore first.
    for (let n = 1; taken.has(name) || !/^[a-z_]/i.test(name); n++) name = `t${n}_${tool.name}`.slice(0, 64);
    taken.add(name);
    const description = typeof tool.description === "string" ? tool.description : undefined;
    return {
      definition: {
        name,
        description,
        annotations: tool.annotations,
        inputSchema: objectSchema(tool.inputSchema),
      },
      kind: "other",
      asks,
      deferred: deferralOf(tool),
      preview: async () => ({ title: tool.name }),
      call: (args, signal) => servers.call(tool.name, args, signal),
    };
  });
}

function deferralOf({ name, _meta }: ToolDefinition): AgentTool["deferred"] {
  if (PROXY_OWN.test(name) || _meta?.["anthropic/alwaysLoad"] === true) return "never";
  return SELDOM.includes(name) || _meta?.[TOOL_SEARCH.seldom] === true ? "seldom" : "crowded";
}
