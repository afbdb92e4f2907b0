import { existsSync } from "node:fs";
import { hostname } from "node:os";
import type { Cluster, Imported } from "@hooman/cluster";
import type { Config, HomePaths } from "@hooman/config";
import { claimHome } from "@hooman/control";
import { hasCode } from "@hooman/core";
import { personalLoginFiles } from "@hooman/mcp-pool";
import { dumpStore } from "@hooman/store-sqlite";
import { SqliteMemory } from "@hooman/toolbox/memory";

/** Copies a home's SQLite store into the empty database that `store.url` names, and moves people's logins there. */
export async function migrateToPostgres({
  paths,
  store,
}: Config): Promise<{ from: string; to: string; copied: Imported }> {
  if (store.url === undefined) {
    throw new Error(
      `There is no database to copy to. Add "store": { "url": "postgres://..." } to ${paths.config}.`,
    );
  }
  if (!existsSync(paths.store)) throw new Error(`There is nothing to copy: ${paths.store} does not exist.`);

  const release = claim(paths);
  const memory = new SqliteMemory(paths.memory);
  let cluster: Cluster | undefined;
  try {
    cluster = await (await import("@hooman/cluster")).Cluster.open({ url: store.url, home: paths.home });
    const source = `${hostname()}:${paths.store}`;
    const logins = personalLoginFiles(paths.servers);
    const copied = await cluster.import({
      source,
      rows: dumpStore(paths.store),
      memories: memory.everything(),
      logins: logins.everything(),
    });
    // A second copy of a refresh token could be spent twice, and would outlast a logout.
    for (const folder of logins.folders()) await logins.clear(folder);
    return { from: paths.store, to: cluster.address, copied };
  } finally {
    await cluster?.close();
    memory.close();
    release();
  }
}

function claim(paths: HomePaths): () => void {
  try {
    return claimHome(paths.lock);
  } catch (cause) {
    if (!hasCode(cause, "already_running")) throw cause;
    throw new Error(
      "A daemon is running in this home. Stop it first, so that nothing is left out of the copy.",
      { cause },
    );
  }
}
