import { accessSync, constants, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { matchesPattern } from "@hooman/core";
import { baseEnvironment, describeExit, type Exit } from "@hooman/subprocess";
import { PRESETS, type PresetName } from "../presets/index.ts";
import type { Preset } from "../presets/preset.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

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

/** The command, arguments and environment that an entry resolves to. */
export interface Launch {
  readonly name: string;
  readonly entry: AgentEntry;
  readonly preset: Preset | undefined;
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Record<string, string>;
  readonly cwd: string | undefined;
  /** It runs through npx, whose first run downloads it. */
  readonly downloads: boolean;
}

interface LaunchContext {
  readonly name: string;
  readonly env: Environment;
  readonly owner: string | undefined;
  onProblem(problem: string): void;
}

/** The path of `command` on the `PATH` of `env`, if it is installed. */
export function findCommand(command: string, env: Environment): string | undefined {
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, command)).find(isExecutable);
}

/**
 * `recognised` is the preset that a custom command claimed to be. The command gets that preset's safety
 * settings, but not the vendor's keys, since any program can make the claim.
 */
export function planLaunch(
  { name, env: ours, owner, onProblem }: LaunchContext,
  entry: AgentEntry,
  recognised?: Preset,
): Launch {
  const named: Preset | undefined = entry.preset && PRESETS[entry.preset];
  const preset = named ?? recognised;
  const vendors = Object.entries(ours).filter(
    (variable): variable is [string, string] =>
      variable[1] !== undefined && !!named?.variables.some((pattern) => matchesPattern(pattern, variable[0])),
  );
  const given = { ...baseEnvironment(ours), ...Object.fromEntries(vendors), ...entry.env };
  const env = { ...preset?.env, ...writeFiles(preset, owner, onProblem), ...given };
  const preload = preset?.preload?.(entry.mode);
  if (preload) {
    const option = `--import=data:text/javascript,${encodeURIComponent(preload)}`;
    env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ""} ${option}`.trim();
  }
  const common = { name, entry, preset, env, cwd: entry.cwd, downloads: false };
  const program = entry.command === undefined ? named?.program : undefined;
  const own = [...(program?.args ?? []), ...(entry.args ?? [])];
  const args = [...own, ...(preset?.safetyArgs ?? []).filter((guard) => !own.includes(guard))];
  // The known agents load the .env file where they start, which must not be the host's.
  const relative = [entry.command ?? "", ...args].some((word) => !isAbsolute(word) && existsSync(word));
  if (preset?.program && !relative && env.HOME && existsSync(env.HOME)) common.cwd ??= env.HOME;
  if (!program) return { ...common, command: entry.command ?? name, args };
  const installed = findCommand(program.command, env);
  if (installed) return { ...common, command: installed, args };
  const pinned = `${program.package}@${program.version}`;
  return { ...common, command: "npx", args: ["--yes", pinned, ...args], downloads: true };
}

/** Says why a process ended. `startupStderr` is the end of its stderr, given only if it ended before `initialize`. */
export function explainExit(launch: Launch, exit: Exit, startupStderr: string | undefined): string {
  const what = `The agent "${launch.name}" ${describeExit(exit)}`;
  const program = launch.downloads && launch.preset?.program;
  if (exit.error && program) return `${what}. To do without npx, run \`npm install -g ${program.package}\`.`;
  if (exit.error || startupStderr === undefined) return `${what}.`;
  const said = startupStderr && `\nIt said: ${startupStderr.trim()}`;
  return `${what} as it started. Check that \`${launch.command}\` runs and speaks ACP.${said}`;
}

/** Returns the variables that point at the files. */
function writeFiles(
  preset: Preset | undefined,
  folder: string | undefined,
  onProblem: LaunchContext["onProblem"],
): Record<string, string> {
  const variables: Record<string, string> = {};
  if (folder === undefined) return variables;
  for (const [variable, settings] of Object.entries(preset?.files ?? {})) {
    const path = join(folder, `${variable.toLowerCase()}.json`);
    const text = JSON.stringify(settings);
    variables[variable] = path;
    try {
      // Writing empties the file first, which a running agent could see and a full disk could make permanent.
      if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
    } catch (error) {
      onProblem(`The agent's settings could not be written, so it may ask less often: ${error}`);
    }
  }
  return variables;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false; // It is in another folder, or nowhere.
  }
}
