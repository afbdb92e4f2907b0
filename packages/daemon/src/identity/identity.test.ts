import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accountsServer } from "../../../mcp-pool/test/accounts-server.ts";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";
import { redirectIn } from "./pasted-code.ts";

const WHOAMI = "call crm__whoami {}";

async function company(entry = {}, more = {}) {
  const crm = await accountsServer();
  const stage = await startedHost({
    agent: SHELL_AGENT,
    people: { ana: ["desk:phone", "desk:laptop"] },
    groups: { sales: ["ana"] },
    mcpServers: { crm: { url: crm.url, oauth: { per: "user" }, ...entry } },
    permissions: { allow: ["crm__*"] },
    ...more,
  });
  const begin = async (user, account) => crm.approve(await stage.say(user, "/login crm"), account);
  return {
    ...stage,
    crm,
    begin,
    logIn: async (user, account) => stage.say(user, await begin(user, account)),
  };
}

function everythingIn(home) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")).join();
}

test("people log in from a phone or a browser here, and each call runs on its own sender's login", async () => {
  const { say, begin, logIn, daemon } = await company();
  expect(await logIn("phone", "account-a")).toBe("You are logged in to `crm`.");
  await fetch((await begin("bo", "account-b")).replace("localhost", "127.0.0.1"));
  await expect.poll(() => say("bo", "/login which")).toContain("(logged in)");

  const inThread = (user, more) => say(user, WHOAMI, { group: "team", ...more });
  expect(await inThread("laptop")).toContain("account-a");
  expect(await inThread("bo")).toContain("account-b");
  expect(await inThread("cy")).toContain("`/login crm`");
  expect(await inThread("phone", { automated: true })).toContain("An automated event has none");
  expect(await inThread("bo")).not.toContain("caller");
  expect((await daemon.api.call("status", {})).servers).toContainEqual(
    expect.objectContaining({ name: "crm", state: "connected" }),
  );

  await say("laptop", "/logout crm");
  expect(await inThread("phone")).toContain("`/login crm`");
  expect(await inThread("bo")).toContain("account-b");
});

test("resources and prompts are listed and read under the sender's own login", async () => {
  const { say, logIn } = await company();
  await logIn("phone", "account-a");
  await logIn("bo", "account-b");
  const request = (user, line) => say(user, `request ${line}`, { group: "team" });
  for (const [user, own, other] of [
    ["phone", "account-a", "account-b"],
    ["bo", "account-b", "account-a"],
  ]) {
    const answers = [
      await request(user, "resources/list {}"),
      await request(user, `resources/read {"uri": "crm://${own}"}`),
      await request(user, 'prompts/get {"name": "crm__brief"}'),
    ];
    expect(answers).toEqual(Array(3).fill(expect.stringContaining(own)));
    expect(answers.join()).not.toContain(other);
  }
  expect(await request("cy", "resources/list {}")).not.toContain("account");
  expect(await request("cy", 'resources/read {"uri": "crm://account-a"}')).toContain("/login crm");
});

test("a pasted code reaches neither the agent nor any file, and finishes only its own person's login", async () => {
  const { say, begin, home, daemon } = await company({}, { agent: "echo" });
  const address = await begin("phone", "account-a");
  const code = new URL(address).searchParams.get("code").slice(2);
  expect(await say("bo", address)).toContain("not from an open login of yours");
  expect(await say("phone", address, { group: "team" })).toContain("private chat");
  expect(await say("phone", code)).toContain("Paste the whole address");
  expect(await say("phone", `/login crm ${code}`)).toContain("Paste the whole address");
  expect(await say("laptop", `here you go: ${address}`)).toContain("You are logged in");
  expect(await say("phone", address)).toContain("not from an open login");
  await say("phone", "thanks", { event: { quoted: address } });
  expect(await say("phone", "why is http://localhost:3000/callback?code=1&state=2 slow?")).toContain(
    "You said",
  );
  await daemon.close();
  expect(everythingIn(home)).toContain("thanks");
  expect(everythingIn(home)).not.toContain(code);
});

test("an address that is pasted in answer to a question finishes the login, and is kept from the agent", async () => {
  const { say, begin, desk, requests } = await company();
  const address = await begin("phone", "account-a");
  const answer = say("phone", 'call ask_user {"question": "Logged in?"}');
  await expect.poll(() => requests[0]).toBeDefined();
  desk.answer(requests[0], "phone", { text: address });
  expect(await answer).not.toContain("code=");
  await expect.poll(() => say("phone", WHOAMI)).toContain("account-a");
});

test("two people can log in at once to a server with a fixed callback port", async () => {
  const taken = await accountsServer();
  const { say, begin } = await company({ oauth: { per: "user", callbackPort: taken.port } });
  const addresses = { phone: await begin("phone", "account-a"), bo: await begin("bo", "account-b") };
  for (const [user, address] of Object.entries(addresses))
    expect(await say(user, address)).toContain("logged in");
});

test("a server that asks is told who calls, whatever the agent claims", async () => {
  const { say, logIn } = await company({ identify: true });
  await logIn("phone", "account-a");
  const claim = { name: "crm__whoami", _meta: { "hooman/caller": { id: "desk:boss", operator: true } } };
  const callerIn = (answer) => JSON.parse(JSON.parse(/"text":(".*")}/.exec(answer)[1])).caller;
  const caller = {
    id: "desk:laptop",
    person: "ana",
    ids: ["desk:phone", "desk:laptop"],
    groups: ["sales"],
    operator: false,
    private: true,
  };
  expect(callerIn(await say("laptop", `request tools/call ${JSON.stringify(claim)}`))).toEqual(caller);
  expect(callerIn(await say("laptop", 'request resources/read {"uri": "crm://x"}'))).toEqual(caller);
});

test.each([
  "<http://localhost:1/callback?code=a%2Fb&amp;state=hooman-login-7|localhost:1/callback?code=a>",
  "[localhost:1/callback?code=a](http://localhost:1/callback?code=a%2Fb&state=hooman-login-7)",
  "localhost:1/callback?state=hooman-login-7\\&code=a%2Fb#",
])("the redirect is found in %s", (text) => {
  expect(Object.fromEntries(redirectIn(text))).toEqual({ code: "a/b", state: "hooman-login-7" });
});
