import { join } from "node:path";
import { openSqliteStore } from "@hooman/store-sqlite";
import { expect, onTestFinished, test } from "vitest";
import { message, open, ROOMY } from "../../test/nodes.ts";
import { usePostgres } from "../../test/postgres.ts";

const postgres = usePostgres();
const [OLD, RECENT, AHEAD] = [1000, 5000, 9000];
const CUT_OFFS = { now: 6000, turns: 2000, eventIds: 2000, grants: 0, spending: 0 };
/** More than pruning looks at in one step. */
const many = (at) => Array(520).fill(at);

/** Stores an ended message and a decision at each of these times, prunes, and gives the times that are left. */
async function survivors(store, times) {
  await Promise.all(times.map((at) => store.add({ ...message("c", "hi"), receivedAt: at }, ROOMY)));
  await Promise.all(times.map((at, index) => store.dropMessage(index + 1, at)));
  await store.recordDecisions(times.map((at) => ({ at, message: 1 })));
  await store.prune(CUT_OFFS, new AbortController().signal);
  const messages = await store.listMessages({ conversation: "c", limit: times.length });
  const decisions = await store.listDecisions({ limit: times.length });
  return [messages.map(({ receivedAt }) => receivedAt).reverse(), decisions.map(({ at }) => at)];
}

test.for([
  ["went back", [...many(OLD), RECENT, OLD, RECENT], [RECENT, OLD, RECENT]],
  ["stayed behind for long", [OLD, RECENT, ...many(OLD)], [RECENT, ...many(OLD)]],
  ["was ahead", [OLD, ...many(AHEAD), OLD, RECENT, OLD], [...many(AHEAD), RECENT, OLD]],
])("after a clock %s, both stores prune in order of arrival", async ([, times, left]) => {
  const node = await open(await postgres.database(), "node");
  const embedded = openSqliteStore(join(node.home, "store.db"));
  onTestFinished(() => embedded.close());
  expect(await survivors(embedded, times), "SQLite").toEqual([left, left]);
  expect(await survivors(node.store, times), "PostgreSQL").toEqual([left, left]);
});
