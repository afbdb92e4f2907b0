import { hash } from "node:crypto";
import { serverSlug } from "@hooman/core";

/** A folder for a conversation's key. The start is readable, and a digest keeps it apart from all others. */
export function folderName(key: string): string {
  const name = serverSlug(key.replace(/:[^:]*/, "")).slice(0, 40);
  return `${name}-${hash("sha256", key).slice(0, 24)}`;
}

/** What follows a conversation's name in that of a sandbox which one of its routes has to itself. */
export function laneSuffix(lane: string | undefined): string {
  return lane === undefined ? "" : `~${hash("sha256", lane).slice(0, 12)}`;
}

/** Others, such as that of `hooman mcp`, are not ours to remove. */
export function isConversationFolder(path: string): boolean {
  return /-[0-9a-f]{24}$/.test(path);
}
