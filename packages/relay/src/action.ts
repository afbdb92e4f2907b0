import type { AgentAction, ToolCall } from "@hooman/core";

/** A connection that a sandbox wants to make. Rules name it like a fetch of `input.url`. */
export interface HostAccess extends AgentAction {
  readonly host: string;
  readonly port: number;
}

export type Action = ToolCall | AgentAction | HostAccess;

/** The uses of a server, other than tools, that return its content. Rules name them like tools. */
export const CONTENT_METHODS = ["resources/read", "prompts/get", "completion/complete"];

export const FILE_KINDS = ["read", "edit", "delete", "move"];

const WEB_PORTS = [80, 443];

export function hostAccess(name: string, port: number): HostAccess {
  const bare = name.toLowerCase().replace(/\.$/, "");
  const host = bare.includes(":") && !bare.startsWith("[") ? `[${bare}]` : bare;
  const url = WEB_PORTS.includes(port) ? host : `${host}:${port}`;
  return { kind: "fetch", title: url, input: { url }, paths: [], diffs: [], host, port };
}

export function isHostAccess(action: Action): action is HostAccess {
  return "host" in action;
}

/** Whether it is one of the agent's own commands, edits or reads. */
export function isOwnAction(action: Action): boolean {
  return !isToolCall(action) && !isHostAccess(action);
}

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
