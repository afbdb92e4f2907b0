import type { Preset } from "../preset.ts";
import { setUp } from "./restrict.ts";
import { history, modelAccess, transcripts } from "./sandbox.ts";

/** A mention such as `@ana` or `@scope/name`, which can name nothing outside the working directory. */
const HARMLESS = /^@(?!.*\.\.)[\p{L}\p{N}][^@:\p{C}]*$/u;

export const claude: Preset = {
  title: "Claude Code",
  program: {
    command: "claude-agent-acp",
    args: [],
    package: "@agentclientprotocol/claude-agent-acp",
    version: "0.117.1",
  },
  login: "Run `claude auth login`, or set ANTHROPIC_API_KEY.",
  reportsCost: true,
  searchesTools: "by its own tool",
  variables: ["ANTHROPIC_*", "CLAUDE_*"],
  projectSettings: [".claude", ".mcp.json"],
  privateFiles: [".claude", ".claude.json"],
  reportedName: "@agentclientprotocol/claude-agent-acp",
  askingMode: "default",
  // By default it retries its model for three minutes, and says nothing meanwhile.
  env: { CLAUDE_CODE_MAX_RETRIES: "6" },
  setUp,
  modelAccess,
  history,
  transcripts,
  staysInHome: [
    ".claude/.credentials.json",
    ".claude/backups",
    ".claude/sessions",
    ".claude/shell-snapshots",
  ],
  hostOnly: ["ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_*_URL", "CLAUDE_CONFIG_DIR", "CLAUDE_CODE_TMPDIR"],
  // Under ACP's own field it keeps a session's first instructions for ever, whatever a resume says.
  systemPromptMeta: (append) => ({ append, snapshot: false }),
  // It reads the file behind any `@path` in a prompt, without asking and wherever that is.
  escape: (text) =>
    text.replace(/(?<![\w\\])@\S+/g, (word) => (HARMLESS.test(word) ? word : word.replaceAll("@", "\\@"))),
};
