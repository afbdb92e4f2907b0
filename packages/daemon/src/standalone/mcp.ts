import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Config, loadConfig, privatePaths } from "@hooman/config";
import { fileTools, shellTool } from "@hooman/toolbox";
import { memoryTools, SqliteMemory } from "@hooman/toolbox/memory";
import { checkConfig } from "../wiring/settings.ts";
import { judgeBy, underRules } from "./deny-rules.ts";
import type { StandaloneOptions } from "./options.ts";
import { denyRulesOf, startOwnProxy } from "./own-proxy.ts";
import { configResource, memoryResource } from "./resources.ts";

/** Whoever can run this is the owner, and shares their memory with `hooman chat`. */
const OWNER = "local";

/**
 * Serves Hooman's tools and the configured servers to an MCP client, until it leaves. The file tools may use
 * `roots`, and the shell starts in the first. Without any, they get a private workspace.
 */
export async function serveMcp(options: StandaloneOptions, roots: readonly string[] = []): Promise<void> {
  const { load, input, output, signal, warn } = options;
  const config = loadConfig({ ...load, needs: [], withoutAgent: true });
  checkConfig(config);
  for (const warning of config.warnings) warn(`warning: ${warning}`);

  const { paths } = config;
  mkdirSync(paths.state, { recursive: true, mode: 0o700 });
  const [cwd = privateWorkspace(config), ...otherRoots] = roots;
  const judge = judgeBy(denyRulesOf(config));
  const memory = new SqliteMemory(paths.memory);
  const toolbox = [
    shellTool({ cwd, env: load.env }),
    ...fileTools({ roots: [cwd, ...otherRoots], closed: privatePaths(paths) }),
  ];
  const mayReadMemory = judge({ name: "memory_list", tool: "memory_list", arguments: {} }).allowed;

  const { proxy, access, close } = await startOwnProxy(options, config, {
    ownTools: [...toolbox.map((tool) => underRules(tool, judge)), ...memoryTools({ store: memory })],
    ownResources: [configResource(config), ...(mayReadMemory ? [memoryResource(memory)] : [])],
  });
  signal.addEventListener("abort", () => void proxy.close());
  if (!signal.aborted) await proxy.serve(OWNER, { input, output }, access);
  await close();
  memory.close();
}

function privateWorkspace({ paths }: Config): string {
  const path = join(paths.workspaces, "mcp");
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}
