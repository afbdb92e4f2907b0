import { existsSync, mkdirSync, utimesSync } from "node:fs";
import type { FolderKey } from "@hooman/core";
import { stayedBehind } from "../copies.ts";
import { download } from "../files/download.ts";
import { digestOf, isUnchanged } from "../files/entry.ts";
import { pace } from "../files/pace.ts";
import { type Scan, type ScanOptions, scan } from "../files/scan.ts";
import { Tree } from "../files/tree.ts";
import type { Contents, Snapshot } from "./contents.ts";

export type DirectoryOptions = ScanOptions & Pick<Snapshot, "expires">;

/** A directory that is saved file by file. */
export function directoryContents(
  key: FolderKey,
  root: string,
  { expires, ...options }: DirectoryOptions,
): Contents {
  const tree = new Tree(root);
  const look = (): Promise<Scan> => scan(tree, options);

  return {
    ...key,
    remains: () => [`${root}/`],
    exists: () => existsSync(root),
    scan: async () => ({ ...(await look()), expires }),
    async restore({ reader, entries, copy, merges }) {
      mkdirSync(root, { recursive: true, mode: 0o700 });
      const { files: here } = await look();
      const [breathe, isOnlyHere] = [pace(), stayedBehind(copy)];
      const gone = [...(merges ? copy.files : here).keys()].filter(
        (path) => !entries.has(path) && !isOnlyHere(path),
      );
      for (const path of gone.sort().reverse()) {
        tree.remove(path);
        await breathe();
      }
      const wanted = [...entries].filter(([path, entry]) => {
        const [known, found] = [copy.files.get(path), here.get(path)];
        return known?.[1] !== digestOf(entry) || !(merges || (found && isUnchanged(found, known)));
      });
      const written = await download(reader, new Map(wanted), tree);
      // A sandbox goes by this time to tell whether there are files to take along.
      utimesSync(root, new Date(), new Date());
      return { files: new Map([...[...copy.files].filter(([path]) => entries.has(path)), ...written]) };
    },
  };
}
