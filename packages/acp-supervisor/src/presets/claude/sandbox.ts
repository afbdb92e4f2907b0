import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SandboxFile } from "@hooman/core";
import { type Fields, homeOf, parseHeaders, pick, readSettings, textAt, textsAt } from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey, Transcripts } from "../preset.ts";
import { findFiles, projectFolder, readRecords, toLines } from "../transcripts.ts";

/** In the order in which Claude Code prefers them. */
const KEYS = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"];
const CLOUD = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)$/;
const CONVERSATION = ["user", "assistant", "system", "summary", "cost-state"];
const MODEL_CHOICE = /^(ANTHROPIC|CLAUDE_CODE)_(\w+_)?MODEL$/;

function folderOf(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR ?? join(homeOf(env), ".claude");
}

export function modelAccess(given: Environment, swap: SwapKey): ModelAccess {
  const settings = readSettings(join(folderOf(given), "settings.json"));
  const fromSettings = textsAt(settings, "env");
  const env = { ...given, ...fromSettings };
  const cloud = Object.keys(env).find(
    (name) => CLOUD.test(name) && /^(1|true|yes|on)$/i.test(env[name] ?? ""),
  );
  if (cloud) {
    throw new Error(
      `With ${cloud}, Claude Code would need your cloud's credentials in the sandbox. Give it ANTHROPIC_API_KEY instead, with ANTHROPIC_BASE_URL if you have a gateway.`,
    );
  }
  const variable = KEYS.find((name) => env[name]);
  // A login to the Console leaves an API key there.
  const stored = (): string | undefined =>
    textAt(readSettings(join(given.CLAUDE_CONFIG_DIR ?? homeOf(given), ".claude.json")), "primaryApiKey");
  const key = variable ? env[variable] : stored();
  if (!key) {
    throw new Error(
      "Claude Code's login would have to be in the sandbox. Run `claude setup-token` and set CLAUDE_CODE_OAUTH_TOKEN to the result, or set ANTHROPIC_API_KEY.",
    );
  }
  const headers = parseHeaders(env.ANTHROPIC_CUSTOM_HEADERS, /\n/);
  const inside = swap({ url: env.ANTHROPIC_BASE_URL || "https://api.anthropic.com", key, headers });
  return {
    env: {
      ...Object.fromEntries(Object.entries(fromSettings).filter(([name]) => MODEL_CHOICE.test(name))),
      [variable ?? "ANTHROPIC_API_KEY"]: inside.key,
      ANTHROPIC_BASE_URL: inside.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    },
    home: {
      // Before it fetches a page, it would ask Anthropic about the domain, which is one more host to approve.
      ".claude/settings.json": JSON.stringify({
        ...pick(settings, "model", "effortLevel"),
        skipWebFetchPreflight: true,
      }),
    },
    programs: env.CLAUDE_CODE_EXECUTABLE ? [env.CLAUDE_CODE_EXECUTABLE] : [],
  };
}

export const transcripts: Transcripts = {
  async find(env, sessionId, cwd) {
    const usual = cwd && join(folderOf(env), "projects", projectFolder(cwd), `${sessionId}.jsonl`);
    return usual && existsSync(usual)
      ? [usual]
      : findFiles(join(folderOf(env), "projects"), `/${sessionId}.jsonl`);
  },
  place: (env, { name, text, cwd }) => [{ path: join(folderOf(env), projectOf(cwd), name), text }],
};

export async function history(env: Environment, sessionId: string, cwd: string): Promise<SandboxFile[]> {
  const [found] = await transcripts.find(env, sessionId);
  if (!found) return [];
  const text = toLines(conversationIn(await readRecords(found)));
  return [{ text, to: `.claude/${projectOf(cwd)}/${sessionId}.jsonl` }];
}

/** Claude Code shortens a longer name with a hash, and then takes any folder that starts the same. */
function projectOf(cwd: string): string {
  return `projects/${projectFolder(cwd).replace(/^(.{200}).+/, "$1-0")}`;
}

/** The other records hold the owner's instructions and the memory that it keeps of other people. */
function conversationIn(records: readonly Fields[]): Fields[] {
  const parentOfDropped = new Map<unknown, unknown>();
  const kept = (uuid: unknown): unknown => (parentOfDropped.has(uuid) ? parentOfDropped.get(uuid) : uuid);
  return records.flatMap((record) => {
    const parentUuid = kept(record.parentUuid);
    const steered = textAt(record, "attachment", "type") === "queued_command";
    if (steered || CONVERSATION.includes(String(record.type)))
      return [{ ...record, parentUuid, logicalParentUuid: kept(record.logicalParentUuid) }];
    if (record.uuid) parentOfDropped.set(record.uuid, parentUuid);
    return [];
  });
}
