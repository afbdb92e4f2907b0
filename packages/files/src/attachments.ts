// Attachments travel as paths, and whoever names a path may be trying to reach a file that is not theirs.
import { constants, createWriteStream } from "node:fs";
import { mkdir, mkdtemp, open, readlink, realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";

/** A regular file, as it was found. */
export interface FoundFile {
  /** With every link resolved. */
  readonly path: string;
  readonly size: number;
  readonly identity: string;
}

/** The regular file at `path`, if it exists and really lies inside one of `roots`, links resolved. */
export async function findFile(path: string, roots: readonly string[]): Promise<FoundFile | undefined> {
  if (!isAbsolute(path)) return undefined;
  // A path that cannot be resolved, for whatever reason, is not known to be inside.
  const resolve = (each: string): Promise<string | undefined> => realpath(each).catch(() => undefined);
  const [real, ...realRoots] = await Promise.all([path, ...roots].map(resolve));
  if (!real || !realRoots.some((root) => root && contains(root, real))) return undefined;
  const facts = await stat(real).catch(() => undefined);
  return facts?.isFile()
    ? { path: real, size: facts.size, identity: `${facts.dev}:${facts.ino}` }
    : undefined;
}

/**
 * Copies `file` under its own name into a new private folder of `directory`, and resolves to the copy once
 * that would survive a power cut. Rejects if the file was swapped for another since it was found, or
 * has grown past `maxBytes`.
 */
export async function keepCopy(file: FoundFile, directory: string, maxBytes = Infinity): Promise<string> {
  await mkdir(directory, { recursive: true, mode: 0o700 });
  // Without O_NONBLOCK, opening a pipe that took the file's place would wait for ever.
  const source = await open(file.path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  let copy: string | undefined;
  try {
    const { dev, ino, size } = await source.stat();
    if (`${dev}:${ino}` !== file.identity || (await locationOf(source.fd, file.path)) !== file.path) {
      throw new Error(`${file.path} was replaced while it was being read`);
    }
    if (size > maxBytes) throw new Error(`${file.path} has ${size} bytes, and the limit is ${maxBytes}`);
    copy = join(await mkdtemp(join(directory, "file-")), basename(file.path));
    const target = createWriteStream(copy, { flags: "wx", mode: 0o600, flush: true });
    await pipeline(source.createReadStream({ autoClose: false, end: maxBytes }), target);
    await Promise.all([dirname(copy), directory].map(syncDirectory));
    return copy;
  } catch (error) {
    if (copy) await discardCopy(copy);
    throw error;
  } finally {
    await source.close();
  }
}

/** Removes what {@link keepCopy} made. Never rejects: a copy that stays behind harms nothing. */
export async function discardCopy(copy: string): Promise<void> {
  await rm(dirname(copy), { recursive: true, force: true }).catch(() => {});
}

/**
 * Where an open file really is. A folder on its path can be swapped for a link and back between any two looks
 * at the path, so Linux is asked about the descriptor itself. Other systems have no way to ask from Node.
 */
function locationOf(descriptor: number, path: string): Promise<string> {
  return process.platform === "linux" ? readlink(`/proc/self/fd/${descriptor}`) : realpath(path);
}

function contains(root: string, path: string): boolean {
  const route = relative(root, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

async function syncDirectory(path: string): Promise<void> {
  // Windows cannot open a directory, and journals its entries itself.
  if (process.platform === "win32") return;
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}
