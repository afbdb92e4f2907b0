import { type FolderWriter, hasCode, type PartKey } from "@hooman/core";
import { digestOf, type Entry, type Found, type Known } from "./entry.ts";
import { pace } from "./pace.ts";
import { isGone } from "./tree.ts";

const PATHS_AT_ONCE = 500;
const BYTES_AT_ONCE = 2 ** 20;
/** A store takes a writer that is silent for long to be frozen, as it would seem while a large file is compared. */
const SILENCE_MS = 1000;

/** By path, what is there now, or undefined for what has gone. */
export type Changes<T> = readonly (readonly [path: string, now: T | undefined])[];

export interface Uploaded {
  readonly known: Changes<Known>;
  readonly unreadable: readonly string[];
}

/** Stores the parts and entries that differ from the store's, which another node may have written. */
export async function upload(writer: FolderWriter, changes: Changes<Found>): Promise<Uploaded> {
  const known: [string, Known | undefined][] = [];
  const unreadable: string[] = [];
  const breathe = pace();
  const parts: (PartKey & { bytes: Buffer })[] = [];
  let waiting = 0;
  let flushedAt = performance.now();

  async function flush(): Promise<void> {
    waiting = 0;
    await writer.putParts(parts.splice(0));
    flushedAt = performance.now();
  }

  async function entryFor(path: string, found: Found, stored: Entry | undefined): Promise<Entry | undefined> {
    if (found.kind === "directory") return { kind: "directory" };
    if (found.kind === "link") return { kind: "link", target: found.target };
    const digests: string[] = [];
    let size = 0;
    try {
      for (const bytes of found.read()) {
        const part = digests.push(digestOf(bytes)) - 1;
        size += bytes.length;
        if (stored?.kind !== "file" || stored.parts[part] !== digests[part]) {
          parts.push({ path, part, bytes });
          waiting += bytes.length;
        }
        await (waiting >= BYTES_AT_ONCE || performance.now() - flushedAt > SILENCE_MS ? flush() : breathe());
      }
    } catch (error) {
      if (hasCode(error, "EACCES")) unreadable.push(path);
      // It has become a socket, if the code is ENXIO.
      else if (!isGone(error) && !hasCode(error, "ENXIO")) throw error;
      return undefined;
    }
    return { kind: "file", mode: found.mode, mtime: found.mtime, size, parts: digests };
  }

  for (let start = 0; start < changes.length; start += PATHS_AT_ONCE) {
    const batch = changes.slice(start, start + PATHS_AT_ONCE);
    const before = (await writer.entries(batch.map(([path]) => path))) as Map<string, Entry>;
    const entries = [];
    for (const [path, found] of batch) {
      const stored = before.get(path);
      const entry = found && (await entryFor(path, found, stored));
      known.push([path, entry && [found?.stamp, digestOf(entry)]]);
      if (JSON.stringify(entry) !== JSON.stringify(stored))
        entries.push({ path, entry, parts: entry?.kind === "file" ? entry.parts.length : 0 });
    }
    if (parts.length > 0) await flush();
    if (entries.length > 0) await writer.putEntries(entries);
  }
  return { known, unreadable };
}
