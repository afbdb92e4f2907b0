import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { answered, begin, message, open, ROOMY } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";
import { Connections } from "../database/connections.ts";
import { MIGRATIONS, migrate } from "../database/schema.ts";
import { loadSnapshot, readSnapshot } from "./index.ts";

const postgres = usePostgres();

function dump(url, meanwhile) {
  return readSnapshot({ url, secrets: true }, async ({ layout, rows }) => {
    await meanwhile?.();
    const tables = [];
    for (const table of layout.tables) tables.push(await buffer(rows(table)));
    return { layout, tables };
  });
}

const load = (url, { layout, tables }) => loadSnapshot(url, layout, (index) => [tables[index]]);
const RULES = `SELECT indexdef AS rule FROM pg_indexes WHERE schemaname = 'hooman'
  UNION SELECT conname FROM pg_constraint WHERE connamespace = 'hooman'::regnamespace
  UNION SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`;

test("every table comes back as it was at one moment, with its indexes, constraints and triggers", async () => {
  const [url, copy] = [await postgres.database(), await postgres.database()];
  const node = await open(url, "a");
  await node.store.add(message("ana", "a \0 tab\t and \\.\n\\."), ROOMY);
  await node.store.endTurn(answered(await begin(node)));
  await node.logins.write("ana", "crm", { token: "t" });
  await node.close();
  const before = await dump(url);
  const during = await dump(url, async () => (await open(url)).store.records("late").write({ late: 1 }));
  expect(during.tables).toEqual(before.tables);

  await load(copy, during);
  expect(await dump(copy)).toEqual(during);
  expect(await query(copy, RULES)).toEqual(await query(url, RULES));
});

test("a snapshot of an earlier schema is brought up to date, and one that fails leaves nothing", async () => {
  const [url, copy] = [await postgres.database(), await postgres.database()];
  await (await Connections.open(url, (sql) => migrate(sql, MIGRATIONS.slice(0, 1)))).close();
  await query(url, `INSERT INTO hooman.records VALUES ('jobs', 'daily', '"water"')`);
  const { layout, tables } = await dump(url);
  await expect(load(copy, { layout: { ...layout, version: 99 }, tables })).rejects.toMatchObject({
    code: "store_too_new",
  });
  await expect(load(copy, { layout, tables: [...tables.slice(0, -1), Buffer.from("x\n")] })).rejects.toThrow(
    "invalid input",
  );
  await load(copy, { layout, tables });
  expect(await (await open(copy, "a")).store.records("jobs").get("daily")).toBe("water");
});
