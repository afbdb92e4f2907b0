import { join } from "node:path";
import { type Fields, homeOf, readSettings } from "../own-files.ts";
import type { Environment } from "../preset.ts";

export function folderOf(env: Environment): string {
  return env.COPILOT_HOME || join(homeOf(env), ".copilot");
}

export function ownFile(env: Environment, name: string): Fields {
  return readSettings(join(folderOf(env), name));
}
