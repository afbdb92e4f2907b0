import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { Preset } from "../preset.ts";
import { PROFILE_MODE } from "./profile.ts";
import { cannotSwitchOff, setUp } from "./restrict.ts";
import { history, modelAccess, transcripts } from "./sandbox.ts";

// codex-acp 2.14 ends a turn normally when its model fails, with the error as its text. An HTTP 400 stays JSON.
const MODEL_ERROR =
  /^\{\s*(?:"type":\s*"error",[^{]*)?"error":\s*\{[^{}]*?"message":\s*"((?:[^"\\]|\\.)*)".*\}$/s;

interface CodexMeta {
  readonly threadStatus?: { readonly type?: unknown };
  readonly error?: {
    readonly willRetry?: unknown;
    readonly message?: unknown;
    readonly additionalDetails?: unknown;
  };
}

const metaOf = (update: SessionUpdate): CodexMeta | undefined => update._meta?.codex as CodexMeta | undefined;

export const codex: Preset = {
  title: "Codex",
  program: { command: "codex-acp", args: [], package: "@agentclientprotocol/codex-acp", version: "2.14.1" },
  login: "Run `codex login`, or set OPENAI_API_KEY.",
  reportsCost: false,
  searchesTools: "always",
  variables: ["OPENAI_*", "CODEX_*"],
  projectSettings: [".codex", ".agents"],
  privateFiles: [".codex"],
  reportedName: "@agentclientprotocol/codex-acp",
  // In each of its own modes it reads every file of the user without asking.
  askingMode: PROFILE_MODE,
  withoutAskingMode:
    "This Codex does not offer the mode that confines it, and would read any file without asking. Run `npm install -g @agentclientprotocol/codex-acp@2.14.1`, and leave CODEX_PATH unset.",
  fixFor: (error) =>
    /\bbwrap: /.test(error)
      ? "Codex cannot start its own sandbox here. Allow user namespaces on this machine, or use another agent."
      : undefined,
  stopsOnDenial: true,
  setUp,
  cannotSwitchOff,
  modelAccess,
  history,
  transcripts,
  // It fills its databases from the transcripts.
  staysInHome: [
    "auth.json",
    ".credentials.json",
    "*.sqlite*",
    "tmp",
    "thread-writer-locks",
    "shell_snapshots",
  ].map((name) => `.codex/${name}`),
  hostOnly: ["CODEX_*", "OPENAI_*", "MODEL_PROVIDER", "DEFAULT_AUTH_REQUEST"],
  // Without the second, a server named like ours in its own config would silently replace ours.
  env: { NO_BROWSER: "1", DISABLE_MCP_CONFIG_FILTERING: "true" },
  pinsSystemPrompt: true,
  errorIn: (text) => MODEL_ERROR.exec(text)?.[1],
  announcesError: (update) => metaOf(update)?.threadStatus?.type === "systemError",
  retryIn(update) {
    const error = metaOf(update)?.error;
    return error?.willRetry ? String(error.additionalDetails ?? error.message) : undefined;
  },
};
