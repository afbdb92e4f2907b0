import { relative, resolve, sep } from "node:path";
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

/** What decides how a session's agent is set up. */
export type Restrictions = Pick<Equipment, "off" | "memory" | "sandbox">;

export function kindsOf(off: readonly string[] | "all"): readonly string[] {
  return off === "all" ? KINDS : off;
}

export function isOff({ off }: Restrictions, kind: string): boolean {
  return off === "all" || (off?.includes(kind) ?? false);
}

/** Whether an action that the agent asks about must not run, whatever anyone answers. */
export function isForbidden(
  restrictions: Restrictions,
  action: AgentAction,
  preset: Preset | undefined,
  cwd: string,
): boolean {
  if (action.proxied) return false;
  if (isOff(restrictions, action.kind)) return true;
  if (!isOff(restrictions, "execute") || action.kind === "read" || !preset?.program) return false;
  // A hook or an MCP server that is written into the agent's settings, or git's, is a way to run commands.
  const settings = [".git", ...preset.projectSettings];
  const names = action.paths.flatMap((path) => relative(cwd, resolve(cwd, path)).toLowerCase().split(sep));
  return names.some((name) => settings.includes(name));
}

/** Why these kinds of the agent's own actions cannot be switched off, with the fix. */
export function cannotSwitchOff(entry: AgentEntry, off: readonly string[] | "all"): string | undefined {
  const preset = presetOf(entry);
  if (preset) return preset.cannotSwitchOff?.(kindsOf(off), entry.mode);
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
