import { join } from "node:path";
import { parse } from "smol-toml";
import { type Fields, homeOf, merge, parseSettings, pick, readText } from "../own-files.ts";
import type { Environment } from "../preset.ts";

export function folderOf(env: Environment): string {
  return env.CODEX_HOME ?? join(homeOf(env), ".codex");
}

/** The user's settings, with what the adapter's variables lay over them. */
export function readConfig(env: Environment): Fields {
  const path = join(folderOf(env), "config.toml");
  const chosen = env.MODEL_PROVIDER ? { model_provider: env.MODEL_PROVIDER } : {};
  const text = readText(path) ?? "";
  try {
    return { ...merge(parse(text), parseSettings(env.CODEX_CONFIG)), ...chosen };
  } catch (cause) {
    // The parser's message quotes the file, which may hold a key.
    throw new Error("Codex's config.toml is not valid TOML. Run `codex` to see where.", { cause });
  }
}

/** The settings that say which model to use and how. */
export function modelChoice(config: Fields): Fields {
  return pick(
    config,
    "model",
    "model_reasoning_effort",
    "model_reasoning_summary",
    "model_verbosity",
    "model_context_window",
    "service_tier",
  );
}
