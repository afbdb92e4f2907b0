import type { Preset } from "../preset.ts";
import { importHistory } from "./history.ts";
import { PERMISSIONS, setUp } from "./restrict.ts";
import { modelAccess } from "./sandbox.ts";

export const opencode: Preset = {
  title: "opencode",
  program: { command: "opencode", args: ["acp"], package: "opencode-ai", version: "1.19.5" },
  login: "Run `opencode auth login`.",
  reportsCost: true,
  variables: ["OPENCODE_*"],
  projectSettings: [".opencode", "opencode.json", "opencode.jsonc", ".env"],
  privateFiles: [".config/opencode", ".local/share/opencode", ".local/state/opencode"],
  reportedName: "OpenCode",
  env: { OPENCODE_PERMISSION: JSON.stringify(PERMISSIONS) },
  setUp,
  modelAccess,
  importHistory,
  hidesMissingSessions: true,
  hostOnly: ["OPENCODE_CONFIG*", "OPENCODE_AUTH_CONTENT", "OPENCODE_DB", "OPENCODE_*_PATH", "OPENCODE_*_URL"],
  toolsPerDirectory: true,
  readsLinks: true,
  asksAboutFolders: true,
};
