import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answered, message } from "../../../../packages/cluster/test/nodes.ts";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { openSqliteStore } from "../../../../packages/store-sqlite/src/index.ts";
import { Home } from "../harness/index.ts";

const postgres = usePostgres();
const MESSAGES = Number(process.env.MESSAGES ?? 5000);
const words = (seed) =>
  createHash("shake256", { outputLength: 300 }).update(seed).digest("hex").replace(/.{6}/g, "$& ");

/** Fifty messages and two files to a conversation. The last message of each still waits. */
async function homeWith(messages) {
  const home = new Home();
  const store = openSqliteStore(join(home.path, "state/hooman.db"));
  const chats = Array.from({ length: messages / 50 }, (_, index) => `chat-${index}`);
  for (let round = 1; round <= 50; round++) {
    await Promise.all(
      chats.map((chat) => store.add(message(chat, words(chat + round)), { backlog: Infinity })),
    );
    if (round === 50) break;
    await Promise.all(
      chats.map(async () => {
        const conversation = await store.claim("chat");
        await store.endTurn(answered(await store.take(conversation, { now: Date.now() })));
        await store.release(conversation);
      }),
    );
  }
  await store.close();
  for (const chat of chats) {
    mkdirSync(join(home.path, "workspaces", chat), { recursive: true });
    for (const name of ["a", "b"])
      writeFileSync(join(home.path, "workspaces", chat, name), words(chat + name).repeat(10));
  }
  return home;
}

async function timed(home, url) {
  const [file, copy] = [join(home.path, `.${url ? "postgres" : "sqlite"}.tar.gz`), new Home()];
  if (url) copy.env.HOOMAN_STORE_URL = url;
  const began = performance.now();
  const { bytes } = await home.json("backup", file);
  const saved = performance.now();
  await copy.json("restore", file);
  return {
    "backup s": (saved - began) / 1000,
    "restore s": (performance.now() - saved) / 1000,
    MiB: bytes / 2 ** 20,
  };
}

test("backup and restore at two sizes, on both stores", { timeout: 600_000 }, async () => {
  const rows = {};
  for (const messages of [MESSAGES, 10 * MESSAGES]) {
    const [home, copy] = [await homeWith(messages), await postgres.database()];
    rows[`SQLite ${messages}`] = await timed(home);
    await home.write("config.json", { store: { url: await postgres.database() } });
    await home.json("store", "migrate");
    rows[`PostgreSQL ${messages}`] = await timed(home, copy);
    expect(await query(copy, "SELECT count(*)::int FROM hooman.messages")).toEqual([{ count: messages }]);
  }
  for (const store of ["SQLite", "PostgreSQL"]) {
    const [usual, large] = [rows[`${store} ${MESSAGES}`], rows[`${store} ${10 * MESSAGES}`]];
    rows[`${store} ratio`] = Object.fromEntries(
      Object.keys(usual).map((key) => [key, large[key] / usual[key]]),
    );
  }
  console.table(
    JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === "number" ? +value.toFixed(2) : value))),
  );
});
