import { join } from "node:path";
import { type Fields, homeOf, readDotenv, readSettings } from "../own-files.ts";
import type { Environment } from "../preset.ts";

/** It sends no statistics and looks for no updates. Qwen Code has the same settings. */
export const QUIET: Fields = {
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** The settings under which it loads no hook or skill, and no context file from above its directory. */
export const BARE: Fields = {
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  experimental: { enableAgents: false },
  context: { memoryBoundaryMarkers: [], includeDirectoryTree: false },
};

export function folderOf(env: Environment): string {
  return join(env.GEMINI_CLI_HOME ?? homeOf(env), ".gemini");
}

export function ownSettings(env: Environment): Fields {
  return readSettings(join(folderOf(env), "settings.json"));
}

/** Its variables, with those that it would load from the user's `.env`. */
export function withDotenv(env: Environment): Environment {
  return { ...readDotenv(join(folderOf(env), ".env"), join(folderOf(env), "../.env")), ...env };
}
