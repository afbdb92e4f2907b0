import type { Preset } from "../preset.ts";
import { setUp } from "./restrict.ts";
import { history, modelAccess, transcripts } from "./sandbox.ts";

const RETRY = /^\[Retry \d+\/\d+\] (.*)\. Retrying in \d+s/s;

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
  projectSettings: [".gemini", ".agents", ".env"],
  privateFiles: [".gemini", ".config/gcloud"],
  reportedName: "gemini-cli",
  askingMode: "default",
  setUp,
  modelAccess,
  history,
  transcripts,
  staysInHome: [".gemini/*cred*.json", ".gemini/*token*.json", ".gemini/google_accounts.json"],
  hostOnly: ["GEMINI_*", "GOOGLE_*"],
  readsLinks: true,
  linkRequest: /^Allow access to absolute path: (\/.*)$/s,
  refusedImages: ["image/gif"],
  countsThoughtsApart: true,
  retryIn: (update) =>
    update.sessionUpdate === "agent_thought_chunk" && update.content?.type === "text"
      ? RETRY.exec(update.content.text)?.[1]
      : undefined,
  titleIsCommand: true,
  // In a folder that it does not trust, it connects to no MCP server and does not say so.
  env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
};
