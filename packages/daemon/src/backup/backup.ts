import { createWriteStream, existsSync, lstatSync } from "node:fs";
import { copyFile, mkdtemp, readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Snapshot } from "@hooman/cluster/backup";
import type { Config, HomePaths } from "@hooman/config";
import { HoomanError } from "@hooman/core";
import { snapshotFile } from "@hooman/store-sqlite";
import { Archive } from "./archive.ts";
import { replaceSecrets } from "./config-secrets.ts";
import { FORMAT, MANIFEST, type Manifest } from "./manifest.ts";

const DRAFT = ".hooman-backup-";
const ARCHIVE = "backup";
/** What lasts only while a sandbox or a clone is being worked on, or holds only for the files as they are now. */
const TEMPORARY = /^(sandboxes\/[^/]+\/run|workspaces\/(checkouts\/scratch|copies))$/;
const LOGINS = "state/mcp/logins";
/** The rest of state/ belongs to the running daemon, or is taken as a snapshot. */
const STATE_FOLDERS = ["attachments", "channels", "outgoing", "mcp", "erasures"];

export interface Backup {
  readonly file: string;
  readonly bytes: number;
  readonly files: number;
  /** The secrets that it lacks, in sentences. */
  readonly leftOut: readonly string[];
  readonly unreadable: readonly string[];
}

/** Writes a home to a new file that only the user can read. A daemon may be running. */
export async function backUp(
  { paths, store }: Pick<Config, "paths" | "store">,
  to: string,
  { secrets = false }: { readonly secrets?: boolean | undefined } = {},
): Promise<Backup> {
  const file = resolve(to);
  const refuse = (why: string): HoomanError =>
    new HoomanError("invalid_input", `No backup was written to ${file}: ${why}`);
  if (![paths.config, paths.mcp, paths.store].some(existsSync))
    throw refuse(`${paths.home} is no Hooman home.`);
  if (lstatSync(file, { throwIfNoEntry: false })) throw refuse("it exists already. Name a new file.");
  if (!existsSync(dirname(file))) throw refuse("its folder does not exist.");

  const drafts = await mkdtemp(join(dirname(file), DRAFT));
  try {
    const write = (snapshot?: Snapshot): Promise<Omit<Backup, "file" | "bytes">> =>
      writeArchive(paths, drafts, secrets, snapshot);
    const { url } = store;
    const written = await (url === undefined
      ? write()
      : (await import("./postgres.ts")).readSnapshot({ url, secrets }, write));
    await rename(join(drafts, ARCHIVE), file);
    return { file, bytes: (await stat(file)).size, ...written };
  } finally {
    await rm(drafts, { recursive: true, force: true });
  }
}

async function writeArchive(
  paths: HomePaths,
  drafts: string,
  secrets: boolean,
  snapshot: Snapshot | undefined,
): Promise<Omit<Backup, "file" | "bytes">> {
  const { sources, leftOut } = await gather(paths, drafts, secrets, snapshot);
  const archive = new Archive(
    (name) => TEMPORARY.test(name) || name.includes(basename(drafts)) || (name === LOGINS && !secrets),
  );
  const manifest: Manifest = {
    format: FORMAT,
    home: paths.home,
    at: Date.now(),
    leftOut,
    database: snapshot?.layout,
  };
  const fill = async (): Promise<void> => {
    await archive.addEntry({ name: MANIFEST, mode: 0o600 }, Buffer.from(JSON.stringify(manifest)));
    await archive.addEntry({ name: "state", type: "directory", mode: 0o700 });
    if (snapshot) await (await import("./postgres.ts")).addTables(archive, snapshot);
    for (const [name, path] of sources) await archive.add(path, name);
    archive.stream.finalize();
  };
  fill().catch((error: Error) => archive.stream.destroy(error));
  const output = createWriteStream(join(drafts, ARCHIVE), { mode: 0o600, flush: true });
  await pipeline(archive.stream, createGzip(), output);
  return { files: archive.files, leftOut, unreadable: archive.unreadable };
}

/** What goes in, by its name in the home. The databases come first, so every file that they name is there later. */
async function gather(
  paths: HomePaths,
  drafts: string,
  secrets: boolean,
  snapshot: Snapshot | undefined,
): Promise<{ sources: Map<string, string>; leftOut: string[] }> {
  const sources = new Map<string, string>();
  const leftOut: string[] = [];
  // A store from before a move to PostgreSQL is out of date, and may hold what has been erased since.
  for (const database of [...(snapshot ? [] : [paths.store]), paths.memory, paths.sessions].filter(
    existsSync,
  )) {
    const draft = join(drafts, basename(database));
    snapshotFile(database, draft);
    sources.set(`state/${basename(database)}`, draft);
  }
  for (const name of await readdir(paths.home)) {
    const path = join(paths.home, name);
    if (path === paths.state || name.startsWith(DRAFT)) continue;
    const isOurs = Object.values(paths).includes(path) && existsSync(path);
    const mayHoldSecrets = name.startsWith(".") || !(isOurs || /^skills$|\.md$|\.schema\.json$/.test(name));
    if (!secrets && mayHoldSecrets) leftOut.push(`${name}, which may hold secrets.`);
    else if (!secrets && isOurs && name.endsWith(".json")) {
      await copyFile(path, join(drafts, name));
      leftOut.push(...replaceSecrets(join(drafts, name)));
      sources.set(name, join(drafts, name));
    }
    // Only the owner can have made one of the home's own parts a link.
    else sources.set(name, isOurs ? await realpath(path) : path);
  }
  for (const name of STATE_FOLDERS.filter((each) => existsSync(join(paths.state, each))))
    sources.set(`state/${name}`, await realpath(join(paths.state, name)));
  if (snapshot?.leftOut.length || (!secrets && existsSync(join(paths.home, LOGINS))))
    leftOut.push("The logins to MCP servers. Log in again.");
  if (dirname(paths.config) !== paths.home)
    leftOut.push(`${paths.config}, which is outside the home. Copy it yourself.`);
  return { sources, leftOut };
}
