import { createWriteStream, existsSync, lstatSync } from "node:fs";
import { copyFile, mkdtemp, readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Config, HomePaths } from "@hooman/config";
import { HoomanError } from "@hooman/core";
import { snapshotFile } from "@hooman/store-sqlite";
import { Archive } from "./archive.ts";
import { replaceSecrets } from "./config-secrets.ts";
import { FORMAT, MANIFEST, type Manifest } from "./manifest.ts";

const DRAFT = ".hooman-backup-";
/** What lasts only while a sandbox or a clone is being worked on. */
const TEMPORARY = /^(sandboxes\/[^/]+\/run|workspaces\/checkouts\/scratch)$/;
const LOGINS = "state/mcp/logins";
/** The rest of state/ belongs to the running daemon, or is taken as a snapshot. */
const STATE_FOLDERS = ["attachments", "channels", "outgoing", "mcp"];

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
  if (store.url !== undefined)
    throw refuse("this home's store is in PostgreSQL. Back that up with pg_dump, and copy the home's files.");
  if (![paths.config, paths.mcp, paths.store].some(existsSync))
    throw refuse(`${paths.home} is no Hooman home.`);
  if (lstatSync(file, { throwIfNoEntry: false })) throw refuse("it exists already. Name a new file.");
  if (!existsSync(dirname(file))) throw refuse("its folder does not exist.");

  const drafts = await mkdtemp(join(dirname(file), DRAFT));
  try {
    const { sources, leftOut } = await gather(paths, drafts, secrets);
    const archive = new Archive(
      (name) => TEMPORARY.test(name) || name.includes(basename(drafts)) || (name === LOGINS && !secrets),
    );
    const manifest: Manifest = { format: FORMAT, home: paths.home, at: Date.now(), leftOut };
    const fill = async (): Promise<void> => {
      archive.stream.entry({ name: MANIFEST, mode: 0o600 }, JSON.stringify(manifest));
      await archive.addEmpty({ name: "state", type: "directory", mode: 0o700 });
      for (const [name, path] of sources) await archive.add(path, name);
      archive.stream.finalize();
    };
    const draft = join(drafts, "backup");
    fill().catch((error: Error) => archive.stream.destroy(error));
    await pipeline(archive.stream, createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
    return {
      file,
      bytes: (await stat(file)).size,
      files: archive.files,
      leftOut,
      unreadable: archive.unreadable,
    };
  } finally {
    await rm(drafts, { recursive: true, force: true });
  }
}

/** What goes in, by its name in the home. The databases come first, so every file that they name is there later. */
async function gather(
  paths: HomePaths,
  drafts: string,
  secrets: boolean,
): Promise<{ sources: Map<string, string>; leftOut: string[] }> {
  const sources = new Map<string, string>();
  const leftOut: string[] = [];
  for (const database of [paths.store, paths.memory, paths.sessions].filter(existsSync)) {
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
  if (!secrets && existsSync(join(paths.home, LOGINS)))
    leftOut.push("The logins to MCP servers. Log in again.");
  if (dirname(paths.config) !== paths.home)
    leftOut.push(`${paths.config}, which is outside the home. Copy it yourself.`);
  return { sources, leftOut };
}
