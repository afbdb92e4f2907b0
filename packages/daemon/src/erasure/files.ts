import { existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { subfolders } from "@hooman/workspace";
import type { Libraries } from "../wiring/libraries.ts";
import { outgoingOf } from "../wiring/settings.ts";
import { ownersOf, type Remains } from "./remains.ts";

/** A channel needs a download only until the host has copied it. */
const IN_TRANSIT_MS = 10 * 60_000;

/** None of the conversations may have a session. `logFile` is where the host writes the log, if it does. */
export async function eraseHome(
  libraries: Libraries,
  remains: Remains,
  logFile: string | undefined,
): Promise<void> {
  await eraseFiles(libraries, remains);
  await libraries.moving?.moves.removeErased();
  for (const file of new Set([libraries.config().paths.log, logFile ?? []].flat()))
    for (const each of [file, `${file}.old`]) eraseFromLog(each, remains);
}

async function eraseFiles({ store, workspaces, config }: Libraries, remains: Remains): Promise<void> {
  const { files } = remains;
  const { paths } = config();
  const theirs = new Set(files.map((file) => dirname(file)));
  const keep = new Set(
    [...(await store.filesInUse())].map((file) => dirname(file)).filter((folder) => !theirs.has(folder)),
  );
  await eraseDownloads(paths.attachments, files);
  for (const folder of theirs)
    if (dirname(folder) === outgoingOf(paths)) await rm(folder, { recursive: true, force: true });
  await workspaces.erase(new Set(ownersOf(remains)), keep, Object.keys(config().projects));
}

/** A download does not say whose it is. Only those stay that may be another's and still on their way. */
async function eraseDownloads(root: string, copies: readonly string[]): Promise<void> {
  const sizeOf = (file: string): number | undefined => lstatSync(file, { throwIfNoEntry: false })?.size;
  const sizes = new Set(copies.flatMap((file) => sizeOf(file) ?? []));
  const { signal } = new AbortController();
  for await (const server of subfolders(root, signal)) {
    for await (const download of subfolders(server, signal)) {
      const isOld = lstatSync(download).mtimeMs < Date.now() - IN_TRANSIT_MS;
      if (isOld || readdirSync(download).some((name) => sizes.has(sizeOf(join(download, name)) ?? -1)))
        await rm(download, { recursive: true, force: true });
    }
  }
}

/** Drops the lines about their conversations, and any that quote them. It is synchronous, so no new line is lost. */
function eraseFromLog(file: string, { conversations, words }: Remains): void {
  if (!existsSync(file) || !lstatSync(file).isFile()) return;
  const isTheirs = (line: string): boolean => {
    if (!words) return true;
    try {
      const entry = JSON.parse(line);
      return conversations.has(entry.conversation) || words.areIn(entry);
    } catch {
      // A full disk can cut a line short.
      return words.areIn(line);
    }
  };
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.filter((line) => !isTheirs(line)).join("\n"));
}
