import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { filesHolding } from "../../../../packages/daemon/test/files.ts";
import { accountsServer } from "../../../../packages/mcp-pool/test/accounts-server.ts";
import { company, tablesHolding } from "./company.ts";

const postgres = usePostgres();
const config = { permissions: { allow: ["crm__*"] } };
const personal = ({ url }, more) => ({ crm: { url, oauth: { per: "user", ...more } } });
const whoami = async (turn) => (await turn.call("crm__whoami")).text;

test("a login that began on a node that has gone is finished on another, and serves its person on all", async () => {
  const [url, crm] = [await postgres.database(), await accountsServer()];
  const { nodes, chat, hold, say } = await company(url, ["a", "b", "c"], { servers: personal(crm), config });
  const address = await crm.approve(await say("/login crm", "ana"), "account-a");
  const code = new URL(address).searchParams.get("code").slice(2);
  const first = await nodes.holder(chat);
  await first.stop();
  await nodes.holder(chat, first);
  expect(await say(code, "ana")).toContain("Paste the whole address");
  expect(await say(address, "bo")).toContain("not from an open login of yours");
  expect(await say(address, "ana")).toContain("You are logged in");
  expect(await say(await crm.approve(await say("/login crm", "bo"), "account-b"), "bo")).toContain(
    "logged in",
  );
  expect(await tablesHolding(url, code)).toEqual([]);
  await nodes.start(first.name);

  const turns = [await hold("1", "ana"), await hold("2", "ana", "team"), await hold("3", "bo")];
  for (const turn of turns) expect(await turn.tools()).toContain("crm__whoami");
  const accounts = async () =>
    (await Promise.all(turns.map(whoami))).map((text) => /account-.|\/login/.exec(text)[0]);
  expect(await accounts()).toEqual(["account-a", "account-a", "account-b"]);
  const [token] = crm.tokens.keys();
  expect(Object.values(nodes.homes).flatMap(({ path }) => filesHolding(path, token))).toEqual([]);

  const holdsToken = async (name, ...flags) => {
    await first.json("backup", join(first.path, name), ...flags);
    return gunzipSync(readFileSync(join(first.path, name))).includes(token);
  };
  expect([await holdsToken("plain"), await holdsToken("whole", "--secrets")]).toEqual([false, true]);

  await say("/logout crm", "ana", "team");
  expect(await accounts()).toEqual(["/login", "/login", "account-b"]);
  await first.json("people", "block", "chat:bo");
  expect(await query(url, "SELECT FROM hooman.logins")).toEqual([]);
  for (const turn of turns.slice(0, 2)) expect(await turn.tools()).not.toContain("crm__whoami");
});

test("a token that expires under calls on two nodes is renewed once", async () => {
  const crm = await accountsServer();
  const { hold, say } = await company(await postgres.database(), ["a", "b"], {
    servers: personal(crm),
    config,
  });
  await say(await crm.approve(await say("/login crm", "ana"), "account-a"), "ana");
  const turns = [await hold("1", "ana"), await hold("2", "ana", "team")];
  for (const refreshes of [0, 1, 2]) {
    const answers = await Promise.all(turns.flatMap((turn) => Array(4).fill(turn)).map(whoami));
    expect(answers).toEqual(Array(8).fill(expect.stringContaining("account-a")));
    expect(crm.refreshes).toHaveLength(refreshes);
    crm.tokens.clear();
  }
});

test("a browser that comes back to another node's listener finishes its own login", async () => {
  const crm = await accountsServer();
  const { nodes, chat, say } = await company(await postgres.database(), ["a", "b"], {
    servers: personal(crm),
    config,
  });
  const anas = new URL(await crm.approve(await say("/login crm", "ana"), "account-a"));
  const first = await nodes.holder(chat);
  await first.stop();
  await nodes.holder(chat, first);
  const { port } = new URL(await crm.approve(await say("/login crm", "bo"), "account-b"));
  expect((await fetch(`http://127.0.0.1:${port}/callback${anas.search}`)).status).toBe(200);
  await expect.poll(() => say("/login which", "ana")).toContain("(logged in)");
  expect(await say("/login which", "bo")).toContain("(not logged in)");
});
