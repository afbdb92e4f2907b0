import { execFile } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import * as fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { callerOf, scratch } from "../../test/caller.ts";
import { memoryStoreContract } from "./contract.ts";
import { memoryTools, SqliteMemory, searchTerms } from "./index.ts";

function open(file = join(scratch(), "state/memory.db")) {
  const store = new SqliteMemory(file);
  onTestFinished(() => store.close());
  return store;
}

describe("SQLite memory", () => {
  for (const [name, check] of Object.entries(memoryStoreContract)) test(name, () => check(open()));

  test("finds any text that has a word by that same text", async () => {
    const store = open();
    const property = fc.asyncProperty(fc.string({ unit: "grapheme" }), async (content) => {
      await store.store("s", { key: "-", content, updatedAt: 0 });
      expect(await store.recall("s", content, 1)).toHaveLength(searchTerms(content).length > 0 ? 1 : 0);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("makes a private file, and only for the first note", async () => {
    const file = join(scratch(), "memory.db");
    const store = open(file);
    expect(await store.list("s", 1)).toEqual([]);
    expect(existsSync(file)).toBe(false);
    await store.store("s", { key: "k", content: "x", updatedAt: 0 });
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test("is created and written by several processes at once", async () => {
    const file = join(scratch(), "memory.db");
    const script = `const { SqliteMemory } = await import(${JSON.stringify(import.meta.resolve("./sqlite-memory.ts"))});
      const store = new SqliteMemory(process.argv[1]);
      for (let n = 0; n < 10; n++) await store.store("s", { key: process.pid + "/" + n, content: "x", updatedAt: 0 });`;
    await Promise.all(
      [1, 2, 3].map(() =>
        promisify(execFile)(process.execPath, ["--conditions=@hooman/source", "-e", script, file]),
      ),
    );
    expect(await open(file).recall("s", "x", 100)).toHaveLength(30);
  });

  test("refuses a file from a newer version", async () => {
    const file = join(scratch(), "memory.db");
    new DatabaseSync(file).exec("PRAGMA user_version = 99");
    await expect(open(file).list("s", 1)).rejects.toThrow("newer Hooman");
  });
});

test("the memory tools use the scope that the host gives the caller", async () => {
  const scopeOf = (caller: string) => caller.slice(0, 3);
  const call = callerOf(memoryTools({ store: open(), scopeOf, now: () => 0 }));
  await call("memory_store", { key: "drink", content: "green\0tea" }, { caller: "ann in a chat" });
  expect(await call("memory_recall", { query: "tea?" })).toBe('"drink" (1970-01-01): green\ufffdtea');
  expect(await call("memory_list", {}, { caller: "bob" })).toBe("There are no notes.");
  expect(await call("memory_list", { scope: "ann" }, { caller: "bob" })).toMatch(/^ERROR Bad arguments/);
  expect(await call("memory_forget", { key: "drink" })).toBe('Forgot "drink".');
  expect(await call("memory_recall", { query: "tea" })).toMatch(/^No note matches/);
});
