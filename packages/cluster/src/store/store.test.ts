import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { grantStoreChecks } from "@hooman/relay/testing";
import { storeChecks } from "@hooman/router/testing";
import { memoryStoreContract } from "@hooman/toolbox/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { answered, begin, message, open, ROOMY } from "../../test/nodes.ts";
import { query, usePostgres } from "../../test/postgres.ts";
import { Connections } from "../database/connections.ts";
import { Database } from "../database/database.ts";
import { MIGRATIONS, migrate } from "../database/schema.ts";

const postgres = usePostgres();
const never = new AbortController().signal;

for (const { name, run } of [...storeChecks, ...grantStoreChecks]) {
  test(name, async () => {
    const url = await postgres.database();
    // The earlier node is abandoned rather than closed, as in a crash.
    const start = async () => (await open(url, "node")).store;
    await run(await start(), start);
  });
}

for (const [name, check] of Object.entries(memoryStoreContract)) {
  test(`memory ${name}`, async () => check((await open(await postgres.database())).memory));
}

test.for([
  ["NUL, half a pair and the stand-in for them", "a\0b\ud800\x010000\\"],
  ["more than an index entry holds", randomBytes(9000).toString("hex")],
])("ids, names and keys may have %s", async ([, text]) => {
  const node = await open(await postgres.database(), "node");
  const { store } = node;
  const origin = { server: "chat", user: text, session: text };
  const add = (id) => store.add(message("c", text, { id, coalesce: id, origin }), ROOMY);
  expect([await add(text), await add(text), await add(`${text}!`)]).toEqual(["stored", "repeat", "stored"]);
  const charge = { accounts: [{ per: "user", name: text }], turns: 1, usage: {} };
  await store.endTurn({ ...answered(await begin(node)), reason: text, charge });
  await store.records("n").write({ [text]: 1, other: 2 });
  await store.addGrant({ server: "chat", user: text, action: text }, 1);

  expect(await store.listMessages({ states: ["finished"], limit: 9 })).toMatchObject([
    { user: text, reason: text },
  ]);
  expect(await store.nextReplies("chat", 9)).toMatchObject([{ origin }]);
  expect(await store.listSpending("user", 0, 9)).toMatchObject([{ name: text }]);
  expect(await store.records("n").list(text)).toEqual([[text, 1]]);
  expect(await store.listGrants()).toMatchObject([{ user: text, action: text }]);
});

test("a call that the database refuses does not fail those that share its commit", async () => {
  const { store } = await open(await postgres.database(), "node");
  const calls = [message("c", "one"), { ...message("c", "bad"), receivedAt: "never" }, message("c", "two")];
  const outcomes = await Promise.allSettled(calls.map((call) => store.add(call, ROOMY)));
  expect(outcomes.map(({ value }) => value)).toEqual(["stored", undefined, "stored"]);
  expect((await store.totals()).waiting).toBe(2);
});

test("a call whose locks cannot be had does not fail those before it", async () => {
  const connections = new Connections(await postgres.database());
  onTestFinished(() => connections.close());
  await connections.transaction((sql) => migrate(sql, MIGRATIONS));
  const db = new Database(connections);
  const unreadable = Object.assign(new Error("EACCES"), { path: "/attachment" });
  const calls = [[], Promise.reject(unreadable), []].map((locks) => db.write(locks, async () => "written"));
  expect((await Promise.allSettled(calls)).map(({ value }) => value)).toEqual([
    "written",
    undefined,
    "written",
  ]);
});

test("the copies of an event that was not stored are pruned early, and those of a finished one are not", async () => {
  const url = await postgres.database();
  const node = await open(url, "node");
  for (const name of ["first", "repeat"]) {
    const path = join(node.home, name);
    writeFileSync(path, name);
    await node.store.add(message("c", "look", { id: "e", attachments: [{ path, copied: true }] }), ROOMY);
  }
  await node.store.endTurn(answered(await begin(node)));
  await query(url, "UPDATE hooman.files SET stored_at = 1");
  await node.store.prune({ turns: 0, eventIds: 0, grants: 0, spending: 0 }, never);
  expect(await query(url, "SELECT path FROM hooman.files")).toEqual([{ path: "~/first" }]);
});

test("a decision dated by a clock that was behind is kept as long as the one before it", async () => {
  const { store } = await open(await postgres.database(), "node");
  await store.recordDecisions([1, 5000, 2].map((at) => ({ at, message: 1 })));
  await store.prune({ turns: 2000, grants: 0, eventIds: 0, spending: 0 }, never);
  expect(await store.listDecisions({ limit: 5 })).toMatchObject([{ at: 5000 }, { at: 2 }]);
});

test("a link or a directory in an attachment's place is not read", async () => {
  const url = await postgres.database();
  const { store, home } = await open(url, "node");
  writeFileSync(join(home, ".env"), "secret");
  symlinkSync(join(home, ".env"), join(home, "link"));
  mkdirSync(join(home, "directory"));
  const attachments = ["link", "directory"].map((name) => ({ path: join(home, name), copied: true }));
  expect(await store.add(message("c", "look", { attachments }), ROOMY)).toBe("stored");
  expect(await query(url, "SELECT path FROM hooman.files")).toEqual([]);
});

test("a call that has to look up its lock can share a commit with others", async () => {
  const node = await open(await postgres.database(), "node");
  const { store } = node;
  await store.add(message("c", "one"), ROOMY);
  const end = answered(await begin(node));
  await store.endTurn(end);
  const [added, , dropped] = await Promise.all([
    store.add(message("c", "two"), ROOMY),
    store.settleReply(end.replies[0].id, { state: "delivered" }),
    store.dropMessage(end.messages[0], 0),
  ]);
  expect([added, dropped, await store.listReplies(9)]).toEqual(["stored", false, []]);
});

describe("between nodes", () => {
  async function two(slots) {
    const url = await postgres.database();
    return [await open(url, "a", slots), await open(url, "b", slots), url];
  }

  test("each conversation is claimed once", async () => {
    const [a, b] = await two();
    const names = Array.from({ length: 20 }, (_, n) => `c${n}`);
    await Promise.all(names.map((name) => a.store.add(message(name, "hi"), ROOMY)));
    const claims = await Promise.all(names.flatMap(() => [a, b].map(({ store }) => store.claim("chat"))));
    expect(claims.filter(Boolean).sort()).toEqual(names.sort());
  });

  test("an allowance is not overdrawn", async () => {
    const nodes = await two();
    const account = { per: "user", name: "ana" };
    const spend = async ({ store }) => {
      let turns = 0;
      while ((await store.spendTurn([account], [{ account, since: 0, turns: 30 }], 1)) === undefined) turns++;
      return turns;
    };
    const [byA, byB] = await Promise.all(nodes.slice(0, 2).map(spend));
    expect([byA + byB, (await nodes[0].store.spent(account, 0)).turns]).toEqual([30, 30]);
  });

  test("a full node sees the conversations that wait only once no other has room", async () => {
    const [a, b] = await two(1);
    for (const name of ["one", "two"]) await a.store.add(message(name, "hi"), ROOMY);
    await begin(a);
    const seen = () => Promise.all([a, b].map(async ({ store }) => (await store.queued(2)).get("chat")));
    expect(await seen()).toEqual([undefined, 1]);
    await a.store.add(message("three", "hi"), ROOMY);
    expect(await seen()).toEqual([undefined, 2]);
    await begin(b);
    expect(await seen()).toEqual([1, 1]);
  });

  test("the holder hears of a message, an interruption and a stop that another stored", async () => {
    const [a, b] = await two();
    await a.store.add(message("c", "one"), ROOMY);
    const [{ id }] = (await begin(b)).messages;
    await a.store.add(message("c", "two"), { ...ROOMY, interrupts: true });
    await a.store.dropMessage(id, 0);
    await expect
      .poll(() => b.changes)
      .toEqual(
        expect.arrayContaining([
          { type: "waiting", conversation: "c", interrupts: { user: "ana", before: id + 1 } },
          { type: "stopped", conversation: "c", messages: [id], unanswered: [] },
        ]),
      );
  });

  test("files follow their message and its reply, and are pruned once neither needs them", async () => {
    const [a, b, url] = await two();
    const put = (node, route, bytes) => {
      mkdirSync(dirname(join(node.home, route)), { recursive: true });
      writeFileSync(join(node.home, route), bytes);
      return join(node.home, route);
    };
    const photo = randomBytes(2_500_000);
    const attachments = [
      { path: put(a, "in/photo é.png", photo), copied: true },
      { path: put(a, "secret", "only a link"), copied: false },
    ];
    await a.store.add(message("c", "look", { attachments }), ROOMY);
    const work = await begin(b);
    const there = join(b.home, "in/photo é.png");
    expect(work.messages[0].event.attachments).toEqual([{ path: there, copied: true }, attachments[1]]);
    expect([readFileSync(there).equals(photo), statSync(there).mode & 0o777]).toEqual([true, 0o600]);

    await b.store.endTurn(answered(work, { attachments: [put(b, "out/empty", "")] }));
    rmSync(join(b.home, "out"), { recursive: true });
    await query(url, "UPDATE hooman.files SET stored_at = 0");
    await b.store.prune({ turns: 1, eventIds: 0, grants: 0, spending: 0 }, never);
    const [reply] = await a.store.nextReplies("chat", 1);
    expect([reply.attachments, readFileSync(reply.attachments[0], "utf8")]).toEqual([
      [join(a.home, "out/empty")],
      "",
    ]);
    expect(await query(url, "SELECT path FROM hooman.files")).toEqual([{ path: "~/out/empty" }]);
  });

  test("a stored path puts no file outside the home", async () => {
    const [a, b, url] = await two();
    const outside = join(a.home, "planted");
    const paths = [outside, `~/${relative(b.home, outside)}`];
    const attachments = paths.map((path) => ({ path, copied: true }));
    const stored = message("c", "look", { attachments });
    await a.store.add(stored, ROOMY);
    await query(url, `UPDATE hooman.events SET event = '${JSON.stringify(stored.event)}'`);
    for (const path of paths) await query(url, `INSERT INTO hooman.files VALUES ('${path}', 0, 'x', 0)`);
    await begin(b);
    expect(existsSync(outside)).toBe(false);
  });

  test("a file that cannot be put in place holds up its own conversation and no other", async () => {
    const [a, b] = await two();
    mkdirSync(join(a.home, "in"));
    writeFileSync(join(a.home, "in/file"), "text");
    writeFileSync(join(b.home, "in"), "not a directory");
    const attachments = [{ path: join(a.home, "in/file"), copied: true }];
    await Promise.all(
      [message("c", "look", { attachments }), message("d", "hi")].map((each) => a.store.add(each, ROOMY)),
    );
    const outcomes = await Promise.allSettled([begin(b), begin(b)]);
    expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  });

  test("the backlog counts what every process added and ended, also once those have gone", async () => {
    const [a, b] = await two();
    for (const content of ["one", "two", "three"]) await a.store.add(message("c", content), ROOMY);
    await b.store.endTurn(answered(await begin(b)));
    await a.close();
    await b.store.prune({ turns: 0, eventIds: 0, grants: 0, spending: 0 }, never);
    const add = () => b.store.add(message("c", "more"), { ...ROOMY, backlog: 3 });
    expect([await add(), await add()]).toEqual(["stored", "full"]);
  });
});

test("a server that only another node knows of yet is not taken for a removed one", async () => {
  const url = await postgres.database();
  const [ahead, behind] = [await open(url, "ahead"), await open(url, "behind")];
  await ahead.store.add(message("a", "hi"), ROOMY);
  await postgres.administer(
    url,
    "INSERT INTO hooman.holds SELECT 'server', 'chat', id, 'q', gen_random_uuid(), 0 FROM hooman.nodes WHERE name = 'ahead'",
  );
  await behind.store.setAsideRemoved([], "Removed.", 1);
  expect((await behind.store.totals()).waiting).toBe(1);
  await ahead.store.setAsideRemoved([], "Removed.", 1);
  expect((await behind.store.totals()).setAside).toBe(1);
});
