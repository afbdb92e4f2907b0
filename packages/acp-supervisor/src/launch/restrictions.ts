import { relative } from "node:path";
import type { AgentAction } from "@hooman/core";
import type { Equipment } from "../host.ts";
import type { Conditions, Preset, Setup } from "../presets/preset.ts";
import { type AgentEntry, hostVariables, presetOf } from "./entry.ts";
import type { LaunchContext } from "./plan.ts";

const KINDS = [
  "read",
  "edit",
  "delete",
  "move",
  "search",
  "execute",
  "think",
  "fetch",
  "switch_mode",
  "other",
];
/** Settings in which a hook or an MCP server can be named, which the agent or git would then run. */
const RUNS_COMMANDS =
  /(^|\/)(\.(git|claude|codex|gemini|qwen|opencode)\/|(\.mcp|\.claude|opencode)\.jsonc?$|\.env$)/i;

/** What decides how a session's agent is set up. */
export type Restrictions = Pick<Equipment, "off" | "memory" | "sandbox">;

export function isOff({ off }: Restrictions, kind: string): boolean {
  return off === "all" || (off?.includes(kind) ?? false);
}

/** Whether an action that the agent asks about must not run, whatever anyone answers. */
export function isForbidden(restrictions: Restrictions, action: AgentAction, cwd: string): boolean {
  if (action.proxied) return false;
  if (isOff(restrictions, action.kind)) return true;
  const inProject = (path: string): string => (path.startsWith(`${cwd}/`) ? relative(cwd, path) : path);
  const setsUpCommands =
    action.kind !== "read" && action.paths.some((path) => RUNS_COMMANDS.test(inProject(path)));
  return setsUpCommands && isOff(restrictions, "execute");
}

/** Why these kinds of the agent's own actions cannot be switched off, with the fix. */
export function cannotSwitchOff(entry: AgentEntry, off: readonly string[] | "all"): string | undefined {
  const preset = presetOf(entry);
  if (preset) return preset.cannotSwitchOff?.(off === "all" ? KINDS : off, entry.mode);
  return off !== "all"
    ? undefined
    : "Hooman cannot switch off the tools of an agent that has no preset. If it is a known one, give its `preset`.";
}

/** `folder` is where the preset may keep files of its own. */
export function setupFor(
  { entry, env }: LaunchContext,
  preset: Preset | undefined,
  restrictions: Restrictions,
  folder: () => string,
): Setup {
  const bare = restrictions.off === "all";
  const conditions: Conditions = {
    env: hostVariables(entry, env),
    mode: entry.mode,
    isOff: (kind) => isOff(restrictions, kind),
    bare,
    memory: restrictions.memory !== false && !bare,
    sandboxed: restrictions.sandbox !== undefined,
    folder,
  };
  return preset?.setUp?.(conditions) ?? {};
}
