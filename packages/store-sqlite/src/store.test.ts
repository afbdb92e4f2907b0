import {
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { grantStoreChecks } from "@hooman/relay/testing";
import { storeChecks } from "@hooman/router/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { Database } from "./database/database.ts";
import { openFile } from "./database/open-file.ts";
import { MIGRATIONS } from "./migrations.ts";
import { openSqliteStore } from "./store.ts";

function scratchFile() {
  const directory = mkdtempSync(join(tmpdir(), "hooman-store-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return join(directory, "hooman.db");
}

function open(file) {
  const store = openSqliteStore(file);
  onTestFinished(() => store.close());
  return store;
}

for (const { name, run } of [...storeChecks, ...grantStoreChecks]) {
  test(name, () => {
    const file = scratchFile();
    // The earlier connection is abandoned rather than closed, as in a crash.
    return run(open(file), async () => open(file));
  });
}

test("grants are listed a page at a time", async () => {
  const store = open(scratchFile());
  for (const action of "abc") await store.addGrant({ server: "a", user: "ana", action }, 1);
  expect(await store.listGrants({ after: 1, limit: 1 })).toMatchObject([{ action: "b" }]);
});

test("pruning takes stale grants and old decisions, however many", async () => {
  const store = open(scratchFile());
  const grant = (action) => ({ server: "a", user: "ana", action });
  await Promise.all([
    store.addGrant(grant("stale"), 1),
    store.addGrant(grant("used"), 1),
    store.useGrant(grant("used"), 5000),
  ]);
  await store.recordDecisions(Array.from({ length: 2001 }, (_, at) => ({ at, message: 1 })));
  await store.prune({ turns: 2000, grants: 2000, eventIds: 0, spending: 0 }, new AbortController().signal);
  expect(await store.listGrants()).toMatchObject([{ action: "used" }]);
  expect(await store.listDecisions({ limit: 5 })).toMatchObject([{ at: 2000 }]);
});

test("a decision dated by a clock that was behind is kept as long as the one before it", async () => {
  const store = open(scratchFile());
  await store.recordDecisions([1, 5000, 2].map((at) => ({ at, message: 1 })));
  await store.prune({ turns: 2000, grants: 0, eventIds: 0, spending: 0 }, new AbortController().signal);
  expect(await store.listDecisions({ limit: 5 })).toMatchObject([{ at: 5000 }, { at: 2 }]);
});

test.for([
  ["a deleted database", (file) => rmSync(file)],
  ["a deleted log", (file) => rmSync(`${file}-wal`)],
  ["a replaced log", (file) => [rmSync(`${file}-wal`), writeFileSync(`${file}-wal`, "")]],
  ["a deleted folder", (file) => rmSync(dirname(file), { recursive: true })],
])("with %s, the store takes nothing more and says why", async ([, displace]) => {
  const file = scratchFile();
  const store = open(file);
  displace(file);
  await expect(store.records("any").write({ a: 1 })).rejects.toThrow(
    /hooman\.db(-wal)? was deleted or replaced/,
  );
  await expect(store.totals()).rejects.toMatchObject({ code: "store_replaced" });
});

test("what only a deleted log held is saved, without any further call", async () => {
  const file = scratchFile();
  await open(file).records("any").write({ a: "acknowledged" });
  rmSync(`${file}-wal`);
  await expect.poll(() => readFileSync(file).includes("acknowledged"), { timeout: 20_000 }).toBe(true);
});

test("a backup that is restored under a running store is not spoiled by that store's log", async () => {
  const [file, backup] = [scratchFile(), scratchFile()];
  const earlier = openSqliteStore(backup);
  await earlier.records("any").write({ a: "backup" });
  await earlier.close();
  const store = openSqliteStore(file);
  await store.records("any").write({ a: "live" });
  renameSync(backup, file);
  await store.close();
  expect(await open(file).records("any").get("a")).toBe("backup");
});

test("damage that shows only later is named, with the fix", async () => {
  const file = scratchFile();
  const earlier = openSqliteStore(file);
  await earlier.records("any").write({ large: "x".repeat(9 * 2 ** 20) });
  await earlier.close();
  writeFileSync(file, readFileSync(file).fill(7, 2 ** 20));
  await expect(open(file).records("any").get("large")).rejects.toThrow(/hooman\.db is damaged.*backup/);
});

describe("a file that is not fit", () => {
  const sql = (text) => (file) => {
    const database = new DatabaseSync(file);
    database.exec(text);
    database.close();
  };
  test.for([
    ["from a newer version", sql("PRAGMA user_version = 99"), /a newer Hooman wrote it \(format 99/],
    ["of another program", sql("PRAGMA application_id = 7"), /another program's database/],
    ["that is no database", (file) => writeFileSync(file, "text ".repeat(999)), /damaged/],
    ["that is cut short", (file) => truncateSync(file, statSync(file).size / 2), /damaged/],
    ["with a ruined page", (file) => writeFileSync(file, readFileSync(file).fill(7, 8192, 16384)), /damaged/],
    [
      "that is empty beside its log",
      (file) => [writeFileSync(file, ""), writeFileSync(`${file}-wal`, "log")],
      /empty/,
    ],
  ])("%s is refused by name and not written to", async ([, spoil, words]) => {
    const file = scratchFile();
    await openSqliteStore(file).close();
    spoil(file);
    const before = readFileSync(file);
    expect(() => openSqliteStore(file)).toThrow(words);
    expect(() => openSqliteStore(file)).toThrow(file);
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});

test("migrations keep the data, and one that fails changes nothing", async () => {
  const file = scratchFile();
  const store = openSqliteStore(file);
  await store.records("n").write({ key: 1 });
  await store.close();
  const added = "ALTER TABLE records ADD COLUMN note TEXT";

  expect(() => openFile(file, [...MIGRATIONS, added, "NONSENSE"])).toThrow(file);
  await openSqliteStore(file).close();
  const upgraded = openFile(file, [...MIGRATIONS, added]);
  expect(upgraded.prepare("SELECT key, note FROM records").all()).toEqual([{ key: "key", note: null }]);
  upgraded.close();
});

test("a store is not upgraded under an older version that still runs, and can be shared once it has been", async () => {
  const file = scratchFile();
  const older = openFile(file, MIGRATIONS.slice(0, 1));
  expect(() => openSqliteStore(file)).toThrow("an older daemon or another program has it open");
  older.exec("INSERT INTO backlogs VALUES ('a', 0)");
  older.close();
  const upgrader = open(file);
  await open(file).records("n").write({ key: 1 });
  expect(await upgrader.records("n").get("key")).toBe(1);
});

test("what is dropped through another connection makes room in a full backlog", async () => {
  const file = scratchFile();
  const store = open(file);
  const event = { origin: { server: "a" } };
  const add = () =>
    store.add({ server: "a", conversation: "a/1", replyId: "r", event, receivedAt: 1 }, { backlog: 1 });
  expect([await add(), await add()]).toEqual(["stored", "full"]);
  await open(file).dropMessage(1, 2);
  expect([await add(), await add()]).toEqual(["stored", "full"]);
});

test("a store of the first format opens with its line and its backlog", async () => {
  const file = scratchFile();
  const first = openFile(file, MIGRATIONS.slice(0, 1));
  first.exec(`
    INSERT INTO messages (server, conversation, reply_id, is_command, state, open, received_at)
      VALUES ('a', 'a/1', 'r', 0, 'waiting', 1, 1);
    INSERT INTO events VALUES (1, '{"origin":{"server":"a"},"content":"kept"}');
    INSERT INTO line (conversation, server, head) VALUES ('a/1', 'a', 1)`);
  first.close();
  const store = open(file);
  expect(await store.add({ server: "a", conversation: "a/2", event: {} }, { backlog: 1 })).toBe("full");
  const work = await store.take(await store.claim("a"), { now: 2 });
  expect(work.messages).toMatchObject([{ event: { content: "kept" } }]);
});

test("a store of the second format opens with its pause, and takes an edit of its message", async () => {
  const file = scratchFile();
  const second = openFile(file, MIGRATIONS.slice(0, 2));
  second.exec(`
    INSERT INTO messages (server, event_id, conversation, reply_id, is_command, state, open, received_at)
      VALUES ('a', 'm', 'a/1', 'r', 0, 'waiting', 1, 1);
    INSERT INTO events VALUES (1, '{"origin":{"server":"a"},"content":"kept"}');
    INSERT INTO line VALUES (1, 'a/1', 'a', 1, 7200000)`);
  second.close();
  const store = open(file);
  expect((await store.totals()).pauses).toEqual([
    { cause: "loop", count: 1, conversation: "a/1", until: 7_200_000 },
  ]);
  const event = { id: "e", replaces: "m", origin: {}, content: "edited" };
  await store.add({ server: "a", conversation: "a/1", replyId: "r2", event, receivedAt: 2 }, { backlog: 9 });
  expect(await store.endPauses({ now: 3_600_000, setBack: 0 })).toBe(7_200_000);
  await store.endPauses({ now: 7_200_000 });
  const work = await store.take(await store.claim("a"), { now: 2 });
  expect(work.messages).toMatchObject([{ event: { content: "edited" } }]);
});

describe("calls that share a commit", () => {
  function notes() {
    const connection = new DatabaseSync(":memory:");
    connection.exec("CREATE TABLE notes (text TEXT UNIQUE)");
    const db = new Database(connection);
    const write = (text) => db.call("sync", () => db.run("INSERT INTO notes VALUES (?)", text));
    const read = () => db.call("read", () => db.all("SELECT text FROM notes").map(({ text }) => text));
    const outcomes = async (...calls) =>
      (await Promise.allSettled(calls)).map(({ value, reason }) => value ?? reason.errstr);
    return { connection, write, read, outcomes };
  }

  test("do not suffer from one that is at fault", async () => {
    const { write, read, outcomes } = notes();
    expect(await outcomes(write("a"), write("a"), write("b"), read())).toEqual([
      1,
      "constraint failed",
      1,
      ["a", "b"],
    ]);
  });

  test("fail together on a full disk, where reads still work, and work again once there is room", async () => {
    const { connection, write, read, outcomes } = notes();
    const full = "database or disk is full";
    connection.exec("PRAGMA max_page_count = 4");
    expect(await outcomes(write("x".repeat(99_999)), write("small"), read())).toEqual([full, full, []]);
    connection.exec("PRAGMA max_page_count = 1000");
    expect(await outcomes(write("small"), read())).toEqual([1, ["small"]]);
  });
});
