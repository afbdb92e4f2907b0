import { PROXY_NAME } from "../host.ts";
import type { Preset } from "./preset.ts";

export const gemini: Preset = {
  title: "Gemini CLI",
  program: { command: "gemini", args: ["--acp"], package: "@google/gemini-cli", version: "0.72.0" },
  login: "Run `gemini` once to sign in, or set GEMINI_API_KEY.",
  reportsCost: false,
  variables: [
    "GEMINI_*",
    "GOOGLE_API_KEY",
    "GOOGLE_APPLICATION_CREDENTIALS",
    "GOOGLE_CLOUD_*",
    "GOOGLE_GE*",
    "GOOGLE_VERTEX_*",
  ],
  reportedName: "gemini-cli",
  askingMode: "default",

  // This also stops it asking about our tools, which is as well: the proxy decides those.
  safetyArgs: [`--allowed-mcp-server-names=${PROXY_NAME}`],
  readsLinks: true,
  titleIsCommand: true,
  // In a folder that it does not trust, it connects to no MCP server and does not say so.
  env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
};
