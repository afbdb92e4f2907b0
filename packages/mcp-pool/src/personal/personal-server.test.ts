import { expect, onTestFinished, test } from "vitest";
import { accountsServer } from "../../test/accounts-server.ts";
import { scratch } from "../../test/harness.ts";
import { McpPool } from "../index.ts";
import { logIn } from "../oauth/login.ts";

async function setUp(more = {}) {
  const server = await accountsServer();
  const [entry, stateDirectory] = [{ url: server.url, oauth: { per: "user" } }, scratch()];
  function open() {
    const pool = new McpPool({ servers: { crm: entry }, env: {}, stateDirectory, ...more });
    onTestFinished(() => pool.close());
    pool.start();
    return pool;
  }
  const pool = open();
  const login = (user, account) =>
    logIn({
      name: "crm",
      entry,
      env: {},
      stateDirectory,
      user,
      visit: async (url, accept) => void accept(await server.approve(url.href, account)),
    });
  return {
    server,
    pool,
    open,
    loginForAll: (account) => login(undefined, account),
    login: (user, account = user) => login(user, account),
    async accountOf(login) {
      const { content } = await pool.request("crm", "tools/call", { name: "whoami" }, { login });
      return JSON.parse(content[0].text).account;
    },
  };
}

test("each user's calls run on their own login and connection, and no other login stands in", async () => {
  const { server, login, loginForAll, accountOf } = await setUp();
  await Promise.all([login("ana"), login("bo"), loginForAll("owner")]);
  const users = ["ana", "bo", "bo", "ana", "bo", "ana"];
  expect(await Promise.all(users.map(accountOf))).toEqual(users);
  expect([...server.sessions.values()].sort()).toEqual(["ana", "bo"]);
  for (const user of ["cy", undefined]) await expect(accountOf(user)).rejects.toThrow("`/login crm`");

  await login("ana", "ana-at-work");
  expect(await accountOf("ana")).toBe("ana-at-work");
});

test("an idle connection closes, and the next call opens another", async () => {
  const { server, login, accountOf } = await setUp({ personalIdleMs: 1 });
  await login("ana");
  await accountOf("ana");
  await expect.poll(() => server.sessions.size).toBe(0);
  expect(await accountOf("ana")).toBe("ana");
});

test("the tools are those of everyone who is logged in, also after a restart", async () => {
  const { pool, open, login, accountOf } = await setUp();
  const tools = (of) => of.whenListed().then(() => of.list()[0].tools.map(({ name }) => name));
  for (const user of ["admin", "ana"]) {
    await login(user);
    await pool.personal("crm").listTools(user, new AbortController().signal);
  }
  expect([await tools(pool), await tools(open())]).toEqual(Array(2).fill(["purge", "whoami"]));
  await pool.forget("admin");
  expect([await tools(pool), await tools(open())]).toEqual(Array(2).fill(["whoami"]));
  await expect(accountOf("admin")).rejects.toThrow("own login");
});
