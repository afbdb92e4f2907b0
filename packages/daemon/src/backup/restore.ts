import { existsSync, lstatSync } from "node:fs";
import { chmod, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Environment, type HomePaths, homePaths } from "@hooman/config";
import { HoomanError, hasCode, messageOf } from "@hooman/core";
import { movePaths, openSqliteStore } from "@hooman/store-sqlite";
import { type Manifest, STORE_VARIABLE } from "./manifest.ts";
import { unpack } from "./unpack.ts";

const HELD = "It was unfinished when the backup was taken, and may have been dealt with since.";

export interface Restore {
  readonly home: string;
  /** When the backup was taken. */
  readonly at: number;
  /** The address of the PostgreSQL database that was filled, if the backup was of one. */
  readonly database?: string;
  /** The messages and replies that wait for an operator. */
  readonly held: number;
  readonly leftOut: readonly string[];
}

/**
 * Fills an empty home from a backup. If that fails, the home is as it was. A backup of PostgreSQL also fills the
 * empty database that `HOOMAN_STORE_URL` in `env` names.
 */
export async function restore(
  { home }: Pick<HomePaths, "home">,
  from: string,
  env: Environment = {},
): Promise<Restore> {
  const file = resolve(from);
  const refuse = (code: string, why: string, cause?: unknown): HoomanError =>
    new HoomanError(code, `Cannot restore ${file}: ${why}`, { cause });
  if (!existsSync(file)) throw refuse("not_found", "there is no such file.");
  if (existsSync(home) && (await readdir(home)).length > 0)
    throw refuse("invalid_input", `${home} is not empty. Move it away, or name another in HOOMAN_HOME.`);

  const created = await mkdir(home, { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(join(home, ".restoring-"));
  try {
    const url = env[STORE_VARIABLE] || undefined;
    const {
      home: former,
      at,
      leftOut,
      database,
    } = await unpack(file, draft, (manifest) => checkStore(manifest, url));
    const paths = homePaths({ HOOMAN_HOME: draft }, draft);
    if (former !== home) await moveCheckouts(paths, former, home);
    const store =
      database && url
        ? await (await import("./postgres.ts")).restoreTables(withOwnFiles(paths), database, url, HELD)
        : await restoreEmbedded(paths.store, former, home);
    await chmod(home, 0o700);
    for (const name of await readdir(draft)) await rename(join(draft, name), join(home, name));
    await rm(draft, { recursive: true });
    return { home, at, ...store, leftOut: leftOut.filter((what) => !what.startsWith("store.url ")) };
  } catch (error) {
    await rm(created ?? draft, { recursive: true, force: true });
    const why = messageOf(error).replaceAll(`${draft}/`, "");
    if (hasCode(error, "backup_too_new", "store_too_new")) throw refuse("backup_too_new", why, error);
    if (hasCode(error, "invalid_input", "store_invalid_url")) throw refuse("invalid_input", why, error);
    if (hasCode(error, "ENOSPC", "EDQUOT", "EACCES", "EISDIR", "EIO", "store_unavailable"))
      throw refuse("unavailable", why, error);
    throw refuse("backup_damaged", `it is damaged, or no Hooman backup (${why}).`, error);
  }
}

async function checkStore({ database }: Manifest, url: string | undefined): Promise<void> {
  if (!database) return;
  if (url) return (await import("./postgres.ts")).checkTarget(url, database);
  throw new HoomanError(
    "invalid_input",
    `its store was in PostgreSQL. Set ${STORE_VARIABLE} to the URL of an empty database.`,
  );
}

/** The files that name the database are about to be edited, and a link would lead that out of the home. */
function withOwnFiles(paths: HomePaths): HomePaths {
  if (
    [paths.config, paths.dotenv].some((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
  )
    throw new Error("its configuration is a link, which it is in no backup");
  return paths;
}

async function restoreEmbedded(file: string, from: string, to: string): Promise<{ held: number }> {
  const held = await holdUnfinished(file);
  if (from !== to) movePaths(file, from, to);
  return { held };
}

/** The daemon went on after the backup, so what was still to do then may be done by now. */
async function holdUnfinished(file: string): Promise<number> {
  const store = openSqliteStore(file);
  try {
    const { waiting, running, pendingReplies } = await store.totals();
    await store.setAsideRemoved([], HELD, Date.now());
    await store.records("restore").write({ at: Date.now() });
    return waiting + running + pendingReplies;
  } finally {
    await store.close();
  }
}

async function moveCheckouts({ workspaces }: HomePaths, from: string, to: string): Promise<void> {
  const records = join(workspaces, "checkouts", "records");
  const names = existsSync(records) ? await readdir(records) : [];
  for (const file of names.filter((name) => name.endsWith(".json")).map((name) => join(records, name))) {
    const checkout = JSON.parse(await readFile(file, "utf8"));
    if (checkout.path.startsWith(`${from}/`))
      await writeFile(file, JSON.stringify({ ...checkout, path: to + checkout.path.slice(from.length) }));
  }
}
