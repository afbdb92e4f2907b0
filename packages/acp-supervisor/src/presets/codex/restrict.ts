import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "smol-toml";
import { digest, type Fields, merge, parseSettings, pick } from "../own-files.ts";
import type { Conditions, Environment, Setup } from "../preset.ts";
import { type ToolsByKind, toolsThatAreOff } from "../tools-by-kind.ts";
import { folderOf, modelChoice, readConfig } from "./config.ts";
import { PROFILE_MODE, profileOption } from "./profile.ts";

const WRITING = ["edit", "delete", "move"];

/** Codex switches its tools by feature. */
const FEATURES: ToolsByKind = {
  execute: ["shell_tool", "unified_exec", "shell_snapshot"],
  read: ["view_image"],
  fetch: ["browser_use", "browser_use_external", "in_app_browser"],
  other: [
    "multi_agent",
    "multi_agent_v2",
    "apps",
    "plugins",
    "computer_use",
    "image_generation",
    "goals",
    "tool_suggest",
  ],
};

export function cannotSwitchOff(kinds: readonly string[], mode = PROFILE_MODE): string | undefined {
  const reading = kinds.find((kind) => kind === "read" || kind === "search");
  if (reading && !kinds.includes("execute"))
    return `Codex runs commands that ${reading} without asking. Deny \`agent:execute\` too, or use another agent.`;
  if (mode !== PROFILE_MODE && mode !== "read-only" && kinds.some((kind) => WRITING.includes(kind)))
    return `In the mode "${mode}", Codex changes files without asking. Remove the agent's \`mode\`.`;
  return undefined;
}

export function setUp(conditions: Conditions): Setup {
  const { env, mode = PROFILE_MODE, isOff, bare, memory, sandboxed } = conditions;
  const off = [
    ...toolsThatAreOff(FEATURES, conditions),
    ...(memory ? [] : ["memories"]),
    ...(bare ? ["hooks"] : []),
  ];
  const restrictions: Fields = {
    ...(off.length > 0 && { features: Object.fromEntries(off.map((feature) => [feature, false])) }),
    ...((isOff("fetch") || isOff("search")) && { web_search: "disabled" }),
    // The model's catalogue entry can give it sub-agents whatever the features say.
    ...((isOff("execute") || isOff("other")) && { agents: { enabled: false } }),
    ...(bare && { project_doc_max_bytes: 0, skills: { include_instructions: false } }),
  };
  const variables: Record<string, string> = {};
  if (Object.keys(restrictions).length > 0) {
    const own = sandboxed || bare ? {} : parseSettings(env.CODEX_CONFIG);
    variables.CODEX_CONFIG = JSON.stringify(merge(own, restrictions));
  }
  // Under a mode of the user's choice, its permission settings stay as the user has them.
  if (mode === PROFILE_MODE) {
    const byKey = !sandboxed && hasOnlyAKey(env);
    if (byKey) variables.DEFAULT_AUTH_REQUEST = JSON.stringify({ methodId: "api-key" });
    const settings = byKey ? ['cli_auth_credentials_store="ephemeral"'] : [];
    // Its tool for patches cannot be removed, but asks once the workspace is read-only.
    const option = profileOption({
      workspace: WRITING.some(isOff) ? "read" : "write",
      readsAll: sandboxed,
      settings,
    });
    variables.NODE_OPTIONS = `${(!sandboxed && env.NODE_OPTIONS) || ""} ${option}`.trim();
  }
  if (!bare || sandboxed) return { env: variables };
  const home = bareHome(env, conditions.folder());
  return { ...home, env: { ...variables, ...home.env } };
}

/** codex-acp 2.14 uses a key from the environment only if it is told to log in, and would then save that key. */
function hasOnlyAKey(env: Environment): boolean {
  if (!(env.OPENAI_API_KEY || env.CODEX_API_KEY) || env.DEFAULT_AUTH_REQUEST) return false;
  return !existsSync(join(folderOf(env), "auth.json")) && !readConfig(env).cli_auth_credentials_store;
}

/** Its own MCP servers and the user's AGENTS.md have no switch, so it gets a home with only the login and the history. */
function bareHome(env: Environment, folder: string): Setup {
  const own = folderOf(env);
  const config = readConfig(env);
  const provider = pick(config, "model_provider", "model_providers", "openai_base_url", "chatgpt_base_url");
  const text = stringify({ ...modelChoice(config), ...provider, ...pick(config, "analytics") });
  const home = join(folder, `codex-${digest(own + text)}`);
  const links = ["auth.json", "sessions/"].map((name) => ({
    path: resolve(home, name),
    linkTo: join(own, name),
  }));
  return {
    env: { CODEX_HOME: home },
    cwd: home,
    files: [{ path: join(home, "config.toml"), text }, ...links],
  };
}
