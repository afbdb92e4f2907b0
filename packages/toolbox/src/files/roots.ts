import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Target } from "./safe-open.ts";

const MAX_LINKS = 40;

export interface FileOptions {
  /** The directories that the tools may touch. A relative path starts from the first. */
  readonly roots: readonly [string, ...string[]];
  /** Paths that stay closed even inside a root, such as Hooman's home. A root that lies inside one is still open. */
  readonly closed?: readonly string[];
  /** Takes the place of `roots`, except as the start of a relative path. */
  readonly confinement?: Confinement;
  /** Makes `file_read` return an image or a PDF whole, as a resource, for a host that fits it to its model. */
  readonly embedsMedia?: boolean;
}

/** The folders of a sandbox. Where one path lies inside another, the inner one decides, as with mounts. */
interface Confinement {
  readonly read: readonly string[];
  readonly write: readonly string[];
  /** Paths that cannot be reached, though a folder around them can. */
  readonly hidden?: readonly string[];
  /** Paths that cannot be changed, though a folder around them can. */
  readonly readOnly?: readonly string[];
}

type Access = "read" | "write";

interface Folders extends Required<Confinement> {
  readonly base: string;
  readonly closed: readonly string[];
}

/** The roots as they really are at the moment of one call. */
export class Roots {
  readonly #folders: Folders;

  static async of({ roots, closed = [], confinement }: FileOptions): Promise<Roots> {
    const real = (paths: readonly string[], untrusted: readonly string[] = []): Promise<string[]> =>
      Promise.all(paths.map((path) => realFolder(resolve(path), untrusted)));
    const untrusted = await real(confinement?.write ?? []);
    // What is kept out is kept out under its own name, and also where that leads.
    const barred = async (paths: readonly string[] = []): Promise<string[]> => [
      ...(await real(paths, untrusted)),
      ...(await real(paths)),
    ];
    return new Roots({
      base: await realFolder(resolve(roots[0]), untrusted),
      read: await real(confinement?.read ?? [], untrusted),
      write: await real(confinement?.write ?? roots, untrusted),
      hidden: await barred(confinement?.hidden),
      readOnly: await barred(confinement?.readOnly),
      closed: await real(closed),
    });
  }

  private constructor(folders: Folders) {
    this.#folders = folders;
  }

  /** Where `path` really leads, whether or not it exists yet. Rejects if that is out of bounds. */
  async locate(path: string, access: Access = "read"): Promise<Target> {
    const { base, read, write } = this.#folders;
    if (/^~(\/|$)/.test(path)) throw new Error(`"~" is not expanded. Give a path inside ${base}.`);
    const target = await realTarget(resolve(base, path));
    const allows = (realPath: string): boolean => this.#allows(realPath, access);
    if (allows(target)) return { path: target, allows };
    if (this.#allows(target, "read")) throw new Error(`${path} is read-only.`);
    const open = [...write, ...read];
    throw new Error(
      open.some((root) => contains(root, target))
        ? `${path} is private, and closed to the file tools.`
        : `${path} leads outside the allowed directories: ${open.join(", ") || "none"}.`,
    );
  }

  /** The shortest name by which the tools know a real path. */
  name(realPath: string): string {
    const { base } = this.#folders;
    const name = contains(base, realPath) ? relative(base, realPath) || "." : realPath;
    // A line break would make one name read as two.
    return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
  }

  #allows(realPath: string, access: Access): boolean {
    const { read, write, closed, hidden, readOnly } = this.#folders;
    const depth = (...lists: (readonly string[])[]): number =>
      Math.max(0, ...lists.flat().map((path) => (contains(path, realPath) ? path.length : 0)));
    // The deepest path decides. In a tie, `hidden` and `readOnly` win over a root, and `closed` and `read` do not.
    if (access === "read") return depth(read, write) > depth(hidden) && depth(read, write) >= depth(closed);
    return depth(write) > depth(hidden, readOnly) && depth(write) >= depth(closed, read);
  }
}

export async function locate(options: FileOptions, path: string, access?: Access): Promise<Target> {
  return (await Roots.of(options)).locate(path, access);
}

function contains(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** A sandbox could replace a root with a link to anywhere, so no link inside an `untrusted` folder is followed. */
async function realFolder(path: string, untrusted: readonly string[]): Promise<string> {
  if (untrusted.length === 0 || path === dirname(path)) return realTarget(path);
  const parent = await realFolder(dirname(path), untrusted);
  const entry = join(parent, basename(path));
  if (untrusted.some((folder) => contains(folder, parent))) return entry;
  const link = await linkAt(entry);
  // `realTarget` rejects a loop, which would never end here.
  return link === undefined
    ? entry
    : realTarget(entry).then(() => realFolder(resolve(parent, link), untrusted));
}

/** Like `realpath`, but also for what does not exist: a write through a dangling link creates its target. */
async function realTarget(path: string, budget = { links: MAX_LINKS }): Promise<string> {
  // The reason for a failure is not passed on, since it would tell what exists outside the roots.
  const existing = await realpath(path).catch(() => undefined);
  if (existing !== undefined) return existing;
  const parent = await realTarget(dirname(path), budget);
  const entry = join(parent, basename(path));
  const link = await linkAt(entry);
  if (link === undefined) return entry;
  if (budget.links-- === 0) throw new Error(`${path} is a loop of symbolic links.`);
  return realTarget(resolve(parent, link), budget);
}

/** `readlink` fails for anything but a link. */
function linkAt(path: string): Promise<string | undefined> {
  return readlink(path).catch(() => undefined);
}
