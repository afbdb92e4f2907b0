import { basename, dirname } from "node:path";
import type { Reason } from "./files/entry.ts";
import type { Saved } from "./sync.ts";

const MOST_NAMED = 5;

export const UNSAVED =
  "This conversation's last work was not saved before its machine failed. The agent has all that was said, but the latest changes to its files may be missing.";

export function setAsideNotice(folder: string): string {
  return `The commits that were too large to follow this conversation are in \`../${shown(folder)}\`, beside its checkout.`;
}

export function leftOutNotice(leftOut: Saved["leftOut"], maxBytes: number): string {
  const why: Record<Reason, string> = {
    size: `over the limit of ${Math.round(maxBytes / 2 ** 20)} MB`,
    keys: "may hold keys",
    submodule: "a submodule",
    unreadable: "cannot be read",
  };
  const named = leftOut.slice(0, MOST_NAMED).map(([path, reason]) => `\`${shown(path)}\` (${why[reason]})`);
  const more = leftOut.length > MOST_NAMED ? `, and ${leftOut.length - MOST_NAMED} more` : "";
  return `If this conversation moves to another machine, these will not follow: ${named.join(", ")}${more}.`;
}

/** The agent chose the name, and it must stay inside its backticks. A conversation's own directory is left off. */
function shown(path: string): string {
  if (/^[^/]*-[0-9a-f]{24}$/.test(path)) return ".";
  const short = path.replace(/^[^/]*-[0-9a-f]{24}\//, "");
  const fitting =
    short.length > 100 ? `…/${basename(dirname(short)).slice(0, 40)}/${basename(short).slice(0, 60)}` : short;
  return fitting.replace(/[`\p{C}\u2028\u2029]/gu, "?");
}
