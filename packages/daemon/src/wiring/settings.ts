import { statSync } from "node:fs";
import { join } from "node:path";
import { PRESETS } from "@hooman/acp-supervisor";
import { type Config, ConfigError, type HomePaths, type RouteConfig, redact } from "@hooman/config";
import { messageOf } from "@hooman/core";
import {
  checkPermissions,
  deniedKinds,
  type Permissions,
  type RoutePermissions,
  Secrets,
} from "@hooman/relay";
import { type Route, type RouterSettings, routeFor, routeName } from "@hooman/router";
import { isRepository } from "@hooman/workspace";
import type { DaemonOptions } from "../options.ts";
import { peopleIn } from "../people/people.ts";
import { trustProblems } from "../trust/check.ts";

export const PUBLISH_BRANCH = "publish_branch";
const MEMORY_TOOLS = ["memory_store", "memory_recall", "memory_list", "memory_forget", "history_search"];
const ACTION_TOOLS = {
  shell: "execute",
  file_read: "read",
  file_list: "search",
  file_search: "search",
  file_write: "edit",
  file_edit: "edit",
  file_append: "edit",
};

export function routerSettings(config: Config): Partial<RouterSettings> {
  const { agent, agents, daemon, routes, budgets, secrets } = config;
  const { sessions, turnTimeout } = daemon;
  const masks = new Secrets(secrets);
  return {
    agent,
    agents,
    projects: Object.keys(config.projects),
    routes,
    budgets,
    personAt: (origin) => peopleIn(config).of(origin),
    timezone: config.timezone,
    turnTimeout,
    maxSessions: sessions.max,
    idleTimeout: sessions.timeout,
    transcribe: async (path, signal) =>
      (await import("../transcription/transcribe.ts")).transcribe(config, path, signal),
    mask: (text) => masks.excerpt(text, text.length),
  };
}

export function permissions(config: Config, { yolo }: Pick<DaemonOptions, "yolo"> = {}): Permissions {
  return {
    ...config.permissions,
    servers: [...Object.keys(config.servers), ...config.disabledServers, ...config.hostChannels],
    operatorChannel: "local",
    personAt: (origin) => peopleIn(config).of(origin),
    routes: config.routes.map(permissionsOf),
    routeAt: (origin) => (config.routes as readonly Route[]).indexOf(routeFor(config.routes, origin)),
    memoryTools: MEMORY_TOOLS,
    preparedTools: [PUBLISH_BRANCH],
    actionTools: ACTION_TOOLS,
    secrets: config.secrets,
    yolo,
  };
}

function permissionsOf(route: RouteConfig): RoutePermissions | undefined {
  if (!route.permissions) return undefined;
  const { approvers, ...rest } = route.permissions;
  return {
    ...rest,
    name: routeName(route),
    approvers: approvers === undefined ? undefined : [approvers].flat(),
  };
}

/** The kinds of the agent's own actions that the global deny rules, and a route's, forbid outright. */
export function kindsDenied(config: Config, route: Pick<RouteConfig, "permissions"> = {}): string[] {
  const deny = [...config.permissions.deny, ...(route.permissions?.deny ?? [])];
  return deniedKinds({ ...permissions(config), routes: [], deny });
}

/** Where the files of replies wait for their channel. */
export function outgoingOf(paths: HomePaths): string {
  return join(paths.state, "outgoing");
}

/** The merged configuration in the form of a `config.json`, with its secrets hidden. */
export function shownConfig(config: Config): unknown {
  const { agent, agents, providers, llms, routes, permissions, budgets, sandbox, toolNames, store, daemon } =
    config;
  const settings = {
    agent,
    agents,
    providers,
    llms,
    transcription: config.transcription,
    timezone: config.timezone,
    projects: config.projects,
    people: config.people,
    groups: config.groups,
    routes: routes.map(({ members: _, ...route }) => route),
    permissions,
    sandbox,
    budgets: budgets.map(({ members: _, ...budget }) => budget),
    toolNames,
    store,
    daemon,
  };
  return redact({ ...settings, mcpServers: config.servers }, config.secrets);
}

/** A warning for each change that a running daemon cannot apply. */
export function needingRestart(started: Config, next: Config): string[] {
  const fixed = ({ store, daemon }: Config): [string, unknown][] => [
    ["store", JSON.stringify(store)],
    ["daemon.mcproxy", daemon.mcproxy.port],
    ["daemon.metrics", JSON.stringify(daemon.metrics)],
  ];
  const before = new Map(fixed(started));
  return fixed(next).flatMap(([key, value]) =>
    before.get(key) === value ? [] : [`The change of ${key} takes effect at the next start.`],
  );
}

/**
 * The checks that need more than `loadConfig` knows.
 * @throws {ConfigError} naming the file, the key and the fix.
 */
export function checkConfig(config: Config): void {
  const refuse = (problem: string): never => {
    throw new ConfigError([`${config.paths.config}: ${problem}`]);
  };
  try {
    checkPermissions(permissions(config));
  } catch (error) {
    refuse(messageOf(error));
  }
  for (const [name, { cwd }] of Object.entries(config.agents)) {
    if (cwd !== undefined && statSync(cwd, { throwIfNoEntry: false })?.isDirectory() === false)
      refuse(`the cwd of the agent "${name}" is a file, ${cwd}. Name a directory.`);
  }
  for (const [name, path] of Object.entries(config.projects)) {
    if (!isRepository(path))
      refuse(
        `the project "${name}" is not the top folder of a git repository: ${path}. Name the folder that holds .git.`,
      );
  }
  for (const problem of trustProblems(config, (route) => kindsDenied(config, route))) refuse(problem);
  const budget = config.budgets.findIndex(({ usd }) => usd !== undefined);
  const used = [config.agent, ...config.routes.flatMap(({ agent }) => agent ?? [])];
  const costless = used.find((name) => !mayReportCost(config, name));
  if (budget !== -1 && costless !== undefined) {
    refuse(
      `budgets[${budget}].usd cannot be enforced, because the agent "${costless}" reports no cost. Limit "turns" instead.`,
    );
  }
}

/** A custom command cannot be known beforehand. `checkPrices` looks at the built-in agent's models. */
function mayReportCost({ agents }: Config, agent: string): boolean {
  const preset = agents[agent]?.preset;
  return preset === undefined || preset === "builtin" || PRESETS[preset].reportsCost;
}

/** Where the console's uploads wait until their message is stored. */
export function uploadsOf(paths: HomePaths): string {
  return join(paths.attachments, "local");
}
