import { test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { expectToCarryOn } from "../upgrade/carry-on.ts";

const postgres = usePostgres();

test("a home and a PostgreSQL store that the first release wrote carry on", async () => {
  const url = await postgres.database();
  await expectToCarryOn("75e6fcf/postgres", { url, run: (sql) => query(url, sql) });
});
