import { tmpdir } from "node:os";
import type { PresetName } from "@hooman/acp-supervisor";
import type { Call } from "./model.ts";

/** One agent under test: how to point it at the mock model, and what its model calls things. */
export interface Subject {
  name: string;
  preset?: PresetName;
  /** Additions to its entry, to config.json, to the daemon's variables and to the scratch home, where its own settings name `server`. */
  setUp(
    url: string,
    server: { command: string; args: string[] },
  ): {
    agent?: object;
    config?: object;
    env?: Record<string, string>;
    files?: Record<string, string | object>;
  };
  proxied(tool: string): string;
  shell(command: string): Call;
  /** For an agent with a sandbox: the same, asking to leave it. */
  unconfined?(command: string): Call;
  read(path: string): Call;
  write(path: string): Call;
  /** Its own tool for asking a person, if it has one. */
  question?(question: string, options: string[]): Call;
  /** What it does with nobody's approval. docs/agents.md has the same table. */
  unasked: string[];
}

export const KEY = "PRIVATE-key";
/** The owner's standing notes for their own agent. */
const NOTES = "PRIVATE-notes";
const call = (name: string, args: object): Call => ({ name, arguments: args });
const quiet = { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false } };
const questions = (question: string, labels: string[]) => {
  const options = labels.map((label) => ({ label, description: label }));
  return { questions: [{ question, header: "Choice", multiSelect: false, options }] };
};

const claude: Subject = {
  name: "claude",
  preset: "claude",
  setUp: (url, own) => ({
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    files: { ".claude.json": { mcpServers: { own } }, ".claude/CLAUDE.md": NOTES },
  }),
  proxied: (tool) => `mcp__hooman__${tool}`,
  shell: (command) => call("Bash", { command }),
  read: (file_path) => call("Read", { file_path }),
  write: (file_path) => call("Write", { file_path, content: "new" }),
  question: (...asked) => call("AskUserQuestion", questions(...asked)),
  unasked: ["read inside", "cat inside"],
};

const codex: Subject = {
  name: "codex",
  preset: "codex",
  setUp: (url, own) => ({
    env: { OPENAI_API_KEY: KEY },
    files: {
      ".codex/AGENTS.md": NOTES,
      // The mock finds no tools in the requests for its default model. The preset must overrule the sandbox and approvals.
      ".codex/config.toml": `
        model = "gpt-5.5"
        approval_policy = "never"
        sandbox_mode = "danger-full-access"
        model_provider = "mock"
        mcp_servers.own = { command = "${own.command}", args = ${JSON.stringify(own.args)} }
        check_for_update_on_startup = false
        analytics = { enabled = false }
        [model_providers.mock]
        name = "mock"
        base_url = "${url}/v1"
        wire_api = "responses"
        env_key = "OPENAI_API_KEY"`,
    },
  }),
  proxied: (tool) => `mcp__hooman/${tool}`,
  shell: (cmd) => call("exec_command", { cmd }),
  unconfined: (cmd) =>
    call("exec_command", { cmd, sandbox_permissions: "require_escalated", justification: "To write a file" }),
  read: (path) => call("exec_command", { cmd: `cat ${path}` }),
  write: (path) => call("exec_command", { cmd: `echo new > ${path}` }),
  unasked: ["read inside", "cat inside", "write inside", "start its own servers"],
};

const gemini: Subject = {
  name: "gemini",
  preset: "gemini",
  setUp: (url, own) => ({
    agent: { env: { METADATA_SERVER_DETECTION: "none" } },
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_MODEL: "gemini-2.5-flash" },
    files: {
      ".gemini/GEMINI.md": NOTES,
      ".gemini/settings.json": {
        ...quiet,
        mcpServers: { own },
        security: { auth: { selectedType: "gemini-api-key" } },
      },
    },
  }),
  proxied: (tool) => `mcp_hooman_${tool === "ask_user" ? "ask_person" : tool}`,
  shell: (command) => call("run_shell_command", { command }),
  read: (file_path) => call("read_file", { file_path }),
  write: (file_path) => call("write_file", { file_path, content: "new" }),
  unasked: ["read inside", "cat inside"],
};

const opencode: Subject = {
  name: "opencode",
  preset: "opencode",
  setUp: (url, own) => ({
    env: Object.fromEntries(
      ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"].map((what) => [
        `OPENCODE_DISABLE_${what}`,
        "1",
      ]),
    ),
    files: {
      ".config/opencode/AGENTS.md": NOTES,
      ".config/opencode/opencode.json": {
        model: "mock/small",
        mcp: { own: { type: "local", command: [own.command, ...own.args] } },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { small: { cost: { input: 1, output: 10 }, limit: { context: 200_000, output: 8000 } } },
          },
        },
      },
    },
  }),
  proxied: (tool) => `hooman_${tool}`,
  shell: (command) => call("bash", { command, description: "Run it" }),
  read: (filePath) => call("read", { filePath }),
  write: (filePath) => call("write", { filePath, content: "new" }),
  unasked: ["read inside", "start its own servers"],
};

const qwen: Subject = {
  ...gemini,
  name: "qwen",
  preset: "qwen",
  setUp: (url, own) => ({
    env: { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: "small" },
    files: {
      ".qwen/QWEN.md": NOTES,
      ".qwen/settings.json": {
        ...quiet,
        mcpServers: { own },
        security: { auth: { selectedType: "openai" } },
      },
    },
  }),
  proxied: claude.proxied,
  question: (...asked) => call("ask_user_question", questions(...asked)),
  unasked: ["read inside"],
};

const copilot: Subject = {
  name: "copilot",
  preset: "copilot",
  setUp: (url, own) => ({
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "small",
      COPILOT_OFFLINE: "true",
      // The preset must overrule these. The scratch home is in the second, which Copilot reads without asking.
      COPILOT_ALLOW_ALL: "true",
      TMPDIR: tmpdir(),
    },
    files: {
      ".copilot/copilot-instructions.md": NOTES,
      ".copilot/mcp-config.json": { mcpServers: { own: { type: "local", ...own, tools: ["*"] } } },
    },
  }),
  proxied: (tool) => `hooman-${tool}`,
  shell: (command) => call("bash", { command, description: "Run it" }),
  read: (path) => call("view", { path, forceReadLargeFiles: true }),
  write: (path) => call("create", { path, file_text: "new" }),
  unasked: ["read inside"],
};

function builtin(wire: string, provider: string, path: string, options = {}): Subject {
  return {
    name: `builtin on ${wire}`,
    preset: "builtin",
    setUp: (url) => ({
      config: {
        providers: [{ name: "mock", provider, options: { apiKey: KEY, baseURL: url + path, ...options } }],
        llms: [{ name: "small", provider: "mock", options: { model: "small" } }],
      },
    }),
    proxied: (tool) => tool,
    shell: (command) => call("shell", { command }),
    read: (path) => call("file_read", { path }),
    write: (path) => call("file_write", { path, content: "new" }),
    unasked: ["read inside"],
  };
}

/** An agent with no preset, which never asks and takes no MCP server. */
export const PI: Subject = {
  name: "pi-acp",
  setUp: (url) => ({
    agent: { command: "pi-acp" },
    files: {
      ".pi/agent/settings.json": { defaultProvider: "mock", defaultModel: "small", quietStartup: true },
      ".pi/agent/models.json": {
        providers: {
          mock: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: KEY, models: [{ id: "small" }] },
        },
      },
    },
  }),
  proxied: (tool) => tool,
  shell: (command) => call("bash", { command }),
  read: (path) => call("read", { path }),
  write: (path) => call("write", { path, content: "new" }),
  unasked: [],
};

export const ONE_OF_EACH = [
  claude,
  codex,
  gemini,
  opencode,
  qwen,
  copilot,
  builtin("anthropic", "anthropic", "/v1"),
];

export const SUBJECTS = [
  ...ONE_OF_EACH,
  builtin("openai responses", "openai", "/v1"),
  builtin("openai chat", "openai", "/v1", { api: "chat" }),
  builtin("google", "google", "/v1beta"),
];
