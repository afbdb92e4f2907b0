import { expect, test } from "vitest";
import { begin, message, open, ROOMY } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";
import { Connections } from "./connections.ts";
import { MIGRATIONS, migrate } from "./schema.ts";

const postgres = usePostgres();

test("the conversations that waited or were held in the first format keep their order", async () => {
  const url = await postgres.database();
  const first = await Connections.open(url, (sql) => migrate(sql, MIGRATIONS.slice(0, 1)));
  await first.sql.executeSql(`
    INSERT INTO nodes VALUES (DEFAULT, 'killed', 'gone', 10, 0);
    INSERT INTO servers VALUES ('chat', 1);
    INSERT INTO line (conversation, server, holder)
      SELECT 'c' || n, 'chat', CASE n WHEN 2 THEN 1 END FROM generate_series(1, 2500) AS n`);
  await first.close();

  const { store } = await open(url, "node");
  expect(await Promise.all([1, 2, 3].map(() => store.claim("chat")))).toEqual(["c1", "c2", "c3"]);
  expect(await query(url, "SELECT FROM hooman_jobs.job WHERE state = 'created'")).toHaveLength(2497);
});

test("a database of the first format opens with its pause, and takes an edit of its message", async () => {
  const url = await postgres.database();
  const first = await Connections.open(url, (sql) => migrate(sql, MIGRATIONS.slice(0, 1)));
  await first.sql.executeSql(`
    INSERT INTO messages (server, event_id, conversation, "user", reply_id, is_command, state, open, received_at)
      VALUES ('chat', 'm', 'a', 'ana', 'r', false, 'waiting', true, 1);
    INSERT INTO events VALUES (1, '{"content":"kept","origin":{"server":"chat"}}', '{}', 'kept', '{}');
    INSERT INTO line (conversation, server, paused_until) VALUES ('a', 'chat', 7200000)`);
  await first.close();

  const node = await open(url, "node");
  const { store } = node;
  expect((await store.totals()).pauses).toEqual([
    { cause: "loop", count: 1, conversation: "a", until: 7_200_000 },
  ]);
  expect(await store.add(message("a", "edited", { id: "e", replaces: "m" }), ROOMY)).toBe("edited");
  expect(await store.endPauses({ now: 3_600_000, setBack: 0 })).toBe(7_200_000);
  await store.endPauses({ now: 7_200_000 });
  expect((await begin(node)).messages).toMatchObject([{ id: 1, event: { content: "edited" } }]);
});
