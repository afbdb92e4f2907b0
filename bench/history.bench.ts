import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { openSqliteStore, type SqliteStore } from "@hooman/store-sqlite";
import { onTestFinished, test } from "vitest";
import { Home } from "../apps/cli/test/harness/index.ts";
import { History, privateScope } from "../packages/daemon/dist/history/history.js";
import { perSize, repeat, Table, timed } from "./measure.ts";

/** Each person has this many turns, spread over the whole store. */
const TURNS_EACH = 1000;
const SEARCHES = 20;

/** A store of `turns` finished turns. Everybody uses the same words, some in every message and some rarely. */
async function filled(turns: number): Promise<History> {
  const file = join(new Home().path, "hooman.db");
  await openSqliteStore(file).close();
  const database = new DatabaseSync(file);
  database.exec(`
    BEGIN;
    WITH RECURSIVE turn (id) AS (VALUES (1) UNION ALL SELECT id + 1 FROM turn WHERE id < ${turns})
    INSERT INTO messages (id, server, conversation, user, reply_id, is_command, state, open, received_at)
    SELECT id, 'chat', 'chat:' || (id % ${turns / TURNS_EACH}), id % ${turns / TURNS_EACH}, id, 0, 'finished', 0, id FROM turn;
    INSERT INTO events SELECT id, json_object(
      'origin', json_object('server', 'chat', 'user', user, 'session', user), 'private', json('true'),
      'content', 'When is the invoice for order' || (id / ${turns / TURNS_EACH}) || ' due?'
    ) FROM messages;
    INSERT INTO replies (id, message, server, chat, state, stored_at, reply)
    SELECT id, id, server, user, 'delivered', id, json_object('kind', 'answer', 'text', 'It is due in ' || (id % 31) || ' days.') FROM messages;
    INSERT INTO unindexed (message) SELECT id FROM messages;
    COMMIT`);
  database.close();
  const store: SqliteStore = openSqliteStore(file);
  onTestFinished(() => store.close());
  const history = new History(store);
  const ms = await timed(() => history.catchUp(new AbortController().signal));
  console.error(`Indexed ${turns} turns in ${Math.round(ms / 1000)} s.`);
  return history;
}

test("history_search", async () => {
  const storeOf = perSize(filled);
  const table = new Table<number | undefined>(
    "`history_search` on a store of N turns, against itself on 100,000",
    undefined,
    100_000,
  );
  for (const [words, query] of [
    ["a rare word", "order777"],
    ["a question whose other words are in every turn", "when is the invoice for order777 due"],
  ] as const) {
    await table.measure(
      { feature: `${SEARCHES} searches for ${words}`, size: 100_000 },
      async (fixed, size) => {
        const history = await storeOf(fixed ?? size);
        return timed(() =>
          repeat(SEARCHES, async (index) => {
            const scopes = [privateScope({ server: "chat", user: `${index}` })];
            const { results } = await history.search(query, { scopes, limit: 8 });
            assert.match(results[0]?.message ?? "", /order777 /);
          }),
        );
      },
    );
  }
});
