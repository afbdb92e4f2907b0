import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { folderName } from "./names.ts";
import { pruneFolder, subfolders } from "./prune.ts";
import { type Environment, findBubblewrap, whyNoSandbox } from "./sandbox/bubblewrap.ts";
import { ATTACHMENTS } from "./sandbox/layout.ts";
import { removeRun } from "./sandbox/transfer.ts";

/** Empties the host's directories of these keys, except for the folders of attachments in `keep`. */
export async function eraseDirectories(
  root: string,
  keys: ReadonlySet<string>,
  keep: ReadonlySet<string>,
): Promise<void> {
  for (const directory of await foldersOf(root, keys)) {
    const attachments = join(directory, ATTACHMENTS);
    await pruneFolder(attachments, Infinity, keep);
    if ([...keep].some((path) => path.startsWith(`${attachments}/`)))
      await pruneFolder(directory, Infinity, new Set([attachments]));
    else await rm(directory, { recursive: true, force: true });
  }
}

/** Removes their sandboxes from within another, where a link leads nowhere. Where none can be had, none is running. */
export async function eraseSandboxes(
  root: string,
  keys: ReadonlySet<string>,
  env: Environment,
): Promise<void> {
  const folders = await foldersOf(root, keys);
  const bwrap = folders.length > 0 && whyNoSandbox(env) === undefined && findBubblewrap(env);
  for (const folder of folders)
    await (bwrap ? removeRun(bwrap, folder) : rm(folder, { recursive: true, force: true }));
}

/** A key may have several folders, whose names differ after a `~`. */
async function foldersOf(root: string, keys: ReadonlySet<string>): Promise<string[]> {
  const names = new Set([...keys].map((key) => folderName(key)));
  const folders = await Array.fromAsync(subfolders(root, new AbortController().signal));
  return folders.filter((folder) => names.has(basename(folder).replace(/~.*/, "")));
}
