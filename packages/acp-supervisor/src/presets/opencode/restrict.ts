import { join } from "node:path";
import { PROXY_NAME } from "../../host.ts";
import { type Fields, merge, parseSettings, pick } from "../own-files.ts";
import type { Conditions, Setup } from "../preset.ts";
import { type ToolsByKind, toolsThatAreOff } from "../tools-by-kind.ts";
import { NO_PLUGIN_INSTALL, readConfig } from "./config.ts";

const OUR_TOOLS = { [`${PROXY_NAME}_*`]: "allow" };

// It has no mode that asks, only rules, of which the last match wins. `*_*` is any MCP server's tool.
// It would ask about ours without the arguments, so those are left to the proxy, which sees them.
export const PERMISSIONS: Fields = {
  bash: "ask",
  edit: "ask",
  webfetch: "ask",
  websearch: "ask",
  codesearch: "ask",
  external_directory: "ask",
  // opencode 1.19 does not pass on what a subagent asks, so the turn would wait for ever.
  task: "deny",
  "*_*": "ask",
  ...OUR_TOOLS,
};

const TOOLS: ToolsByKind = {
  execute: ["bash"],
  edit: ["edit"],
  read: ["read", "grep", "lsp"],
  search: ["glob", "grep", "list", "codesearch", "websearch"],
  fetch: ["webfetch", "websearch", "codesearch"],
  other: ["skill", "todowrite", "lsp"],
};

export function setUp(conditions: Conditions): Setup {
  const { env, mode, isOff, bare, sandboxed } = conditions;
  const off = bare ? ["*"] : toolsThatAreOff(TOOLS, conditions);
  if (off.length === 0) return {};
  // An agent's rules come after the general ones, whose order the user's settings decide.
  const permission = { ...Object.fromEntries(off.map((tool) => [tool, "deny"])), ...OUR_TOOLS };
  const agent = Object.fromEntries(["build", "plan", mode ?? "build"].map((name) => [name, { permission }]));
  // It runs formatters and language servers after an edit, and those run a project's code.
  const restrictions = { agent, ...(isOff("execute") && { formatter: false, lsp: false }) };
  const content = (own: Fields): string => JSON.stringify(merge(own, restrictions));
  if (!bare) {
    const own = sandboxed ? {} : parseSettings(env.OPENCODE_CONFIG_CONTENT);
    return { env: { OPENCODE_CONFIG_CONTENT: content(own) } };
  }
  const switches = {
    OPENCODE_DISABLE_PROJECT_CONFIG: "1",
    OPENCODE_DISABLE_CLAUDE_CODE: "1",
    OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
    OPENCODE_PURE: "1",
  };
  if (sandboxed) return { env: { ...switches, OPENCODE_CONFIG_CONTENT: content({}) } };
  // The user's MCP servers and AGENTS.md have no switch, so it gets an empty folder of settings and its models.
  const folder = join(conditions.folder(), "opencode");
  const models = pick(
    readConfig(env),
    "provider",
    "model",
    "small_model",
    "enabled_providers",
    "disabled_providers",
  );
  return {
    env: {
      ...switches,
      XDG_CONFIG_HOME: folder,
      OPENCODE_TEST_HOME: folder,
      OPENCODE_CONFIG: "",
      OPENCODE_CONFIG_DIR: "",
      OPENCODE_CONFIG_CONTENT: content(models),
    },
    files: Object.entries(NO_PLUGIN_INSTALL).map(([name, text]) => ({
      path: join(folder, "opencode", name),
      text,
    })),
  };
}
