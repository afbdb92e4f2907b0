import { closeSync, fchmodSync, fstatSync, futimesSync, openSync, symlinkSync, writeFileSync } from "node:fs";
import type { FolderReader, PartKey } from "@hooman/core";
import { digestOf, type Entry, type Known, PART_BYTES } from "./entry.ts";
import { stampOf } from "./found.ts";
import { pace } from "./pace.ts";
import type { Tree } from "./tree.ts";

const PARTS_AT_ONCE = 1000;
const BYTES_AT_ONCE = 2 * 2 ** 20;

export type Entries = ReadonlyMap<string, Entry>;

/** Puts stored files in `tree`, in place of whatever is there. `placeOf` gives each one's path, if that is another. */
export async function download(
  reader: FolderReader,
  entries: Entries,
  tree: Tree,
  placeOf: (path: string) => string = (path) => path,
): Promise<Map<string, Known>> {
  const known = new Map<string, Known>();
  const ordered = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  const parts = partsInOrder(reader, ordered);
  const breathe = pace();

  async function write(path: string, entry: Entry): Promise<string | undefined> {
    if (entry.kind === "directory") return tree.inside(path, () => "directory", "write");
    tree.remove(path, true);
    if (entry.kind === "link") {
      tree.at(path, (address) => symlinkSync(entry.target, address), "write");
      return `to ${entry.target}`;
    }
    const descriptor = tree.at(path, (address) => openSync(address, "wx", 0o600), "write");
    try {
      for (const digest of entry.parts) {
        const { value } = await parts.next();
        if (!value || digestOf(value) !== digest) throw new Error(`The saved copy of ${path} is damaged.`);
        writeFileSync(descriptor, value);
      }
      fchmodSync(descriptor, entry.mode & 0o777);
      futimesSync(descriptor, entry.mtime / 1000, entry.mtime / 1000);
      return stampOf(fstatSync(descriptor));
    } finally {
      closeSync(descriptor);
    }
  }

  for (const [path, entry] of ordered) {
    known.set(path, [await write(placeOf(path), entry), digestOf(entry)]);
    await breathe();
  }
  return known;
}

/** One stored file, whole. */
export async function readStored(reader: FolderReader, path: string, entry: Entry): Promise<Buffer> {
  return Buffer.concat(await Array.fromAsync(partsInOrder(reader, [[path, entry]])));
}

async function* partsInOrder(
  reader: FolderReader,
  entries: readonly (readonly [string, Entry])[],
): AsyncGenerator<Buffer, undefined> {
  const keys: PartKey[] = [];
  let bytes = 0;
  for (const [path, entry] of entries) {
    if (entry.kind !== "file") continue;
    for (const part of entry.parts.keys()) {
      keys.push({ path, part });
      bytes += Math.min(entry.size, PART_BYTES);
      if (bytes < BYTES_AT_ONCE && keys.length < PARTS_AT_ONCE) continue;
      bytes = 0;
      yield* await reader.parts(keys.splice(0));
    }
  }
  if (keys.length > 0) yield* await reader.parts(keys);
}
