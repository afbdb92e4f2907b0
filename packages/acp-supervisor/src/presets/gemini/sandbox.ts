import { basename, join } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { digest, fieldsAt, parseHeaders, pick } from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey } from "../preset.ts";
import { findFiles, readRecords, toLines } from "../transcripts.ts";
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

/** Gemini finds a directory's sessions in whichever folder its index and that folder's `.project_root` agree on. */
export async function history(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]> {
  const projects = join(folderOf(env), "tmp");
  const project = `.gemini/tmp/${digest(cwd)}`;
  const files: SandboxFile[] = [];
  // The name of a transcript has only the start of the id, and its first record has the whole.
  for (const path of await findFiles(projects, `-${sessionId.slice(0, 8)}.jsonl`)) {
    const records = await readRecords(join(projects, path), withoutContext);
    if (records[0]?.sessionId === sessionId)
      files.push({ text: toLines(records), to: `${project}/chats/${basename(path)}` });
  }
  if (files.length === 0) return [];
  const index = JSON.stringify({ projects: { [cwd]: digest(cwd) } });
  return [
    ...files,
    { to: `${project}/.project_root`, text: cwd },
    { to: ".gemini/projects.json", text: index, overwrite: true },
  ];
}

/** Its first message lists the files on the host, and may hold the owner's notes. */
function withoutContext(_key: string, value: unknown): unknown {
  const isContext = typeof value === "string" && value.startsWith("<session_context>");
  return isContext ? "<session_context>\n</session_context>" : value;
}
