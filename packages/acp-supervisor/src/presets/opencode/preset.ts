import type { Preset } from "../preset.ts";
import { importHistory } from "./history.ts";
import { PERMISSIONS, setUp } from "./restrict.ts";
import { modelAccess } from "./sandbox.ts";

/** With `small=true` the call was for a title, which holds up no turn. */
const STREAM_ERROR =
  /^\S+ level=ERROR \S+ message="stream error" .*? session\.id=(\S+) small=false .*?error\.error="(?:AI_\w+: )?(.*)"/;

export const opencode: Preset = {
  title: "opencode",
  program: { command: "opencode", args: ["acp"], package: "opencode-ai", version: "1.19.5" },
  login: "Run `opencode auth login`.",
  reportsCost: true,
  variables: ["OPENCODE_*"],
  projectSettings: [".opencode", "opencode.json", "opencode.jsonc", ".env"],
  privateFiles: [".config/opencode", ".local/share/opencode", ".local/state/opencode"],
  reportedName: "OpenCode",
  // Only its log tells that it is waiting out a rate limit.
  env: {
    OPENCODE_PERMISSION: JSON.stringify(PERMISSIONS),
    OPENCODE_PRINT_LOGS: "1",
    OPENCODE_LOG_LEVEL: "ERROR",
  },
  retryInLog(line) {
    const [, sessionId, error] = STREAM_ERROR.exec(line) ?? [];
    return sessionId && error ? { sessionId, error } : undefined;
  },
  steering: "prompt",
  stopsOnDenial: true,
  setUp,
  modelAccess,
  importHistory,
  staysInHome: [".local/share/opencode/*auth.json", ".local/share/opencode/log"],
  hidesMissingSessions: true,
  hostOnly: ["OPENCODE_CONFIG*", "OPENCODE_AUTH_CONTENT", "OPENCODE_DB", "OPENCODE_*_PATH", "OPENCODE_*_URL"],
  toolsPerDirectory: true,
  readsLinks: true,
  asksAboutFolders: true,
};
