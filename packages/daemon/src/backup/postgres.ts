// A PostgreSQL store in a backup: `state/database/TABLE.PART`, both as numbers, since a tar entry's size comes before its bytes.
import { createReadStream, existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Layout, loadSnapshot, type Snapshot } from "@hooman/cluster/backup";
import { editConfigFile, editDotenv, type HomePaths } from "@hooman/config";
import type { Archive } from "./archive.ts";
import { STORE_VARIABLE } from "./manifest.ts";

export { checkTarget, readSnapshot } from "@hooman/cluster/backup";

const FOLDER = "state/database";
const PART_BYTES = 4 * 1024 * 1024;

export async function addTables(archive: Archive, { layout, rows }: Snapshot): Promise<void> {
  await archive.addEntry({ name: FOLDER, type: "directory", mode: 0o700 });
  for (const [index, table] of layout.tables.entries()) {
    let part = 0;
    for await (const bytes of inParts(rows(table)))
      await archive.addEntry({ name: `${FOLDER}/${index}.${part++}`, mode: 0o600 }, bytes);
  }
}

/** Moves the tables of an unpacked backup into the database at `url`, and points the home at it. */
export async function restoreTables(
  paths: HomePaths,
  layout: Layout,
  url: string,
  holdFor: string,
): Promise<{ database: string; held: number }> {
  editDotenv(paths.dotenv, { [STORE_VARIABLE]: url });
  editConfigFile(paths.config, [[["store", "url"], `\${${STORE_VARIABLE}}`]]);
  const folder = join(paths.home, FOLDER);
  async function* rowsOf(table: number): AsyncGenerator<Buffer> {
    for (let part = 0; existsSync(join(folder, `${table}.${part}`)); part++)
      yield* createReadStream(join(folder, `${table}.${part}`));
  }
  const loaded = await loadSnapshot(url, layout, rowsOf, holdFor);
  await rm(folder, { recursive: true });
  return loaded;
}

async function* inParts(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [part, size] = [[] as Buffer[], 0];
  for await (const chunk of chunks) {
    part.push(chunk);
    size += chunk.length;
    if (size < PART_BYTES) continue;
    yield Buffer.concat(part);
    [part, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(part);
}
