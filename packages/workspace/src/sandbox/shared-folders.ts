// The owner's folders that a sandbox is given, and what is withheld inside them.
import { existsSync, lstatSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { extname, join, relative } from "node:path";
import type { Mount } from "./bubblewrap.ts";

export interface SharedFolders {
  readonly read: readonly string[];
  readonly write: readonly string[];
  /** Never visible, even below a folder that is. A folder that is shared from below one of them still is. */
  readonly hidden: readonly string[];
  /** Every folder that any sandbox may write to. A link in one is not followed. */
  readonly untrusted: readonly string[];
  /** Where agents work on the host, and the names of the settings that they would obey there. */
  readonly projects: { readonly folders: readonly string[]; readonly settings: readonly string[] };
}

/** What git and common tools run from a folder as soon as someone works in it. */
const RUN_BY_TOOLS = [".git", ".envrc", ".vscode", ".idea"];

export function isWithin(path: string, folder: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(folder, path));
}

/** Where a shared path really is. @throws if it is missing, or leads through a link that a sandbox could have made. */
export function resolveShared(path: string, { untrusted }: SharedFolders): string {
  if (!existsSync(path))
    throw new Error(`${path} does not exist, so a sandbox cannot be given it. Create it.`);
  const real = realpathSync(path);
  if (/^\/((proc|sys)(\/.*)?|dev|run)?$/.test(real))
    throw new Error(`${path} would show a sandbox the host's processes or sockets. Name a folder of files.`);
  for (const folder of untrusted.filter((folder) => folder !== path && isWithin(path, folder))) {
    if (real !== join(realpathSync(folder), relative(folder, path)))
      throw new Error(
        `${path} is a link inside ${folder}, which sandboxes can write to. Name a real folder.`,
      );
  }
  return real;
}

/** The mounts for the shared folders. In a writable one, what would be run on the host stays read-only. */
export function sharedMounts(folders: SharedFolders): Mount[] {
  const write = folders.write.map((path) => resolveShared(path, folders));
  const isWritable = (path: string): boolean => write.some((folder) => isWithin(path, folder));
  const read = folders.read.map((path) => resolveShared(path, folders)).filter((path) => !isWritable(path));
  const projects = folders.projects.folders
    .filter(existsSync)
    .map((path) => resolveShared(path, folders))
    .filter(isWritable);
  // As a mount of its own, a project cannot be renamed and replaced by one with other settings.
  const writable = [...new Set([...write, ...projects])].filter((path) => existsSync(path));
  const guarded = writable.flatMap((folder) => {
    if (!lstatSync(folder).isDirectory()) return [];
    const holdsProject = projects.some((project) => isWithin(project, folder));
    if (holdsProject) for (const name of [".git", ...folders.projects.settings]) reserve(join(folder, name));
    const paths = [...RUN_BY_TOOLS, ...folders.projects.settings].map((name) => join(folder, name));
    return paths.filter((path) => lstatSync(path, { throwIfNoEntry: false })).map(refuseLink);
  });
  return [
    ...[...read, ...guarded].map((path): Mount => ({ path, access: "read" })),
    ...writable.map((path): Mount => ({ path, access: "write" })),
  ];
}

/** Covers each hidden path that one of `mounts` would show. */
export function hidingMounts(mounts: readonly Mount[], hidden: readonly string[]): Mount[] {
  const shown = mounts.filter(({ from }) => from === undefined);
  const covers: Mount[] = [];
  for (const path of hidden.toSorted((a, b) => a.length - b.length)) {
    const above = [...shown, ...covers].filter((mount) => isWithin(path, mount.path));
    const nearest = above.toSorted((a, b) => a.path.length - b.path.length).at(-1);
    if (nearest && nearest.access !== "hide" && existsSync(path)) covers.push({ path, access: "hide" });
  }
  return covers;
}

/** Only what exists can be made read-only, so an empty one takes the place of a setting that is not there yet. */
function reserve(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })) return;
  if (extname(path).startsWith(".json")) writeFileSync(path, "{}\n", { flag: "wx" });
  else if (path.endsWith("/.env")) writeFileSync(path, "", { flag: "wx" });
  else mkdirSync(path);
}

function refuseLink(path: string): string {
  if (!lstatSync(path).isSymbolicLink()) return path;
  throw new Error(
    `${path} is a link, so it cannot be kept read-only in a folder of sandbox.write. Replace it with a copy.`,
  );
}
