import type { Preset } from "../preset.ts";
import { EVENTS, IS_ERROR, translator } from "./events.ts";
import { setUp } from "./restrict.ts";
import { history, modelAccess, transcripts } from "./sandbox.ts";

export const copilot: Preset = {
  title: "GitHub Copilot CLI",
  program: { command: "copilot", args: ["--acp"], package: "@github/copilot", version: "1.0.102" },
  login: "Run `copilot login`, or set COPILOT_GITHUB_TOKEN.",
  reportsCost: false,
  // It would also take GITHUB_TOKEN and GH_TOKEN, which may be a channel's.
  variables: ["COPILOT_*", "GH_HOST"],
  projectSettings: [".github", ".copilot", ".claude", ".agents", ".mcp.json"],
  privateFiles: [".copilot", ".config/gh"],
  reportedName: "Copilot",
  askingMode: "agent",
  stopsOnDenial: true,
  setUp,
  modelAccess,
  history,
  transcripts,
  staysInHome: [".copilot/config.json", ".copilot/logs"],
  hostOnly: ["COPILOT_*", "GH_*", "GITHUB_*"],
  clientMeta: { "github.com/copilot": { events: EVENTS } },
  translator,
  announcesError: (update) => update._meta?.[IS_ERROR] === true,
};
