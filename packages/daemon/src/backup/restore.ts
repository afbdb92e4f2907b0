import { existsSync } from "node:fs";
import { chmod, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type HomePaths, homePaths } from "@hooman/config";
import { HoomanError, hasCode, messageOf } from "@hooman/core";
import { movePaths, openSqliteStore } from "@hooman/store-sqlite";
import { unpack } from "./unpack.ts";

const HELD = "It was unfinished when the backup was taken, and may have been dealt with since.";

export interface Restore {
  readonly home: string;
  /** When the backup was taken. */
  readonly at: number;
  /** The messages and replies that wait for an operator. */
  readonly held: number;
  readonly leftOut: readonly string[];
}

/** Fills an empty home from a backup. If that fails, the home is as it was. */
export async function restore({ home }: Pick<HomePaths, "home">, from: string): Promise<Restore> {
  const file = resolve(from);
  const refuse = (code: string, why: string, cause?: unknown): HoomanError =>
    new HoomanError(code, `Cannot restore ${file}: ${why}`, { cause });
  if (!existsSync(file)) throw refuse("not_found", "there is no such file.");
  if (existsSync(home) && (await readdir(home)).length > 0)
    throw refuse("invalid_input", `${home} is not empty. Move it away, or name another in HOOMAN_HOME.`);

  const created = await mkdir(home, { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(join(home, ".restoring-"));
  try {
    const { home: former, at, leftOut } = await unpack(file, draft);
    const paths = homePaths({ HOOMAN_HOME: draft }, draft);
    const held = await holdUnfinished(paths.store);
    if (former !== home) await relocate(paths, former, home);
    await chmod(home, 0o700);
    for (const name of await readdir(draft)) await rename(join(draft, name), join(home, name));
    await rm(draft, { recursive: true });
    return { home, at, held, leftOut };
  } catch (error) {
    await rm(created ?? draft, { recursive: true, force: true });
    const why = messageOf(error).replaceAll(`${draft}/`, "");
    if (hasCode(error, "backup_too_new", "store_too_new")) throw refuse("backup_too_new", why, error);
    if (hasCode(error, "ENOSPC", "EDQUOT", "EACCES", "EISDIR", "EIO"))
      throw refuse("unavailable", why, error);
    throw refuse("backup_damaged", `it is damaged, or no Hooman backup (${why}).`, error);
  }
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

async function relocate({ store, workspaces }: HomePaths, from: string, to: string): Promise<void> {
  movePaths(store, from, to);
  const records = join(workspaces, "checkouts", "records");
  const names = existsSync(records) ? await readdir(records) : [];
  for (const file of names.filter((name) => name.endsWith(".json")).map((name) => join(records, name))) {
    const checkout = JSON.parse(await readFile(file, "utf8"));
    if (checkout.path.startsWith(`${from}/`))
      await writeFile(file, JSON.stringify({ ...checkout, path: to + checkout.path.slice(from.length) }));
  }
}
