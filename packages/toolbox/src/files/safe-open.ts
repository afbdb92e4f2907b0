import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { hasCode } from "@hooman/core";

/*
 * Another process can swap any part of a path for a symbolic link after it has been checked. So a directory is
 * opened first, the kernel is asked where the descriptor really is, and all further access goes through that
 * descriptor. Only Linux can tell, and only Linux has sandboxes. Elsewhere the path is trusted.
 */
const DESCRIPTORS = "/proc/self/fd";

/** A path without symbolic links, and the test for where it may turn out to be. */
export interface Target {
  readonly path: string;
  allows(realPath: string): boolean;
}

/** Calls `use` with an open regular file. With `O_CREAT` in `flags`, missing directories are created too. */
export function withFile<T>({ path, allows }: Target, flags: number, use: (file: number) => T): T {
  const open = (entry: string): number => {
    try {
      // Without O_NONBLOCK, opening a named pipe waits for its other end.
      return openSync(entry, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    } catch (error) {
      if (hasCode(error, "ENXIO")) throw new Error(`${path} is not a regular file.`);
      throw hasCode(error, "ELOOP") ? moved(path) : error;
    }
  };
  if (flags & constants.O_CREAT) makeDirectory({ path: dirname(path), allows });
  const file = withEntry({ path, allows }, open);
  try {
    const stats = fstatSync(file);
    if (stats.isDirectory()) throw new Error(`${path} is a directory. Use file_list.`);
    if (!stats.isFile()) throw new Error(`${path} is not a regular file.`);
    return use(file);
  } finally {
    closeSync(file);
  }
}

export function readDirectory({ path, allows }: Target): Dirent[] {
  return withDirectory(path, (handle, realPath) => {
    if (!allows(realPath)) throw moved(path);
    return readdirSync(handle, { withFileTypes: true });
  });
}

function makeDirectory({ path, allows }: Target): void {
  if (existsSync(path)) return;
  makeDirectory({ path: dirname(path), allows });
  withEntry({ path, allows }, (entry) => mkdirSync(entry));
}

/** Calls `use` with a name for the target that only its last part can redirect. */
function withEntry<T>({ path, allows }: Target, use: (entry: string) => T): T {
  return withDirectory(dirname(path), (handle, realPath) => {
    if (!allows(join(realPath, basename(path)))) throw moved(path);
    return use(join(handle, basename(path)));
  });
}

function withDirectory<T>(path: string, use: (handle: string, realPath: string) => T): T {
  if (process.platform !== "linux") return use(path, path);
  const directory = openSync(path, constants.O_RDONLY | constants.O_DIRECTORY);
  const handle = `${DESCRIPTORS}/${directory}`;
  try {
    return use(handle, readlinkSync(handle));
  } catch (error) {
    // The model can make sense of the path, and not of the descriptor.
    if (error instanceof Error) error.message = error.message.replace(handle, () => path);
    throw error;
  } finally {
    closeSync(directory);
  }
}

function moved(path: string): Error {
  return new Error(`${path} changed while it was being opened.`);
}
