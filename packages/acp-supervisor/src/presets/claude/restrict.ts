import type { Conditions, Setup } from "../preset.ts";
import { commandsMustAsk, type ToolsByKind, toolsThatAreOff, toolsThatAreOn } from "../tools-by-kind.ts";

// None of these asks. The first two wake it at a time when its session may be closed, and the others reach
// its sessions with other people.
const NEVER = ["ScheduleWakeup", "CronCreate", "ListAgents", "SendMessage"];

/** The SDK's messages that tell which tasks still run, and when it works with no prompt open. */
const BACKGROUND_SIGNALS = ["background_tasks_changed", "session_state_changed"].map((subtype) => ({
  type: "system",
  subtype,
}));

// A sub-agent inherits what is disallowed here. `Grep` shows the text of files, and a worktree is made by git.
const TOOLS: ToolsByKind = {
  execute: ["Bash", "PowerShell", "Monitor", "Workflow", "EnterWorktree", "ExitWorktree"],
  edit: ["Edit", "Write", "NotebookEdit", "EnterWorktree", "ExitWorktree"],
  read: ["Read", "Grep", "LSP"],
  search: ["Glob", "Grep"],
  fetch: ["WebFetch", "WebSearch"],
  think: ["Agent", "Task", "Workflow", "TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet"],
  switch_mode: ["EnterPlanMode", "ExitPlanMode"],
};

/** Claude Code takes all of this for each session, so one process on the host serves every kind of session. */
export function setUp(conditions: Conditions): Setup {
  const { isOff, bare, memory, mode } = conditions;
  const env: Record<string, string> = {};
  // It writes its memory without asking.
  if (!memory || isOff("edit")) env.CLAUDE_CODE_DISABLE_AUTO_MEMORY = "1";
  // This covers the files behind `@name`, which `escape` lets through when they are in its directory.
  if (isOff("read")) env.CLAUDE_CODE_DISABLE_ATTACHMENTS = "1";
  if (bare)
    Object.assign(env, { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1", CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1" });
  const permissions = commandsMustAsk(conditions) ? { ask: ["Bash", "Monitor"] } : undefined;
  const options = {
    // Its own copy of a channel server would compete with ours for the same bot.
    strictMcpConfig: true,
    disallowedTools: [...NEVER, ...toolsThatAreOff(TOOLS, conditions)],
    // Any tool that is not in the table is of the kind `other`.
    tools: isOff("other") ? toolsThatAreOn(TOOLS, conditions) : undefined,
    env,
    settings: bare ? { disableAllHooks: true } : permissions && { permissions },
    // The user's settings stay, since the login may be among them.
    ...(bare && { settingSources: ["user"] }),
    extraArgs: {
      ...(bare && { "disable-slash-commands": "" }),
      // Claude Code 2.1 words its tools for the mode that it starts in, which is `auto` in a new session and the
      // last one in a resumed session. The difference would cost the provider's cache of the whole history.
      ...(mode === undefined && { "permission-mode": "default" }),
    },
  };
  return { sessionMeta: { claudeCode: { options, emitRawSDKMessages: BACKGROUND_SIGNALS } } };
}
