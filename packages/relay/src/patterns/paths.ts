import { lstat, realpath } from "node:fs/promises";
import { dirname, isAbsolute, join, relative } from "node:path";
import { hasCode } from "@hooman/core";
import picomatch from "picomatch";
import type { Directories } from "../tools/send-file.ts";

export type SessionDirectories = Pick<Directories, "private" | "base" | "cwd">;

/**
 * Whether `pattern` allows the file. A wildcard matches no name that starts with a dot, which keeps `.git` and an
 * agent's own settings out of `**`.
 */
export async function matchesPath(pattern: string, path: string, inSession?: string): Promise<boolean> {
  if (!isAbsolute(pattern)) return inSession !== undefined && fits(pattern.replace(/^\.\//, ""), inSession);
  if (!pattern.includes("*")) return pattern === path;
  const folder = dirname(pattern.slice(0, pattern.indexOf("*") + 1));
  const below = await pathBelow(folder, path);
  return below !== undefined && fits(relative(folder, pattern), below);
}

/** The path from the session's own directory, unless it leads out of that or through a link. */
export async function pathInSession(
  directories: SessionDirectories,
  path: string,
): Promise<string | undefined> {
  const { private: own, cwd, base = cwd ?? own } = directories;
  // A sandbox can replace its working directory with a link, but not the folder around that.
  const anchor = isInside(relative(own, base)) ? own : base;
  const below = await pathBelow(anchor, path);
  const inSession = below && relative(base, join(anchor, below));
  return inSession && isInside(inSession) ? inSession : undefined;
}

/** Only `*` and `**` are wildcards, since folders such as `[id]` and `(shop)` are common. */
function fits(pattern: string, path: string): boolean {
  return picomatch.isMatch(path, pattern.replace(/[?[\]{}()!+@|"\\]/g, "\\$&"));
}

function isInside(relativePath: string): boolean {
  return relativePath.split("/")[0] !== "..";
}

async function pathBelow(folder: string, path: string): Promise<string | undefined> {
  if (!isAbsolute(path) || path.split("/").includes("..")) return undefined;
  // Agents name a file by either spelling of a folder that is itself behind a link.
  const spellings = [folder, await realpath(folder).catch(() => folder)];
  const below = spellings.map((each) => relative(each, path)).find(isInside);
  return below && (await hasNoLink(folder, below)) ? below : undefined;
}

async function hasNoLink(folder: string, below: string): Promise<boolean> {
  let path = folder;
  try {
    for (const name of below.split("/")) {
      path = join(path, name);
      if ((await lstat(path)).isSymbolicLink()) return false;
    }
    return true;
  } catch (error) {
    return hasCode(error, "ENOENT");
  }
}
