import { join, relative } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { stringify } from "smol-toml";
import { fieldsAt, pick, readSettings, textAt, textsAt } from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey, Transcripts } from "../preset.ts";
import { findFiles, readRecords, toLines } from "../transcripts.ts";
import { folderOf, modelChoice, readConfig } from "./config.ts";

const PROVIDER = "hooman";
const OWNERS = /^(agents_md|host_skills|memories)\b/;
const KEY_VARIABLE = "HOOMAN_MODEL_KEY";
/** Codex knows these without any settings. */
const BUILT_IN: Readonly<Record<string, string>> = {
  openai: "https://api.openai.com/v1",
  ollama: "http://localhost:11434/v1",
  lmstudio: "http://localhost:1234/v1",
};

export function modelAccess(env: Environment, swap: SwapKey): ModelAccess {
  const config = readConfig(env);
  const name = textAt(config, "model_provider") ?? "openai";
  const provider = fieldsAt(config, "model_providers", name);
  const url =
    textAt(provider, "base_url") ??
    (name === "openai" ? textAt(config, "openai_base_url") : undefined) ??
    BUILT_IN[name];
  if (!url || provider.auth || provider.aws) {
    throw new Error(
      `Codex's provider "${name}" would need its credentials in the sandbox. Give it a \`base_url\` and an \`env_key\` in Codex's config.toml.`,
    );
  }
  const variable = textAt(provider, "env_key");
  if (variable && !env[variable]) throw new Error(`Codex needs ${variable}. Put it in the agent's \`env\`.`);
  let key = variable ? env[variable] : textAt(provider, "experimental_bearer_token");
  if (!key && (name === "openai" || provider.requires_openai_auth)) {
    key =
      env.CODEX_API_KEY ||
      textAt(readSettings(join(folderOf(env), "auth.json")), "OPENAI_API_KEY") ||
      env.OPENAI_API_KEY;
    if (!key) throw new Error("Codex's ChatGPT login would have to be in the sandbox. Set OPENAI_API_KEY.");
  }
  const headers = textsAt(provider, "http_headers");
  for (const [header, source] of Object.entries(textsAt(provider, "env_http_headers")))
    if (env[source]) headers[header] = env[source];
  const inside = swap({ url, key, headers });
  const settings = {
    ...modelChoice(config),
    model_provider: PROVIDER,
    model_providers: {
      [PROVIDER]: {
        // Codex goes by this name to tell what the API can do.
        name: textAt(provider, "name") ?? (name === "openai" ? "OpenAI" : name),
        ...pick(provider, "wire_api", "query_params", "request_max_retries", "stream_idle_timeout_ms"),
        base_url: inside.url,
        env_key: KEY_VARIABLE,
      },
    },
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    // These fetch catalogues from GitHub and ChatGPT as it starts.
    features: { plugins: false, apps: false },
  };
  return { env: { [KEY_VARIABLE]: inside.key }, home: { ".codex/config.toml": stringify(settings) } };
}

export const transcripts: Transcripts = {
  find: (env, sessionId) => findFiles(join(folderOf(env), "sessions"), `-${sessionId}.jsonl`),
  place(env, { name, text }) {
    const day = /(\d{4})-(\d\d)-(\d\d)T/.exec(name)?.slice(1) ?? [];
    return [{ path: join(folderOf(env), "sessions", ...day, name), text }];
  },
};

export async function history(env: Environment, sessionId: string): Promise<SandboxFile[]> {
  const [found] = await transcripts.find(env, sessionId);
  if (!found) return [];
  const text = toLines(await readRecords(found, forSandbox));
  return [{ text, to: join(".codex", relative(folderOf(env), found)) }];
}

/** A transcript names its provider, which must exist, and holds the owner's instructions, skills and memories. */
function forSandbox(key: string, value: unknown): unknown {
  if (key === "model_provider" || key === "model_provider_id") return PROVIDER;
  if (OWNERS.test(key)) return undefined;
  const { content } = fieldsAt(value);
  const kinds = fieldsAt(value, "internal_chat_message_metadata_passthrough").content_item_kinds;
  if (!Array.isArray(content) || !Array.isArray(kinds)) return value;
  const blanked = content.map((item, index) =>
    OWNERS.test(kinds[index]) ? { ...item, text: "(left out)" } : item,
  );
  return { ...fieldsAt(value), content: blanked };
}
