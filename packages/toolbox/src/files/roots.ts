import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { hasCode } from "@hooman/core";

const MAX_LINKS = 40;

export interface FileOptions {
  /** The directories that the tools may touch. A relative path starts from the first. */
  readonly roots: readonly [string, ...string[]];
  /** Paths that stay closed even inside a root, such as Hooman's home. A root that lies inside one is still open. */
  readonly closed?: readonly string[];
}

/** The roots as they really are at the moment of one call. */
export class Roots {
  readonly #first: string;
  readonly #open: string[];
  readonly #closed: string[];

  static async of({ roots, closed = [] }: FileOptions): Promise<Roots> {
    const real = (paths: readonly string[]): Promise<string[]> =>
      Promise.all(paths.map((path) => realTarget(resolve(path))));
    return new Roots(await real(roots), await real(closed));
  }

  private constructor(open: string[], closed: string[]) {
    this.#first = open[0] as string;
    this.#open = open;
    this.#closed = closed;
  }

  /** Where `path` really leads, whether or not it exists yet. Rejects if that is out of bounds. */
  async locate(path: string): Promise<string> {
    if (/^~(\/|$)/.test(path)) throw new Error(`"~" is not expanded. Give a path inside ${this.#first}.`);
    const target = await realTarget(resolve(this.#first, path));
    if (this.admits(target)) return target;
    throw new Error(
      this.#open.some((root) => contains(root, target))
        ? `${path} is private, and closed to the file tools.`
        : `${path} leads outside the allowed directories: ${this.#open.join(", ")}.`,
    );
  }

  admits(realPath: string): boolean {
    const closed = this.#closed.filter((path) => contains(path, realPath));
    const closes = (root: string): boolean => closed.some((path) => path !== root && contains(root, path));
    return this.#open.some((root) => contains(root, realPath) && !closes(root));
  }

  /** The shortest name by which the tools know a real path. */
  name(realPath: string): string {
    const name = contains(this.#first, realPath) ? relative(this.#first, realPath) || "." : realPath;
    // A line break would make one name read as two.
    return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
  }
}

export async function locate(options: FileOptions, path: string): Promise<string> {
  return (await Roots.of(options)).locate(path);
}

function contains(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** Like `realpath`, but also for what does not exist: a write through a dangling link creates its target. */
async function realTarget(path: string, budget = { links: MAX_LINKS }): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
  }
  const parent = await realTarget(dirname(path), budget);
  const entry = join(parent, basename(path));
  // It fails for anything but a link.
  const link = await readlink(entry).catch(() => undefined);
  if (link === undefined) return entry;
  if (budget.links-- === 0) throw new Error(`${path} is a loop of symbolic links.`);
  return realTarget(resolve(parent, link), budget);
}
