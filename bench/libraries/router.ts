import { join } from "node:path";
import { Router } from "@hooman/router";
import { openSqliteStore } from "@hooman/store-sqlite";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";
import { eventIn, instantAgent, runTurns } from "../in-process.ts";
import { times } from "../measure.ts";
import type { Pair } from "./pair.ts";
import { plainTable } from "./plain-table.ts";

export function router(home: Home): Pair {
  const store = openSqliteStore(join(home.path, "hooman.db"));
  const router = new Router({ store, runtime: instantAgent });
  const insert = plainTable(home);
  router.start();
  onTestFinished(() => router.close().then(store.close));
  return {
    feature: "`router` on `store-sqlite`: N turns with their replies, against one synced insert each",
    size: 500,
    ours: (size) => runTurns(router, store, size, 10),
    baseline: (size) => times(size, () => insert([eventIn("one")])),
  };
}
