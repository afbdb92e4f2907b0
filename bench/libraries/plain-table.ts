import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";

/** The least that keeps things on disk. Each call adds its rows as JSON, in one synced transaction. */
export function plainTable({ path }: Home): (rows: readonly object[]) => void {
  const database = new DatabaseSync(join(path, "plain.db"));
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE things (thing TEXT)");
  const [begin, insert, commit] = ["BEGIN", "INSERT INTO things VALUES (?)", "COMMIT"].map((sql) =>
    database.prepare(sql),
  );
  onTestFinished(() => database.close());
  return (rows) => {
    begin.run();
    for (const row of rows) insert.run(JSON.stringify(row));
    commit.run();
  };
}
