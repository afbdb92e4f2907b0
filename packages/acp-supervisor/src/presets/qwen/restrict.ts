import { PROXY_NAME } from "../../host.ts";
import { merge, readSettings, settingsFile } from "../own-files.ts";
import type { Conditions, Setup } from "../preset.ts";
import { type ToolsByKind, toolsThatAreOff } from "../tools-by-kind.ts";

// The first two wake it outside a turn, where nobody hears it, and the others reach other people's sessions.
const NEVER = ["cron_create", "loop_wakeup", "list_agents", "send_message", "create_sub_session"];

const words = (text: string): string[] => text.split(/\s+/);

// It has no way to name only the tools that it may use, so this lists all that 0.24 can offer.
const TOOLS: ToolsByKind = {
  execute: words("run_shell_command monitor exec workflow enter_worktree exit_worktree"),
  edit: words("edit write_file notebook_edit save_memory enter_worktree exit_worktree"),
  read: words("read_file grep_search zoom_image display_image lsp"),
  search: words("glob grep_search list_directory web_search"),
  fetch: words("web_fetch web_search"),
  think: words("agent todo_write ask_user_question"),
  switch_mode: words("enter_plan_mode exit_plan_mode"),
  other:
    words(`agent skill image_gen artifact record_artifact record_source report_findings cron_list cron_delete
    task_create task_update task_list task_stop team_create team_delete team_plan_approval request_shutdown
    get_goal update_goal propose_goal`),
};

const SYSTEM_SETTINGS =
  process.platform === "darwin"
    ? "/Library/Application Support/QwenCode/settings.json"
    : "/etc/qwen-code/settings.json";

export function setUp(conditions: Conditions): Setup {
  const { env, isOff, bare, memory, sandboxed, folder } = conditions;
  const excluded = [...NEVER, ...toolsThatAreOff(TOOLS, conditions)];
  const args = [`--allowed-mcp-server-names=${PROXY_NAME}`, `--exclude-tools=${excluded.join(",")}`];
  // Even in the mode that asks, it runs any command that only reads, such as `cat ~/.ssh/id_rsa`.
  const permissions = { ask: ["run_shell_command", "monitor"] };
  // By default it retries a rate limit for longer than a turn may last, and says nothing meanwhile.
  const model = { generationConfig: { maxRetries: 0 } };
  const defaults = settingsFile(folder(), "qwen-defaults.json", JSON.stringify({ permissions, model }));
  const setup = { args, env: { QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaults.path }, files: [defaults] };
  if (bare) return { ...setup, args: [...args, "--safe-mode"] };
  if (memory && !isOff("edit")) return setup;
  // It writes its memory without asking. Only the system's settings rank above the user's and a project's.
  const system = sandboxed ? {} : readSettings(env.QWEN_CODE_SYSTEM_SETTINGS_PATH ?? SYSTEM_SETTINGS);
  const forgetful = { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false };
  const settings = settingsFile(folder(), "qwen.json", JSON.stringify(merge(system, { memory: forgetful })));
  return {
    args,
    env: { ...setup.env, QWEN_CODE_SYSTEM_SETTINGS_PATH: settings.path },
    files: [defaults, settings],
  };
}
