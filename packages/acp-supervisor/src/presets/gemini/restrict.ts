import { join } from "node:path";
import { stringify } from "smol-toml";
import { PROXY_NAME } from "../../host.ts";
import { digest, fieldsAt, pick, settingsFile } from "../own-files.ts";
import type { Conditions, Setup } from "../preset.ts";
import { commandsMustAsk, type ToolsByKind, toolsThatAreOff, toolsThatAreOn } from "../tools-by-kind.ts";
import { BARE, folderOf, ownSettings, QUIET, withDotenv } from "./settings.ts";

// This also stops it asking about our tools, which is as well: the proxy decides those.
const ONLY_OUR_SERVER = `--allowed-mcp-server-names=${PROXY_NAME}`;
const LOGIN_FILES = ["oauth_creds.json", "google_accounts.json", "gemini-credentials.json"];
const LOGIN_VARIABLE = /^(GEMINI|GOOGLE)_/;

// Its sub-agents are under the same policy.
const TOOLS: ToolsByKind = {
  execute: ["run_shell_command", "list_background_processes", "read_background_output"],
  edit: ["replace", "write_file"],
  read: ["read_file", "read_many_files", "grep_search"],
  search: ["glob", "grep_search", "list_directory", "google_web_search"],
  fetch: ["web_fetch", "google_web_search"],
  think: ["invoke_agent", "update_topic", "write_todos"],
  switch_mode: ["enter_plan_mode", "exit_plan_mode"],
};

export function setUp(conditions: Conditions): Setup {
  const rule = policyRules(conditions);
  if (rule.length === 0) return { args: [ONLY_OUR_SERVER] };
  const policy = settingsFile(conditions.folder(), "gemini.toml", stringify({ rule }));
  // Gemini ignores the first where the system has policies of its own. The second ranks below those.
  const args = [ONLY_OUR_SERVER, `--admin-policy=${policy.path}`, `--policy=${policy.path}`];
  if (!conditions.bare) return { args, files: [policy] };
  const home = conditions.sandboxed ? {} : bareHome(conditions);
  return { ...home, args: [...args, "--extensions=none"], files: [policy, ...(home.files ?? [])] };
}

function policyRules(conditions: Conditions): object[] {
  const rules: object[] = [];
  const add = (toolName: string[], decision: string, priority: number): void => {
    if (toolName.length > 0) rules.push({ toolName, decision, priority });
  };
  add(toolsThatAreOff(TOOLS, conditions), "deny", 999);
  if (commandsMustAsk(conditions)) add(["run_shell_command"], "ask_user", 998);
  // Any tool that is not in the table is of the kind `other`.
  if (conditions.isOff("other")) {
    // Only our server is loaded. A rule that names it would not match: 0.72 asks under another name.
    add(["mcp_*"], "allow", 997);
    add(toolsThatAreOn(TOOLS, conditions), "ask_user", 996);
    add(["*"], "deny", 995);
  }
  return rules;
}

/** It takes settings over the user's only from a file that root owns, so it gets a home with only the login. */
function bareHome({ env, folder }: Conditions): Setup {
  const own = ownSettings(env);
  const security = pick(fieldsAt(own, "security"), "auth");
  const text = JSON.stringify({ ...pick(own, "model"), security, ...QUIET, ...BARE });
  const home = join(folder(), `gemini-${digest(folderOf(env))}`);
  const at = (name: string): string => join(home, ".gemini", name);
  const variables = Object.entries(withDotenv(env)).filter(([name]) => LOGIN_VARIABLE.test(name));
  return {
    env: { ...(Object.fromEntries(variables) as Record<string, string>), GEMINI_CLI_HOME: home },
    cwd: home,
    files: [
      { path: at("settings.json"), text },
      // Otherwise it would look for a .env above its home, where the host's is.
      { path: join(home, ".env"), text: "" },
      ...LOGIN_FILES.map((name) => ({ path: at(name), linkTo: join(folderOf(env), name) })),
    ],
  };
}
