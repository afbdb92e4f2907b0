import { existsSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { FolderKey } from "@hooman/core";
import { readStored } from "../files/download.ts";
import { digestOf, type Found, type Known, partsOf, type Reason } from "../files/entry.ts";
import { stampOf } from "../files/found.ts";
import type { Contents } from "./contents.ts";

/** Where an agent on the host keeps its sessions, among the owner's own. */
export interface Transcripts {
  /** The files that hold a session. */
  find(session: string, cwd?: string): Promise<string[]>;
  /** Replaces them with these texts, by name, so that the session resumes in `cwd`. */
  replace(session: string, cwd: string, files: ReadonlyMap<string, string>): Promise<void>;
  /** Takes the keys out of a text, since an agent on the host can read them. */
  mask(text: string): string;
}

interface TranscriptOptions {
  readonly transcripts: Transcripts;
  readonly session: string;
  cwd(): string;
  readonly maxBytes: number;
}

/** One session's transcript on the host. Nothing else of the owner's home is read. */
export function transcriptContents(
  key: FolderKey,
  { transcripts, session, cwd, maxBytes }: TranscriptOptions,
): Contents {
  let paths: string[] = [];
  return {
    ...key,
    remains: () => paths,
    exists: ({ remains }) => remains.length > 0 && remains.every((path) => existsSync(path)),
    async scan() {
      paths = await transcripts.find(session, cwd());
      const [files, leftOut] = [new Map<string, Found>(), new Map<string, Reason>()];
      const found = paths.map((path) => ({ path, stats: statSync(path) }));
      // Of two under one name, the agent has gone on with the newer.
      for (const { path, stats } of found.sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)) {
        const read = () => partsOf(Buffer.from(transcripts.mask(readFileSync(path, "utf8"))));
        const file = {
          kind: "file",
          mode: 0o600,
          mtime: 0,
          size: stats.size,
          stamp: stampOf(stats),
          read,
        } as const;
        if (stats.size > maxBytes) leftOut.set(basename(path), "size");
        else files.set(basename(path), file);
      }
      return paths.length > 0 ? { files, leftOut } : undefined;
    },
    async restore({ reader, entries }) {
      const texts = new Map<string, string>();
      for (const [name, entry] of entries) texts.set(name, String(await readStored(reader, name, entry)));
      await transcripts.replace(session, cwd(), texts);
      paths = await transcripts.find(session, cwd());
      const known = [...entries].map(([name, entry]): [string, Known] => [
        name,
        [undefined, digestOf(entry)],
      ]);
      return { files: new Map(known) };
    },
  };
}
