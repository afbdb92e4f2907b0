import type { Preset } from "../preset.ts";
import { setUp } from "./restrict.ts";
import { history, modelAccess, transcripts } from "./sandbox.ts";

export const qwen: Preset = {
  title: "Qwen Code",
  program: {
    command: "qwen",
    args: ["--acp"],
    package: "@qwen-code/qwen-code",
    version: "0.24.4",
  },
  login: "Run `qwen` once to sign in, or set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL.",
  reportsCost: false,
  searchesTools: "always",
  variables: ["QWEN_*", "DASHSCOPE_*", "OPENAI_*"],
  projectSettings: [".qwen", ".agents", ".mcp.json", ".lsp.json", ".env"],
  privateFiles: [".qwen"],
  reportedName: "qwen-code",
  askingMode: "default",
  steering: "drain",
  stopsOnDenial: true,
  setUp,
  modelAccess,
  history,
  transcripts,
  staysInHome: [".qwen/*cred*.json", ".qwen/*token*.json"],
  hostOnly: ["QWEN_*", "DASHSCOPE_*", "OPENAI_*", "ANTHROPIC_*"],
  // Otherwise it connects to MCP servers in the background, and a first turn can start without our tools.
  env: { QWEN_CODE_LEGACY_MCP_BLOCKING: "1" },
  readsLinks: true,
  retriesSilently: true,
};
