import { open } from "node:fs/promises";
import { basename, join } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { digest, fieldsAt, findFiles, parseHeaders, pick } from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey } from "../preset.ts";
import { BARE, folderOf, ownSettings, QUIET, withDotenv } from "./settings.ts";

export function modelAccess(given: Environment, swap: SwapKey, bare: boolean): ModelAccess {
  const env = withDotenv(given);
  if (!env.GEMINI_API_KEY)
    throw new Error("Gemini CLI's login would have to be in the sandbox. Set GEMINI_API_KEY.");
  const inside = swap({
    url: env.GOOGLE_GEMINI_BASE_URL || "https://generativelanguage.googleapis.com",
    key: env.GEMINI_API_KEY,
    headers: parseHeaders(env.GEMINI_CLI_CUSTOM_HEADERS, /,(?=\s*[\w-]+:)/),
  });
  const settings = {
    model: pick(fieldsAt(ownSettings(given), "model"), "name"),
    security: { auth: { selectedType: "gemini-api-key" } },
    ...QUIET,
    ...(bare && BARE),
  };
  return {
    env: {
      ...(env.GEMINI_MODEL && { GEMINI_MODEL: env.GEMINI_MODEL }),
      GEMINI_API_KEY: inside.key,
      GOOGLE_GEMINI_BASE_URL: inside.url,
      METADATA_SERVER_DETECTION: "none",
      // It would start a second copy of itself, only to allow that more memory.
      GEMINI_CLI_NO_RELAUNCH: "1",
    },
    home: { ".gemini/settings.json": JSON.stringify(settings) },
  };
}

/** Gemini finds a directory's sessions in whichever folder's `.project_root` names that directory. */
export async function history(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]> {
  const projects = join(folderOf(env), "tmp");
  const project = `.gemini/tmp/${digest(cwd)}`;
  const files: SandboxFile[] = [];
  // The name of a transcript has only the start of the id, and its first line has the whole.
  for (const path of await findFiles(projects, `-${sessionId.slice(0, 8)}.jsonl`)) {
    const from = join(projects, path);
    if ((await firstLine(from)).includes(`"sessionId":"${sessionId}"`))
      files.push({ from, to: `${project}/chats/${basename(path)}` });
  }
  const index = { to: ".gemini/projects.json", text: JSON.stringify({ projects: { [cwd]: digest(cwd) } }) };
  return files.length > 0
    ? [...files, { to: `${project}/.project_root`, text: cwd }, { ...index, overwrite: true }]
    : [];
}

async function firstLine(path: string): Promise<string> {
  const file = await open(path);
  try {
    for await (const line of file.readLines()) return line;
    return "";
  } finally {
    await file.close();
  }
}
