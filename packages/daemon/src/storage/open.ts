import type { Config } from "@hooman/config";
import { openSqliteStore } from "@hooman/store-sqlite";
import { SqliteMemory } from "@hooman/toolbox/memory";
import type { Storage } from "./storage.ts";

/** The home's SQLite files, or the PostgreSQL database that `store.url` names. */
export async function openStorage(config: Pick<Config, "paths" | "store">): Promise<Storage> {
  const { url } = config.store;
  if (url !== undefined) return (await import("./cluster.ts")).openSharedStorage(url, config);
  const store = openSqliteStore(config.paths.store);
  const memory = new SqliteMemory(config.paths.memory);
  return {
    store,
    memory,
    async close() {
      memory.close();
      await store.close();
    },
  };
}
