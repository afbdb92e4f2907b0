import { PROXY_NAME } from "../host.ts";
import type { Preset } from "./preset.ts";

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
  variables: ["QWEN_*", "DASHSCOPE_*", "OPENAI_*"],
  reportedName: "qwen-code",
  askingMode: "default",
  safetyArgs: [`--allowed-mcp-server-names=${PROXY_NAME}`],
  // Otherwise it connects to MCP servers in the background, and a first turn can start without our tools.
  env: { QWEN_CODE_LEGACY_MCP_BLOCKING: "1" },
  // Even in that mode it runs any command that only reads, such as `cat ~/.ssh/id_rsa`.
  files: { QWEN_CODE_SYSTEM_DEFAULTS_PATH: { permissions: { ask: ["run_shell_command"] } } },
  readsLinks: true,
};
