import { join } from "node:path";
import { expect, test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { filesHolding } from "../../../../packages/daemon/test/files.ts";
import { FakeAgent, FakeChannel, startHome } from "../harness/index.ts";

const postgres = usePostgres();

async function tablesHolding(url, word) {
  const found = [];
  for (const { tablename } of await query(
    url,
    "SELECT tablename FROM pg_tables WHERE schemaname = 'hooman'",
  )) {
    const rows = await query(
      url,
      `SELECT 1 FROM hooman.${tablename} AS one WHERE one::text LIKE '%${word}%'`,
    );
    if (rows.length > 0) found.push(tablename);
  }
  return found;
}

test("no row holds an erased person's words, and a backup is left to pg_dump", async () => {
  const [url, chat] = [await postgres.database(), new FakeChannel()];
  const agent = new FakeAgent(async (turn) => {
    await turn.call("memory_store", { key: "said", content: turn.content });
    return `re: ${turn.content}`;
  });
  const home = await startHome({ servers: { chat }, agent, config: { store: { url } } });
  await chat.exchange("my zebrafish is ill", { user: "ana", session: "ana", private: true });
  await chat.exchange("who feeds the zebrafish", { user: "ana" });
  await chat.exchange("a kingfisher", { user: "bo", event: { quoted: "who feeds the zebrafish" } });
  expect(await tablesHolding(url, "zebrafish")).toEqual(
    expect.arrayContaining(["events", "replies", "memories"]),
  );

  expect((await home.run("people", "erase", "chat:ana", "--yes")).output).toContain("PostgreSQL's own files");
  expect([await tablesHolding(url, "zebrafish"), filesHolding(home.path, "zebrafish")]).toEqual([[], []]);
  expect(await tablesHolding(url, "kingfisher")).toContain("events");
  expect((await home.run("backup", join(home.path, "all.tar.gz"))).errors).toContain("pg_dump");
});
