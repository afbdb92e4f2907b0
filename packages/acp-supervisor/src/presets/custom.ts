import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expand, type Fields, fieldsAt, homeOf, pick, readSettings, textAt, textsAt } from "./own-files.ts";
import type { Environment, ModelAccess, SwapKey } from "./preset.ts";
import { VENDORS } from "./vendors.ts";

/** The variables that the vendors' own SDKs read: a key, the base address, and the default for that. */
const SDK_VARIABLES = [
  ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "https://api.anthropic.com"],
  ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "https://api.anthropic.com"],
  ["CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_BASE_URL", "https://api.anthropic.com"],
  ["OPENAI_API_KEY", "OPENAI_BASE_URL", "https://api.openai.com/v1"],
  ["GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"],
] as const;

/** For a command without a preset: stand-ins for the keys that are known by their names. */
export function customAccess(env: Environment, swap: SwapKey): ModelAccess {
  const swapped: Record<string, string> = {};
  for (const [key, base, fallback] of SDK_VARIABLES) {
    if (!env[key]) continue;
    // One address has one key, so a second key for it is blanked.
    if (base in swapped) swapped[key] = "";
    else ({ url: swapped[base], key: swapped[key] } = swap({ url: env[base] || fallback, key: env[key] }));
  }
  return { env: swapped };
}

/** pi 1.11 takes a model's address only from its `models.json`, and pi-acp 0.0.34 runs the program `pi`. */
export function piAccess(env: Environment, swap: SwapKey, pi: string | undefined): ModelAccess {
  const folder = env.PI_CODING_AGENT_DIR ?? join(homeOf(env), ".pi/agent");
  const own = fieldsAt(readSettings(join(folder, "models.json")), "providers");
  const logins = readSettings(join(folder, "auth.json"));
  const providers: Record<string, Fields> = {};
  const blanked: Record<string, string> = {};
  for (const name of new Set([...Object.keys(own), ...Object.keys(VENDORS)])) {
    const { keys = [], url: usual } = VENDORS[name] ?? {};
    const written = textAt(logins, name, "key") ?? textAt(own, name, "apiKey");
    const key = written ? expand(written, env) : keys.map((variable) => env[variable]).find(Boolean);
    const url = textAt(own, name, "baseUrl") ?? (name === "anthropic" ? usual?.replace(/\/v1$/, "") : usual);
    for (const variable of keys) if (env[variable]) blanked[variable] = "";
    // A key that starts with `!` is a command to run.
    if (!url || !key || key.startsWith("!")) continue;
    const headers = Object.entries(textsAt(own, name, "headers")).map(([field, text]) => [
      field,
      expand(text, env),
    ]);
    const { url: baseUrl, key: apiKey } = swap({ url, key, headers: Object.fromEntries(headers) });
    const { models } = fieldsAt(own, name);
    providers[name] = {
      ...pick(fieldsAt(own, name), "api", "compat"),
      models: Array.isArray(models) ? models.map(({ headers, baseUrl, ...model }) => model) : undefined,
      baseUrl,
      apiKey,
    };
  }
  const settings = readSettings(join(folder, "settings.json"));
  const chosen = pick(settings, "defaultProvider", "defaultModel", "defaultThinkingLevel");
  const program = pi && realpathSync(pi);
  return {
    // pi-acp asks npm for pi's latest version at each new session.
    env: {
      ...customAccess(env, swap).env,
      ...blanked,
      PI_CODING_AGENT_DIR: "",
      PI_ACP_PI_COMMAND: program ?? "pi",
      PI_OFFLINE: "1",
    },
    home: {
      ".pi/agent/models.json": JSON.stringify({ providers }),
      ".pi/agent/settings.json": JSON.stringify({ ...chosen, quietStartup: true }),
    },
    programs: program ? [program] : [],
  };
}
