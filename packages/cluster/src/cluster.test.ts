import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { inspect } from "node:util";
import { dumpStore, openSqliteStore } from "@hooman/store-sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { answered, begin, evict, lapse, message, open, ROOMY } from "../test/nodes.ts";
import { cableTo, PASSWORD, query, usePostgres } from "../test/postgres.ts";
import { Connections } from "./database/connections.ts";
import { MIGRATIONS, migrate } from "./database/schema.ts";

const postgres = usePostgres();
const names = async (node) => (await node.nodes()).map(({ name }) => name);

describe("opening", () => {
  test("nodes may start together on an empty database", async () => {
    const url = await postgres.database();
    const [first] = await Promise.all(["a", "b", "c", "d"].map((name) => open(url, name)));
    expect(await names(first)).toEqual(["a", "b", "c", "d"]);
  });

  test("a role that does not own the database is told what it needs, and schemas of its own will do", async () => {
    const url = await postgres.database();
    await postgres.administer(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} OWNER TO admin`);
    await expect(open(url)).rejects.toThrow(/GRANT CREATE ON DATABASE store\d+ TO hooman/);
    for (const schema of ["hooman", "hooman_jobs"])
      await postgres.administer(url, `CREATE SCHEMA ${schema} AUTHORIZATION hooman`);
    expect(await names(await open(url, "a"))).toEqual(["a"]);
  });

  test("a migration keeps the data, one that fails changes nothing, and an older Hooman is refused", async () => {
    const url = await postgres.database();
    await (await open(url)).store.records("n").write({ key: 1 });
    const connections = new Connections(url);
    onTestFinished(() => connections.close());
    const upgrade = (...more) => connections.transaction((sql) => migrate(sql, [...MIGRATIONS, ...more]));
    const added = "ALTER TABLE records ADD note text";

    await expect(upgrade(added, "NONSENSE")).rejects.toThrow("NONSENSE");
    await open(url);
    await Promise.all([upgrade(added), upgrade(added)]);
    expect(await query(url, "SELECT key, note FROM hooman.records")).toEqual([{ key: "key", note: null }]);
    await expect(open(url)).rejects.toThrow(/a newer Hooman wrote it/);
  });

  test.for([
    [
      "a wrong login",
      (url) => url.replace("hooman:", "nobody:"),
      /at 127.0.0.1:\d+\/store\d+: password auth/,
    ],
    ["a missing database", (url) => `${url}x`, /does not exist/],
    ["a URL that does not parse", (url) => url.replace(/:\d+\//, ":port/"), /percent-encoded/],
    ...["/", "?", "#"].map((sign) => [
      `a ${sign} in the password`,
      (url) => url.replace("hooman:", `127.0.0.1:${new URL(url).port}${sign}`),
      /login holds.*percent-encoded/,
    ]),
    ["another scheme", (url) => url.replace("postgres", "mysql"), /Write it as postgres:/],
    ["another encoding", () => postgres.database("ENCODING LATIN1 TEMPLATE template0"), /encoding is LATIN1/],
  ])("%s is explained without the password", async ([, spoil, words]) => {
    const error = await open(await spoil(await postgres.database())).catch((error) => error);
    expect(error.message).toMatch(words);
    expect(inspect(error, { depth: 9 })).not.toContain(PASSWORD);
  });
});

describe("an import", () => {
  test("is not held up by a node that was killed, and replaces the records that it left", async () => {
    const url = await postgres.database();
    const cluster = await open(url);
    await query(url, "INSERT INTO hooman.nodes VALUES (DEFAULT, 'killed', 'no connection', 0, 0)");
    await cluster.store.records("n").write({ k: 0 });
    const rows = [["records", { namespace: "n", key: "k", value: "1" }]];
    expect(await cluster.import({ source: "old", rows, memories: [] })).toMatchObject({ records: 1 });
    expect(await cluster.store.records("n").get("k")).toBe(1);
  });

  test("gives out no id again whose message was pruned", async () => {
    const cluster = await open(await postgres.database());
    const path = join(cluster.home, "store.db");
    const embedded = openSqliteStore(path);
    await embedded.add(message("s", "old"), ROOMY);
    await embedded.dropMessage(1, 0);
    await embedded.prune({ turns: 1, eventIds: 1, grants: 1, spending: 1 }, new AbortController().signal);
    await embedded.close();
    const rows = dumpStore(path);
    expect(await cluster.import({ source: "old", rows, memories: [] })).toMatchObject({ messages: 0 });
    await cluster.store.add(message("s", "new"), ROOMY);
    expect(await cluster.store.listMessages({ conversation: "s", limit: 1 })).toMatchObject([{ id: 2 }]);
  });

  test("has a place for every table and column of the embedded store", async () => {
    const url = await postgres.database();
    const path = join((await open(url)).home, "store.db");
    await openSqliteStore(path).close();
    const embedded = new DatabaseSync(path);
    onTestFinished(() => embedded.close());
    const theirs = embedded.prepare(
      `SELECT t.name || '.' || c.name AS name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
       WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'`,
    );
    const ours = await query(
      url,
      "SELECT table_name || '.' || column_name AS name FROM information_schema.columns WHERE table_schema = 'hooman'",
    );
    const placeless = theirs.all().filter((column) => !ours.some(({ name }) => name === column.name));
    // The first only makes SQLite faster, and the full-text index and the senders' counts are made anew.
    expect(placeless.map(({ name }) => name).filter((name) => !/^(history|senders)/.test(name))).toEqual([
      "line.head",
    ]);
  });
});

describe("a connection that breaks at COMMIT", () => {
  test.for([
    ["after", "c"],
    ["before", "rejected"],
  ])("%s it is sent, the caller learns what really happened", async ([side, outcome]) => {
    const url = await postgres.database();
    const cable = await cableTo(url);
    const { store } = await open(cable.url, "a");
    await store.add(message("c", "hi"), ROOMY);
    // Its own background writes are over once a further one has ended.
    await store.records("n").write({});
    cable.breaksAtCommit = side;
    expect(await store.claim("chat").catch(() => "rejected")).toBe(outcome);
    expect((await store.queued(1)).size).toBe(outcome === "c" ? 0 : 1);
  });
});

describe("a lease", () => {
  test("that was taken away lets no write through, until the node has let go and joined again", async () => {
    const url = await postgres.database();
    const [a, b] = [await open(url, "a"), await open(url, "b")];
    await a.store.add(message("c", "hi"), ROOMY);
    const stale = await begin(a);
    await evict(url, "a");
    const fresh = await begin(b);

    await a.store.endTurn(answered(stale, { text: "stale" }));
    await a.store.update("c", { epoch: "stale" });
    await expect(a.store.records("agent").write({ history: 1 })).rejects.toThrow("lost its lease");
    await expect(a.store.add(message("c", "late"), ROOMY)).rejects.toThrow("lost its lease");
    await expect(a.memory.store("ana", { key: "k", content: "c", updatedAt: 1 })).rejects.toThrow(
      "lost its lease",
    );
    expect(a.changes).toContainEqual({ type: "lost", conversation: "c" });
    expect(await b.store.describe("c")).toMatchObject({ state: {}, open: [{ state: "running", count: 1 }] });
    expect([await names(b), await b.store.listReplies(9)]).toEqual([["b"], []]);

    await a.store.release("c");
    await expect.poll(() => names(b)).toEqual(["a", "b"]);
    await b.store.endTurn(answered(fresh));
    expect(await b.store.listReplies(9)).toMatchObject([{ text: "re: hi" }]);
  });

  test("that is lost before a claim is answered takes that claim with it", async () => {
    const url = await postgres.database();
    const cable = await cableTo(url);
    const node = await open(cable.url, "a");
    await node.store.add(message("c", "hi"), ROOMY);
    await node.store.records("n").write({});
    cable.answersCommitAfter = new Promise((resolve) => node.once("standing", resolve));
    const claim = node.store.claim("chat");
    await expect.poll(() => query(url, "SELECT FROM hooman.holds WHERE name = 'c'")).toHaveLength(1);
    await evict(url, "a");

    expect(await claim).toBeUndefined();
    await expect.poll(() => names(node)).toEqual(["a"]);
    expect((await begin(node)).messages).toMatchObject([{ conversation: "c" }]);
  });

  test("holds up nobody for long when its node freezes inside a transaction", async () => {
    const url = await postgres.database();
    const { store } = await open(url, "a");
    const frozen = new Connections(url);
    onTestFinished(() => frozen.close());
    const [locked, woken] = [Promise.withResolvers(), Promise.withResolvers()];
    const interrupted = frozen.transaction(async (sql) => {
      locked.resolve(await sql.executeSql("LOCK line"));
      await woken.promise;
    });
    await locked.promise;
    expect(await store.add(message("c", "hi"), ROOMY)).toBe("stored");
    woken.resolve();
    await expect(interrupted).rejects.toThrow();
  });

  test("is handed over by a node that stops", async () => {
    const url = await postgres.database();
    const [a, b] = [await open(url, "a"), await open(url, "b")];
    await a.store.add(message("c", "hi"), ROOMY);
    await begin(a);
    await a.close();
    expect([await names(b), (await begin(b)).messages[0].attempts.cutOff]).toEqual([["b"], true]);
  });

  test("that has lapsed gives no other node its conversation while it can still write", async () => {
    const url = await postgres.database();
    const [a, b] = [await open(url, "a"), await open(url, "b")];
    await a.store.add(message("c", "hi"), ROOMY);
    await begin(a);
    await lapse(url, "a");
    expect(await b.store.claim("chat")).toBeUndefined();
    await expect.poll(() => b.store.claim("chat"), { timeout: 30_000, interval: 500 }).toBe("c");
    await expect(a.store.records("agent").write({ history: 1 })).rejects.toThrow("lost its lease");
  });

  test("outlasts the longest that pg-boss lets a job run, and so does a turn", async () => {
    const url = await postgres.database();
    const node = await open(url, "a");
    await node.store.add(message("c", "hi"), ROOMY);
    const work = await begin(node);
    await query(url, "UPDATE hooman_jobs.job SET started_on = now() - interval '13 days'");
    const renewed = `SELECT FROM hooman_jobs.job JOIN hooman.holds ON job.id = holds.job AND retry_count = attempt
      WHERE state = 'active' AND started_on > now() - interval '1 hour'`;
    await expect.poll(() => query(url, renewed), { timeout: 20_000 }).toHaveLength(2);
    await node.store.endTurn(answered(work));
    expect(await node.store.listReplies(9)).toMatchObject([{ text: "re: hi" }]);
  });

  test("is not taken back from a node that has the same name", async () => {
    const url = await postgres.database();
    const [first, second] = [await open(url, "a"), await open(url, "a")];
    const problem = await new Promise((resolve) => first.on("problem", resolve));
    expect(problem).toContain('another node has taken the name "a"');
    expect(await second.nodes()).toMatchObject([{ name: "a", self: true }]);
  });
});
