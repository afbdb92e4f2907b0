import { join } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { QUIET } from "../gemini/settings.ts";
import {
  expand,
  type Fields,
  fieldsAt,
  homeOf,
  pick,
  readDotenv,
  readSettings,
  textAt,
  textsAt,
} from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey, Transcripts } from "../preset.ts";
import { findFiles, parseRecords, projectFolder, readRecords, toLines } from "../transcripts.ts";

/** By its name for a kind of API: how that API's variables start, and its usual address. */
const APIS: Readonly<Record<string, readonly [prefix: string, url: string]>> = {
  openai: ["OPENAI", "https://dashscope.aliyuncs.com/compatible-mode/v1"],
  "openai-responses": ["OPENAI", "https://api.openai.com/v1"],
  anthropic: ["ANTHROPIC", "https://api.anthropic.com"],
  gemini: ["GEMINI", "https://generativelanguage.googleapis.com"],
};
const KEY_VARIABLE = "HOOMAN_MODEL_KEY";

function folderOf(env: Environment): string {
  return env.QWEN_HOME?.replace(/^~/, homeOf(env)) || join(homeOf(env), ".qwen");
}

export function modelAccess(given: Environment, swap: SwapKey): ModelAccess {
  const settings = readSettings(join(folderOf(given), "settings.json"));
  const dotenv = readDotenv(join(folderOf(given), ".env"), join(homeOf(given), ".env"));
  const env = { ...textsAt(settings, "env"), ...dotenv, ...given };
  const auth = fieldsAt(settings, "security", "auth");
  const selected = textAt(auth, "selectedType") ?? "";
  const type = selected in APIS ? selected : "openai";
  const [prefix, usual = ""] = APIS[type] ?? [];
  const name = textAt(settings, "model", "name") ?? env[`${prefix}_MODEL`] ?? env.QWEN_MODEL;

  const variables: Record<string, string> = {};
  /** The model as the inside knows it, unless it has no key. */
  const carry = (model: Fields): Fields[] => {
    const written = textAt(auth, "apiKey");
    const key =
      env[textAt(model, "envKey") ?? `${prefix}_API_KEY`] ||
      (!model.envKey && written && expand(written, env));
    if (!key) return [];
    const url = textAt(model, "baseUrl") ?? env[`${prefix}_BASE_URL`] ?? textAt(auth, "baseUrl") ?? usual;
    const { customHeaders, ...generationConfig } = fieldsAt(model, "generationConfig");
    const headers = Object.entries(textsAt(customHeaders)).map(([field, text]) => [field, expand(text, env)]);
    const inside = swap({ url: expand(url, env), key, headers: Object.fromEntries(headers) });
    const envKey = `${KEY_VARIABLE}_${Object.keys(variables).length}`;
    variables[envKey] = inside.key;
    return [
      {
        ...pick(model, "id", "name", "wireApi", "capabilities"),
        // A listed model takes nothing from the defaults that the preset sets.
        generationConfig: { maxRetries: 0, ...generationConfig },
        baseUrl: inside.url,
        envKey,
      },
    ];
  };
  const listed = [fieldsAt(settings, "modelProviders")[type] ?? []].flat().map((model) => fieldsAt(model));
  const unlisted = { id: name, generationConfig: fieldsAt(settings, "model", "generationConfig") };
  const models = (listed.some(({ id }) => id === name) || !name ? listed : [unlisted, ...listed]).flatMap(
    carry,
  );
  if (!models.some(({ id }) => id === name || !name)) {
    throw new Error(
      "Qwen Code's login would have to be in the sandbox. Set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL.",
    );
  }
  const inside = {
    ...QUIET,
    security: { auth: { selectedType: type } },
    model: { name: name ?? models[0]?.id },
    modelProviders: { [type]: models },
  };
  return { env: variables, home: { ".qwen/settings.json": JSON.stringify(inside) } };
}

function projectsOf(env: Environment): string {
  return join(env.QWEN_RUNTIME_DIR || folderOf(env), "projects");
}

export const transcripts: Transcripts = {
  find: (env, sessionId) => findFiles(projectsOf(env), `/chats/${sessionId}.jsonl`),
  place: (env, { name, text, cwd }) => [
    {
      path: join(projectsOf(env), projectFolder(cwd), "chats", name),
      text: movedTo(cwd, parseRecords(text)),
    },
  ],
};

export async function history(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]> {
  const [found] = await transcripts.find(env, sessionId);
  if (!found) return [];
  const text = movedTo(cwd, await readRecords(found));
  return [{ text, to: `.qwen/projects/${projectFolder(cwd)}/chats/${sessionId}.jsonl` }];
}

/** Qwen takes a transcript only if its records name the directory in which it is resumed. */
function movedTo(cwd: string, records: readonly Fields[]): string {
  return toLines(records.map((record) => ({ ...record, cwd })));
}
