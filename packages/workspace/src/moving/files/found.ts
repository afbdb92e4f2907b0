import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  type Stats,
} from "node:fs";
import { type Found, PART_BYTES, partsOf } from "./entry.ts";
import type { Tree } from "./tree.ts";

/** A file that changed this recently could change again and keep its time. */
const CLOCK_TICK_MS = 20;
/** Opening a pipe would otherwise wait for its other end. */
const READ = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const GIT_SETTINGS = /(^|\/)\.git\/(modules\/.+\/)?config$/;
const LOGIN_IN_GIT = /(?<=https?:\/\/)[^/\s@]{1,2000}@|^[ \t]*extraheader\b.*/gim;

/** What is at `address`, which is that of `path`. It is undefined for a special file. */
export function foundAt(tree: Tree, path: string, address: string): Found | undefined {
  const stats = lstatSync(address);
  if (stats.isDirectory()) return { kind: "directory", stamp: "directory" };
  if (stats.isSymbolicLink()) {
    const target = readlinkSync(address);
    return { kind: "link", target, stamp: `to ${target}` };
  }
  if (!stats.isFile()) return undefined;
  // This throws, so that it is left out now and not tried at every save.
  if ((stats.mode & 0o400) === 0) accessSync(address, constants.R_OK);
  const { size } = stats;
  const read = (): Iterable<Buffer> => readParts(tree, path, size);
  return {
    kind: "file",
    mode: stats.mode & 0o777,
    mtime: Math.round(stats.mtimeMs),
    size,
    stamp: stampOf(stats),
    read: GIT_SETTINGS.test(path) ? () => withoutLogins(read()) : read,
  };
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string | undefined {
  return Math.abs(Date.now() - mtimeMs) < CLOCK_TICK_MS ? undefined : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function* readParts(tree: Tree, path: string, size: number): Iterable<Buffer> {
  const descriptor = tree.at(path, (address) => openSync(address, READ));
  try {
    if (!fstatSync(descriptor).isFile()) return;
    for (let start = 0; start < size; start += PART_BYTES) {
      const part = Buffer.allocUnsafe(Math.min(PART_BYTES, size - start));
      const length = readSync(descriptor, part, 0, part.length, start);
      if (length > 0) yield part.subarray(0, length);
      if (length < part.length) return;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** A clone that an agent made itself needs its settings, in which a remote's address may hold a token. */
function withoutLogins(parts: Iterable<Buffer>): Iterable<Buffer> {
  const text = Buffer.concat([...parts]).toString("latin1");
  return partsOf(Buffer.from(text.replace(LOGIN_IN_GIT, ""), "latin1"));
}
