import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Models } from "@hooman/agent";
import { withUsualKeys } from "@hooman/agent/providers";
import type { AgentConfig, Config, ServerConfig } from "@hooman/config";
import { serverSlug } from "@hooman/core";
import type { Workspaces } from "@hooman/workspace";
import type { Program } from "../program/locate.ts";
import { builtinSettings } from "./builtin-settings.ts";

/** A server as the pool starts it and the channel host reads it. */
type ServerEntry = Exclude<ServerConfig, { channel: string }> & { readonly attachmentRoots: string[] };

/** The configured servers, ready to start. Creates the private directories that they are given. */
export function serverEntries(
  { servers, paths, timezone }: Pick<Config, "servers" | "paths" | "timezone">,
  program: Program,
): Record<string, ServerEntry> {
  return mapValues(servers, (server, name): ServerEntry => {
    if ("url" in server) return { attachmentRoots: [], ...server };
    const attachments = privateDirectory(paths.attachments, name);
    const shared = {
      attachmentRoots: [attachments],
      env: { HOOMAN_ATTACHMENTS: attachments, ...server.env },
    };
    // The server is told to write there, so its own roots add to that directory.
    shared.attachmentRoots.push(...(server.attachmentRoots ?? []));
    if ("command" in server) return { ...server, ...shared };
    const { channel, args, ...rest } = server;
    const env = {
      HOOMAN_STATE: privateDirectory(join(paths.state, "channels"), name),
      ...(channel === "cron" && timezone && { CRON_TIMEZONE: timezone }),
      ...shared.env,
    };
    return { ...rest, ...commandOf(program, "channel", channel, ...args), ...shared, env };
  });
}

/** The configured agents, with `program` as the command of Hooman's own two. */
export function agentEntries(
  config: Config,
  program: Program,
  workspaces: Workspaces,
): Record<string, AgentConfig> {
  return mapValues(config.agents, (agent) => {
    // A custom command may turn out to be Gemini or Qwen.
    const loadsDotenv = !agent.preset || agent.preset === "gemini" || agent.preset === "qwen";
    if (agent.cwd && loadsDotenv) workspaces.hideDotenvFrom(agent.cwd);
    if (agent.preset !== "builtin" && agent.preset !== "echo") return agent;
    const builtin = agent.preset === "builtin";
    const own = commandOf(program, "acp", ...(builtin ? [] : ["--echo"]), ...(agent.args ?? []));
    const told = { ...modelsOf(config, agent.env), ...builtinSettings(config) };
    const models = builtin && { HOOMAN_MODELS: JSON.stringify(told) };
    return {
      ...agent,
      ...(!agent.command && own),
      env: { HOOMAN_HOME: config.paths.home, ...models, ...agent.env },
    };
  });
}

/** The built-in agent's models, with their keys. `env` is that agent's own. */
export function modelsOf({ providers, llms, environment }: Config, env?: AgentConfig["env"]): Models {
  return { providers: withUsualKeys(providers, { ...environment, ...env }), llms };
}

function commandOf({ command, args }: Program, ...more: string[]): { command: string; args: string[] } {
  return { command, args: [...args, ...more] };
}

/** A key may hold any character, and two keys may share a slug. The hash keeps their directories apart. */
function privateDirectory(parent: string, name: string): string {
  const slug = serverSlug(name).slice(0, 64);
  const path = join(
    parent,
    slug === name ? slug : `${slug}-${createHash("sha256").update(name).digest("hex").slice(0, 8)}`,
  );
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  map: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}
