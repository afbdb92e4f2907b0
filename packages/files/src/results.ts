// Tool results that are too large for an agent's history, in a folder that the agent can read and cannot change.
import { randomBytes } from "node:crypto";
import { constants } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

const MOST_KEPT = 100;
const NAME = /^\w+-[0-9a-f]{8}\.\w+$/;

/** Writes a new file in `folder` and resolves to its path. Only the latest hundred are kept. */
export async function saveResult(folder: string, text: string, extension: string): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const older = (await readdir(folder)).filter((name) => NAME.test(name)).sort();
  for (const name of older.slice(0, 1 - MOST_KEPT)) await rm(join(folder, name), { force: true });
  const path = join(folder, `${Date.now().toString(36)}-${randomBytes(4).toString("hex")}.${extension}`);
  await writeFile(path, text, { flag: "wx", mode: 0o600 });
  return path;
}

/** A result that was saved in `folder`. Only the last part of `path` counts, so it cannot lead anywhere else. */
export async function readResult(folder: string, path: string): Promise<string | undefined> {
  const name = basename(path);
  if (!NAME.test(name)) return undefined;
  const flag = constants.O_RDONLY | constants.O_NOFOLLOW;
  return readFile(join(folder, name), { encoding: "utf8", flag }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw error;
  });
}
