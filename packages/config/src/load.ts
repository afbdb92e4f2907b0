import { resolve } from "node:path";
import { findCredentials, findSecrets, isRecord, nearestName, serverSlug } from "@hooman/core";
import { readDotenv } from "./files/edit.ts";
import { type JsonObject, parseObject, readText } from "./files/read.ts";
import { type Environment, expandTilde, type HomePaths, homePaths } from "./home.ts";
import { ConfigError, Findings, within } from "./problem.ts";
import { resolveAgents } from "./resolve/agents.ts";
import { checkNamedLists } from "./resolve/named-lists.ts";
import { applyOverrides, type Overrides } from "./resolve/overrides.ts";
import { resolveProjects } from "./resolve/projects.ts";
import { resolveSandboxes } from "./resolve/sandboxes.ts";
import {
  isDisabled,
  resolveServer,
  SERVER_SECTIONS,
  type WrittenServer,
  writtenServers,
} from "./resolve/servers.ts";
import { resolveTeams } from "./resolve/teams.ts";
import { resolveTranscription } from "./resolve/transcription.ts";
import { Variables } from "./resolve/variables.ts";
import { check } from "./schema/check.ts";
import { type ServerConfig, serverSchemaFor } from "./schema/server.ts";
import { type Settings, settingsSchema } from "./schema/settings.ts";

/** A whole configuration, checked. Defaults are filled in, paths are absolute and durations are milliseconds. People are ids. */
export interface Config extends Readonly<Omit<Settings, "agent">> {
  /** The default agent: a key of `agents`, as is the agent of every route. */
  readonly agent: string;
  /** In the order in which they are written. */
  readonly servers: Readonly<Record<string, ServerConfig>>;
  /** Servers that are switched off. Routes and rules may still name them. */
  readonly disabledServers: readonly string[];
  /** The channels in the host's own process, as `LoadOptions` named them. */
  readonly hostChannels: readonly string[];
  /** The text of `instructions.md`, or nothing. */
  readonly instructions: string;
  /** False if there is no configuration at all, which is how a newcomer starts. */
  readonly configured: boolean;
  /** `paths.config` is the file that `--config` named, if it did. */
  readonly paths: HomePaths;
  /** `.env` with the process's environment over it. */
  readonly environment: Environment;
  /** Values to mask wherever text leaves the process, longest first. */
  readonly secrets: readonly string[];
  /** Those of `secrets` that are named as such, here or in the environment. The rest are only presumed. */
  readonly credentials: readonly string[];
  readonly warnings: readonly string[];
}

export interface LoadOptions {
  readonly env: Environment;
  /** What `~` stands for. */
  readonly userHome: string;
  /** Another file to read in place of the home's `config.json`. */
  readonly file?: string;
  readonly overrides?: Overrides;
  /** The names that a server's `channel` may have. Any, if left out. */
  readonly channels?: readonly string[];
  /** Channels that the host runs in its own process. Like `local`, routes and operators may name them. */
  readonly hostChannels?: readonly string[];
  /**
   * The parts that the caller will use, such as `["store"]`, `["servers"]` or `["servers.linear"]`.
   * Elsewhere an unset variable or a missing agent is only a warning. Everything, if left out.
   */
  readonly needs?: readonly string[];
  /** Reads no server, and never opens `mcp.json`. */
  readonly withoutServers?: boolean;
  /** The caller runs no agent, so a missing one is not worth a warning. */
  readonly withoutAgent?: boolean;
}

/**
 * Reads and checks the configuration of the home that `env` names.
 *
 * @throws {ConfigError} with every problem that it found.
 */
export function loadConfig(options: LoadOptions): Config {
  const { userHome, overrides = {}, needs, withoutServers } = options;
  const paths = configPaths(options);
  const needed = (...parts: string[]): boolean => !needs || parts.some((part) => needs.includes(part));
  const findings = new Findings();
  const file = { file: paths.config, key: [] };

  const text = readText(paths.config);
  if (text === undefined && options.file !== undefined) {
    throw new ConfigError([`${paths.config}: does not exist. Check the path that --config names.`]);
  }
  const document = parseObject(text ?? "", paths.config);
  const dotenv = readDotenv(paths.dotenv, options.env, findings.linesOf(paths.dotenv));
  const environment = { ...dotenv, ...options.env };
  const variables = new Variables(environment, { userHome, dotenv: paths.dotenv }, findings);

  const sections = SECTIONS.filter((section) => section in document).map((section) => {
    const used = needed(section === "agents" ? "agent" : section);
    return [section, variables.expand(document[section], within(file, section), used)];
  });
  const settings = check(settingsSchema, Object.fromEntries(sections), file, findings);
  checkTopLevelKeys(document, [...SECTIONS, ...SERVER_SECTIONS], paths.config, findings);

  const written = withoutServers ? [] : allServers(document, paths, findings);
  const builtIn = ["local", ...(options.hostChannels ?? [])];
  for (const { name, place } of written) {
    if (builtIn.map(serverSlug).includes(serverSlug(name)))
      findings.fail(place, "is the name of the built-in channel. Rename this server.");
  }
  const serverSchema = serverSchemaFor(options.channels);
  const servers = written.flatMap((server): [string, ServerConfig][] => {
    if (isDisabled(server)) return [];
    const resolved = resolveServer(
      server,
      serverSchema,
      needed("servers", `servers.${server.name}`),
      variables,
      findings,
    );
    return resolved ? [[server.name, resolved]] : [];
  });
  if (!settings) findings.throwIfFailed();
  const checked = settings as Settings;

  checkNamedLists(checked, file, findings);
  const names = written.map(({ name }) => name);
  const known = new Map([...[...names, ...builtIn].map((name) => [name, undefined] as const), ...servers]);
  const named = { ...checked, ...resolveTeams(checked, withoutServers ? undefined : known, file, findings) };
  const hasServers = servers.length > 0 && !options.withoutAgent;
  const choice = { file, flag: overrides.agent, hasServers, needed: needed("agent") };
  const agents = resolveAgents(named, choice, variables, findings);
  const resolved = {
    ...applyOverrides(resolveSandboxes({ ...named, ...agents }, file, variables), overrides, findings),
    servers: Object.fromEntries(servers),
    transcription: resolveTranscription(checked, file, variables, findings),
    projects: resolveProjects(checked, file, variables, findings),
  };
  findings.throwIfFailed();
  const sensitive = [
    resolved.servers,
    resolved.agents,
    checked.providers,
    checked.llms,
    checked.store,
    checked.transcription,
  ];
  const credentials = findCredentials([sensitive, environment]);
  const presumed = findSecrets(sensitive, [...Object.entries(dotenv), ...variables.used]);

  return {
    ...resolved,
    disabledServers: written.filter(isDisabled).map(({ name }) => name),
    hostChannels: options.hostChannels ?? [],
    instructions: readText(paths.instructions)?.trim() ?? "",
    configured: sections.length > 0 || written.length > 0,
    paths,
    environment,
    secrets: [...new Set([...presumed, ...credentials])],
    credentials,
    warnings: findings.warnings,
  };
}

export function configPaths({ env, userHome, file }: LoadOptions): HomePaths {
  const paths = homePaths(env, userHome);
  return file === undefined ? paths : { ...paths, config: resolve(expandTilde(file, userHome)) };
}

const SECTIONS = Object.keys(settingsSchema.shape);
/** The section of each key that is easily written one level too high. */
const SECTION_OF = new Map(
  (["permissions", "daemon"] as const).flatMap((section) =>
    Object.keys(settingsSchema.shape[section].unwrap().shape).map((key) => [key, section] as const),
  ),
);

function allServers(config: JsonObject, paths: HomePaths, findings: Findings): WrittenServer[] {
  const mcp = paths.mcp === paths.config ? {} : parseObject(readText(paths.mcp) ?? "", paths.mcp);
  checkTopLevelKeys(mcp, SERVER_SECTIONS, paths.mcp, findings);
  const servers = new Map<string, WrittenServer>();
  for (const server of [
    ...writtenServers(mcp, paths.mcp, findings),
    ...writtenServers(config, paths.config, findings),
  ]) {
    const earlier = servers.get(server.name);
    if (earlier)
      findings.fail(server.place, `is also defined in ${earlier.place.file}. Remove or rename one.`);
    else servers.set(server.name, server);
  }
  return [...servers.values()];
}

/** A key that is plainly meant for Hooman is an error. Any other is a warning, so that other hosts' files load. */
function checkTopLevelKeys(
  document: JsonObject,
  known: readonly string[],
  file: string,
  findings: Findings,
): void {
  for (const [key, value] of Object.entries(document)) {
    if (known.includes(key) || key === "$schema" || key === "inputs") continue;
    const place = { file, key: [key] };
    const nearest = nearestName(key, known);
    // VS Code's mcp.json has a `sandbox` of its own.
    if (key === "sandbox") findings.warn(place, "is ignored here. Hooman's own belongs in config.json.");
    else if (SECTIONS.includes(key)) findings.fail(place, "has no effect here. Move it to config.json.");
    else if (nearest) findings.fail(place, `is not a known key. Did you mean "${nearest}"?`);
    else if (isRecord(value) && ("command" in value || "channel" in value))
      findings.fail(place, 'looks like a server. Put it inside "mcpServers".');
    else if (SECTION_OF.has(key))
      findings.fail(place, `has no effect here. Put it inside "${SECTION_OF.get(key)}".`);
    else findings.warn(place, "is not a key that Hooman uses here, and is ignored.");
  }
}
