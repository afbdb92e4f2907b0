import { join } from "node:path";
import { PROXY_NAME } from "../../host.ts";
import { digest, fieldsAt, pick } from "../own-files.ts";
import type { Conditions, Setup } from "../preset.ts";
import { type ToolsByKind, toolsThatAreOff, toolsThatAreOn } from "../tools-by-kind.ts";
import { folderOf, ownFile } from "./settings.ts";

const ALWAYS = [
  // The proxy decides our tools. Copilot would ask about each first, even `ask_user`, and not say whose it is.
  `--allow-tool=${PROXY_NAME}`,
  "--allow-all-mcp-server-instructions",
  // GitHub's own server would act with the owner's login, past the proxy.
  "--disable-builtin-mcps",
  "--no-remote-export",
  "--no-auto-update",
];

// Sub-agents and schedules work outside a turn, where nobody hears them. The SQL tools reach other sessions.
const NEVER = [
  "task",
  "read_agent",
  "list_agents",
  "write_agent",
  "manage_schedule",
  "sql",
  "session_store_sql",
];
const MEMORY = ["store_memory", "vote_memory", "read_memories"];

// Which of these it offers depends on the model.
const TOOLS: ToolsByKind = {
  execute: ["bash", "read_bash", "write_bash", "stop_bash", "list_bash"],
  edit: ["create", "edit", "apply_patch", "str_replace_editor"],
  read: ["view", "str_replace_editor", "grep", "rg", "lsp", "semantic_code_search"],
  search: ["glob", "grep", "rg", "semantic_code_search", "web_search"],
  fetch: ["web_fetch", "web_search", "fetch_copilot_cli_documentation"],
};

const LOGIN_FIELDS = ["loggedInUsers", "lastLoggedInUser", "copilotTokens", "authTokens"];

export function setUp(conditions: Conditions): Setup {
  const { isOff, bare, memory, sandboxed } = conditions;
  // Any tool that is not in the table is of the kind `other`.
  const tools = isOff("other")
    ? `--available-tools=${[PROXY_NAME, ...toolsThatAreOn(TOOLS, conditions)]}`
    : `--excluded-tools=${[...NEVER, ...(memory ? [] : MEMORY), ...toolsThatAreOff(TOOLS, conditions)]}`;
  const args = [...ALWAYS, tools];
  const env = { COPILOT_ALLOW_ALL: "false" };
  if (!bare && sandboxed) return { args, env };
  if (!bare) {
    // It reads all of the temporary directory without asking, and under ACP 1.0.102 ignores `--disallow-temp-dir`.
    const TMPDIR = join(conditions.folder(), "copilot-tmp");
    return {
      args: [...args, ...withoutOwnServers(conditions)],
      env: { ...env, TMPDIR },
      files: [{ path: join(TMPDIR, ".keep"), text: "" }],
    };
  }
  const home = sandboxed ? {} : bareHome(conditions);
  return {
    ...home,
    args: [...args, "--no-custom-instructions"],
    env: { ...env, COPILOT_CUSTOM_INSTRUCTIONS_DIRS: "", COPILOT_SKILLS_DIRS: "", ...home.env },
  };
}

/** It turns a server off only by name. */
function withoutOwnServers({ env }: Conditions): string[] {
  const names = Object.keys(fieldsAt(ownFile(env, "mcp-config.json"), "mcpServers"));
  return names.filter((name) => name !== PROXY_NAME).map((name) => `--disable-mcp-server=${name}`);
}

/** Under ACP, 1.0.102 reads the owner's instructions whatever its flags say, so it gets a home with only the login. */
function bareHome({ env, folder }: Conditions): Setup {
  const home = join(folder(), `copilot-${digest(folderOf(env))}`);
  const settings = { ...pick(ownFile(env, "settings.json"), "model"), memory: false, disableAllHooks: true };
  return {
    env: { COPILOT_HOME: home },
    cwd: home,
    files: [
      { path: join(home, "settings.json"), text: JSON.stringify(settings) },
      // A link would also bring the plugins and the trusted folders that this file lists.
      {
        path: join(home, "config.json"),
        text: JSON.stringify(pick(ownFile(env, "config.json"), ...LOGIN_FIELDS)),
      },
    ],
  };
}
