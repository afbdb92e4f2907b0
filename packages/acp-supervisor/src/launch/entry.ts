import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { matchesPattern } from "@hooman/core";
import { baseEnvironment } from "@hooman/subprocess";
import { PRESETS, type PresetName } from "../presets/index.ts";
import type { Environment, Preset } from "../presets/preset.ts";

/** A `preset`, a `command`, or a preset run by another command. */
export interface AgentEntry {
  readonly preset?: PresetName;
  readonly command?: string;
  /** With a `command`, all of its arguments. Otherwise they follow the preset's. */
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Where every conversation works, instead of in a directory of its own. */
  readonly cwd?: string;
  /** Replaces the preset's mode, which is the one that asks a person. */
  readonly mode?: string;
  readonly model?: string;
  readonly effort?: string;
}

export function presetOf(entry: AgentEntry): Preset | undefined {
  return entry.preset && PRESETS[entry.preset];
}

/** Hooman's own agents never run in a sandbox: the built-in one confines its tools, and `echo` has none. */
export function staysOnHost(entry: AgentEntry): boolean {
  const preset = presetOf(entry);
  return preset !== undefined && preset.program === undefined;
}

/** The variables that are meant for this agent: its vendor's, and over those the entry's. */
export function ownVariables(entry: AgentEntry, env: Environment): Record<string, string> {
  const patterns = presetOf(entry)?.variables ?? [];
  const vendors = Object.entries(env).filter(
    (variable): variable is [string, string] =>
      variable[1] !== undefined && patterns.some((pattern) => matchesPattern(pattern, variable[0])),
  );
  return { ...Object.fromEntries(vendors), ...entry.env };
}

/** All that the agent is given on the host. */
export function hostVariables(entry: AgentEntry, env: Environment): Record<string, string> {
  return { ...baseEnvironment(env), ...ownVariables(entry, env) };
}

/** The path of `command` on the `PATH` of `env`, if it is installed. */
export function findCommand(command: string, env: Environment): string | undefined {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, command)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false; // It is in another folder, or nowhere.
  }
}
