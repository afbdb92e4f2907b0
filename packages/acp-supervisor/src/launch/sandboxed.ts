import { realpathSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { type Command, findSecrets, isSecretSetting, matchesPattern, type Sandbox } from "@hooman/core";
import { customAccess, piAccess } from "../presets/custom.ts";
import type { Environment, ModelAccess, Setup, SwapKey } from "../presets/preset.ts";
import { STDIO_BRIDGE } from "../proxy-entry.ts";
import { type AgentEntry, findCommand, hostVariables, ownVariables, presetOf, staysOnHost } from "./entry.ts";
import type { Launch, LaunchContext } from "./plan.ts";

/** They name folders of the host, or its way out to the network. The sandbox sets its own. */
const HOST_ONLY = /^(HOME|PATH|TMPDIR|XDG_\w+|(HTTPS?|ALL|NO)_PROXY)$/i;
const PI_ACP = /(^|\/)pi-acp(@|\/|$)/;

/**
 * Why this agent cannot run in a sandbox, with the fix: its login would have to be inside. `env` is the
 * host's environment.
 */
export function sandboxObstacle(entry: AgentEntry, env: Environment): string | undefined {
  if (staysOnHost(entry)) return undefined;
  try {
    modelAccess(entry, env, ({ url }) => ({ url, key: "" }));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/**
 * Prepares the sandbox's home, and returns the launch that runs `program` there. `host` is how the agent
 * would start outside, of whose environment nothing is kept.
 */
export async function enterSandbox(
  { entry, env: ours }: LaunchContext,
  host: Launch,
  program: Command,
  setup: Setup,
  { sandbox, bare }: { readonly sandbox: Sandbox; readonly bare: boolean },
): Promise<Launch> {
  const access = modelAccess(entry, ours, (endpoint) => sandbox.model(endpoint), bare);
  const files = Object.entries(access.home ?? {}).map(([to, text]) => ({ to, text, overwrite: true }));
  if (files.length > 0) await sandbox.put(files);
  const command = program.command.includes("/")
    ? resolve(entry.cwd ?? "", program.command)
    : findCommand(program.command, host.env);
  if (!command)
    throw new Error(`The command "${program.command}" was not found. Install it, or give its path.`);
  const args = program.args.map((arg) => fileAt(arg, entry.cwd) ?? arg);
  const read = [
    process.execPath,
    STDIO_BRIDGE,
    ...(setup.files ?? []).map(({ path }) => path),
    ...[...args.filter((arg) => fileAt(arg)), ...(access.programs ?? [])].map(installOf),
  ];
  const env = { ...host.preset?.env, ...harmlessVariables(entry, ours), ...access.env, ...setup.env };
  const wrapped = sandbox.wrap({ command, args, env, cwd: sandbox.home, read: [...new Set(read)] });
  return { ...host, ...wrapped, cwd: "/", downloads: false, inside: command };
}

function modelAccess(entry: AgentEntry, env: Environment, swap: SwapKey, bare = false): ModelAccess {
  const given = hostVariables(entry, env);
  const preset = presetOf(entry);
  if (preset?.modelAccess) return preset.modelAccess(given, swap, bare);
  if (![entry.command, ...(entry.args ?? [])].some((word) => PI_ACP.test(word ?? "")))
    return customAccess(given, swap);
  return piAccess(given, swap, given.PI_ACP_PI_COMMAND ?? findCommand("pi", given));
}

/** A custom command keeps its `env`, since only its owner knows what it needs. A preset needs no secret. */
function harmlessVariables(entry: AgentEntry, env: Environment): Record<string, string> {
  const preset = presetOf(entry);
  const own = ownVariables(entry, env);
  if (!preset) return own;
  // The host's other variables count too, since a value may have been filled in from one of them.
  const others = Object.entries(env).filter(([name, value]) => value && !(name in own));
  const secrets = findSecrets(own, others as [string, string][]);
  const staysOut = (name: string, value: string): boolean =>
    HOST_ONLY.test(name) ||
    isSecretSetting(name) ||
    secrets.some((secret) => value.includes(secret)) ||
    (preset.hostOnly ?? []).some((pattern) => matchesPattern(pattern, name));
  return Object.fromEntries(Object.entries(own).filter(([name, value]) => !staysOut(name, value)));
}

/** The real path of the file that an argument names. A bare word such as `acp` is not taken for one. */
function fileAt(arg: string, cwd = ""): string | undefined {
  if (!isAbsolute(arg) && !/^[^-].*[./]/.test(arg)) return undefined;
  try {
    return statSync(resolve(cwd, arg)).isFile() ? realpathSync(resolve(cwd, arg)) : undefined;
  } catch {
    return undefined; // Then it is not a path.
  }
}

/** A script in a package needs the packages around it. */
function installOf(file: string): string {
  return /^.*?\/node_modules(?=\/)/.exec(file)?.[0] ?? file;
}
