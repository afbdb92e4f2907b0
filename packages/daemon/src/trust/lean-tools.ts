import { hash } from "node:crypto";
import { join } from "node:path";
import { type Equipment, PRESETS } from "@hooman/acp-supervisor";
import type { AgentConfig } from "@hooman/config";
import type { SessionRequest } from "@hooman/core";
import { readResult, saveResult } from "@hooman/files";
import type { EntryOptions } from "@hooman/tool-proxy";
import { pruneFolder, type Workspace } from "@hooman/workspace";
import type { SessionTerms } from "./trust.ts";

/**
 * The folder for a session's large results. All others in the workspace are removed, and so are its own unless the
 * session is resumed. A result is therefore never within reach of someone who lacks the history that it belongs to.
 */
export async function prepareResults(
  { results }: Workspace,
  { resume, epoch }: SessionRequest,
  { lane, sender }: SessionTerms,
): Promise<string> {
  const folder = join(results, hash("sha256", JSON.stringify([epoch, lane, sender])).slice(0, 12));
  await pruneFolder(results, Infinity, new Set(resume === undefined ? [] : [folder]));
  return folder;
}

/** An agent with no preset may be a program that counts on whole lists and results, so its entry has to ask. */
export function leanToolsFor(
  { preset, leanTools = preset !== undefined && preset !== "echo" }: AgentConfig,
  { off }: Pick<Equipment, "off">,
  folder: string,
): Pick<EntryOptions, "search" | "results"> {
  if (!leanTools) return {};
  const searches = preset && PRESETS[preset].searchesTools;
  const hasOtherTools = off !== "all" && !off?.includes("other");
  return {
    search: !(searches === "always" || (searches === "by its own tool" && hasOtherTools)),
    results: {
      save: (text, extension) => saveResult(folder, text, extension),
      read: (path) => readResult(folder, path),
    },
  };
}
