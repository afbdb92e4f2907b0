import { hash } from "node:crypto";
import { serverSlug } from "@hooman/core";
import type { SandboxSettings } from "./sandbox/settings.ts";

/** The folder among the conversations' that holds their checkouts on the host. */
export const CHECKOUTS = "checkouts";

/** A folder for a conversation's key. The start is readable, and a digest keeps it apart from all others. */
export function folderName(key: string): string {
  const name = serverSlug(key.replace(/:[^:]*/, "")).slice(0, 40);
  return `${name}-${hash("sha256", key).slice(0, 24)}`;
}

/**
 * The name of a sandbox's folder. Each project has one, since not everyone who writes in a conversation may see each
 * of them. That of a route which has one to itself differs after a `~`.
 */
export function sandboxName(
  conversation: string,
  { owner = conversation, project, lane }: Pick<SandboxSettings, "owner" | "project" | "lane">,
): string {
  const name = folderName(project ? `${owner}\n${project}` : owner);
  return lane === undefined ? name : `${name}~${hash("sha256", lane).slice(0, 12)}`;
}

/** Others, such as that of `hooman mcp`, are not ours to remove. */
export function isConversationFolder(path: string): boolean {
  return /-[0-9a-f]{24}$/.test(path);
}
