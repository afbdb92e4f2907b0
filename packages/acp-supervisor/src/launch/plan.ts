import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { describeExit, type Exit } from "@hooman/subprocess";
import type { Environment, Preset, Setup } from "../presets/preset.ts";
import { type AgentEntry, findCommand, hostVariables, presetOf } from "./entry.ts";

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
  /** The agent's own program, if `command` is the sandbox that it runs in. */
  readonly inside?: string;
}

/** One agent, as configured. */
export interface LaunchContext {
  readonly name: string;
  readonly entry: AgentEntry;
  /** The host's own environment. */
  readonly env: Environment;
}

/**
 * How the agent starts on the host. `preset` may be one that a custom command claimed to be. The command
 * then gets its safety settings, but not the vendor's keys, since any program can make the claim.
 */
export function planLaunch(
  { name, entry, env: ours }: LaunchContext,
  preset: Preset | undefined,
  setup: Setup,
): Launch {
  const env = { ...preset?.env, ...hostVariables(entry, ours), ...setup.env };
  const common = { name, entry, preset, env, cwd: entry.cwd, downloads: false };
  const program = entry.command === undefined ? presetOf(entry)?.program : undefined;
  const own = [...(program?.args ?? []), ...(entry.args ?? [])];
  const args = [...own, ...(setup.args ?? []).filter((guard) => !own.includes(guard))];
  // The known agents load the .env file where they start, which must not be the host's.
  const relative = [entry.command ?? "", ...args].some((word) => !isAbsolute(word) && existsSync(word));
  if (preset?.program && !relative && env.HOME && existsSync(env.HOME))
    common.cwd = setup.cwd ?? entry.cwd ?? env.HOME;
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
  return launch.inside
    ? `${what} as it started in its sandbox. If \`${launch.inside}\` needs files outside its install, list them in \`sandbox.read\`.${said}`
    : `${what} as it started. Check that \`${launch.command}\` runs and speaks ACP.${said}`;
}
