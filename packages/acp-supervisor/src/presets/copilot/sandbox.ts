import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { type Fields, fieldsAt, homeOf, parseHeaders, pick, textsAt } from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey, Transcripts } from "../preset.ts";
import { parseRecords, readRecords, toLines } from "../transcripts.ts";
import { folderOf, ownFile } from "./settings.ts";

const SESSIONS = "session-state";
const TRANSCRIPT = "events.jsonl";
const PROVIDER = "COPILOT_PROVIDER_";
const MODEL_CHOICE =
  /^COPILOT_(MODEL|PROVIDER_(TYPE|WIRE_API|WIRE_MODEL|MODEL_ID|AZURE_API_VERSION|MAX_\w+_TOKENS))$/;
/** The other records hold the owner's instructions, skills and hooks. */
const CONVERSATION =
  /^(user\.message|assistant\.|tool\.execution_|abort|session\.(start|compaction_|truncation))/;

export function modelAccess(env: Environment, swap: SwapKey): ModelAccess {
  const url = env[`${PROVIDER}BASE_URL`];
  // A GitHub token opens more than the model, so the gateway cannot hold it for the inside.
  if (!url) {
    throw new Error(
      `Copilot's GitHub login would have to be in the sandbox. Give it a model of your own with ${PROVIDER}BASE_URL, ${PROVIDER}API_KEY and COPILOT_MODEL.`,
    );
  }
  if (env[`${PROVIDER}API_KEY_COMMAND`])
    throw new Error(`${PROVIDER}API_KEY_COMMAND cannot run for a sandbox. Set ${PROVIDER}API_KEY instead.`);
  const variable = PROVIDER + (env[`${PROVIDER}BEARER_TOKEN`] ? "BEARER_TOKEN" : "API_KEY");
  const inside = swap({
    url,
    key: env[variable],
    headers: parseHeaders(env[`${PROVIDER}HEADERS`], /\n|\\n/),
  });
  const unpacked = unpackedProgram(env);
  return {
    env: {
      ...Object.fromEntries(Object.entries(textsAt(env)).filter(([name]) => MODEL_CHOICE.test(name))),
      [`${PROVIDER}BASE_URL`]: inside.url,
      [variable]: inside.key,
      COPILOT_OFFLINE: "true",
      ...(unpacked && { COPILOT_CLI_DIST_DIR: unpacked }),
    },
    home: { ".copilot/settings.json": JSON.stringify(pick(ownFile(env, "settings.json"), "model")) },
    programs: unpacked ? [unpacked] : [],
  };
}

/** Its first start unpacks 235 MB into the home. A sandbox reads the host's newest copy, where there is one. */
function unpackedProgram(env: Environment): string | undefined {
  const usual = join(env.XDG_CACHE_HOME || join(homeOf(env), ".cache"), "copilot");
  const cwd = env.COPILOT_PKG_CACHE_HOME || env.COPILOT_CACHE_HOME || usual;
  const marks = globSync(`pkg/linux-${process.arch}/[0-9]*/.extraction-complete`, { cwd });
  const newest = marks.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  return newest && dirname(join(cwd, newest));
}

export const transcripts: Transcripts = {
  fileName: TRANSCRIPT,
  find: async (env, sessionId) => [join(folderOf(env), SESSIONS, sessionId, TRANSCRIPT)].filter(existsSync),
  place: (env, { sessionId, text, cwd }) =>
    sessionFiles(sessionId, cwd, parseRecords(text)).map(({ to, text }) => ({
      path: join(folderOf(env), to),
      text,
    })),
};

export async function history(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]> {
  const [found] = await transcripts.find(env, sessionId);
  if (!found) return [];
  const kept = (await readRecords(found)).filter(({ type }) => CONVERSATION.test(String(type)));
  const chained = kept.map((record, index) => ({ ...record, parentId: kept[index - 1]?.id ?? null }));
  return sessionFiles(sessionId, cwd, chained).map(({ to, text }) => ({ to: `.copilot/${to}`, text }));
}

/** The files, below its folder, from which it resumes these records in `cwd`. */
function sessionFiles(id: string, cwd: string, records: readonly Fields[]): { to: string; text: string }[] {
  const moved = records.map((record) =>
    record.type === "session.start" || record.type === "session.resume"
      ? { ...record, data: { ...fieldsAt(record, "data"), context: { cwd } } }
      : record,
  );
  return [
    { to: `${SESSIONS}/${id}/${TRANSCRIPT}`, text: toLines(moved) },
    { to: `${SESSIONS}/${id}/workspace.yaml`, text: `id: ${id}\ncwd: ${JSON.stringify(cwd)}\n` },
  ];
}
