import { existsSync } from "node:fs";
import type { Config } from "@hooman/config";
import { type StoreApi, storeApiOn } from "../api/table.ts";
import { openStorage } from "./open.ts";

/** Runs `work` on a home's store while no daemon runs. A running daemon would not hear of its changes. */
export async function withStore<T>(config: Config, work: (api: StoreApi) => Promise<T>): Promise<T> {
  // Looking at a home in which no daemon has run leaves nothing behind.
  const paths = existsSync(config.paths.store) ? config.paths : { ...config.paths, store: ":memory:" };
  const { store, close } = await openStorage({ ...config, paths });
  return work(storeApiOn({ store, config: () => config })).finally(close);
}
