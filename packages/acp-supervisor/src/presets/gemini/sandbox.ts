import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { digest, fieldsAt, parseHeaders, pick, readSettings, textAt } from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey, Transcripts } from "../preset.ts";
import { findFiles, parseRecords, readRecords, toLines } from "../transcripts.ts";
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

export const transcripts: Transcripts = {
  // The name of a transcript has only the start of the id, and its first record has the whole.
  async find(env, sessionId) {
    const paths = await findFiles(join(folderOf(env), "tmp"), `-${sessionId.slice(0, 8)}.jsonl`);
    const firsts = await Promise.all(
      paths.map(async (path) => parseRecords((await readFile(path, "utf8")).split("\n", 1).join())),
    );
    return paths.filter((_, index) => firsts[index]?.[0]?.sessionId === sessionId);
  },
  // A directory that its index lacks is given the folder whose `.project_root` names it.
  place(env, { name, text, cwd }) {
    const listed = textAt(readSettings(join(folderOf(env), "projects.json")), "projects", cwd);
    const project = join(folderOf(env), "tmp", listed ?? digest(cwd));
    return [
      { path: join(project, ".project_root"), text: cwd },
      { path: join(project, "chats", name), text },
    ];
  },
};

/** Gemini finds a directory's sessions in whichever folder its index and that folder's `.project_root` agree on. */
export async function history(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]> {
  const project = `.gemini/tmp/${digest(cwd)}`;
  const files: SandboxFile[] = [];
  for (const path of await transcripts.find(env, sessionId)) {
    const text = toLines(await readRecords(path, withoutContext));
    files.push({ text, to: `${project}/chats/${basename(path)}` });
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
