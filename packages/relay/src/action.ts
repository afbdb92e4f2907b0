import type { AgentAction, ToolCall } from "@hooman/core";

export type Action = ToolCall | AgentAction;

export function isToolCall(action: Action): action is ToolCall {
  return "tool" in action;
}

/** What an agent's action acts on, which is what a rule's argument names: its command, files or URL. */
export function targetsOf({ kind, command, paths, diffs, input }: AgentAction): string[] {
  if (kind === "execute") return command ? [command] : [];
  const url = kind === "fetch" ? (input as { url?: unknown } | null | undefined)?.url : undefined;
  const targets = [command, url, ...paths, ...diffs.map(({ path }) => path)];
  return [...new Set(targets.filter((target) => typeof target === "string"))];
}

/** The action written as a rule would be. */
export function nameOf(action: Action): string {
  if (isToolCall(action))
    return action.server === undefined ? action.tool : `${action.server}__${action.tool}`;
  const targets = targetsOf(action);
  return targets.length === 1 ? `agent:${action.kind}(${targets[0]})` : `agent:${action.kind}`;
}
