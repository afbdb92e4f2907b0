import { expect, test } from "vitest";
import { begin, message, open, ROOMY } from "../../test/nodes.ts";
import { usePostgres } from "../../test/postgres.ts";
import { Connections } from "./connections.ts";
import { MIGRATIONS, migrate } from "./schema.ts";

const postgres = usePostgres();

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
