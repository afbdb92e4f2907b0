import { expect, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { filesHolding } from "../../../../packages/daemon/test/files.ts";
import { accountsServer } from "../../../../packages/mcp-pool/test/accounts-server.ts";
import { waitFor } from "../harness/index.ts";
import { company } from "./company.ts";

const postgres = usePostgres();

test("logins, blocks and the searchable history come along from an embedded store", async () => {
  const [url, crm] = [await postgres.database(), await accountsServer()];
  const { nodes, chat, agent, hold, say } = await company(null, ["old"], {
    servers: { crm: { url: crm.url, oauth: { per: "user" } } },
    config: { permissions: { allow: ["crm__*"] } },
  });
  const { old } = nodes.homes;
  await say(await crm.approve(await say("/login crm", "ana"), "account-a"), "ana");
  const unfinished = await crm.approve(await say("/login crm", "bo"), "account-b");
  await say("my zebrafish is ill", "ana");
  await old.json("people", "block", "chat:cy");
  const people = await old.json("people");
  await old.stop();
  await nodes.home("old", url);
  await old.json("store", "migrate");
  expect(filesHolding(old.path, [...crm.tokens.keys()][0])).toEqual([]);

  const fresh = await nodes.start("fresh", url);
  await nodes.holder(chat, old);
  expect(await fresh.json("people")).toEqual(people);
  const dropped = chat.say("let me in", { user: "cy" });
  await waitFor(() => chat.acked.includes(dropped));
  const turn = await hold("again", "ana");
  expect((await turn.call("crm__whoami")).text).toContain("account-a");
  expect((await turn.call("history_search", { query: "zebrafish" })).text).toContain("is ill");
  expect(await say(unfinished, "bo")).toContain("You are logged in");
  expect(agent.turnsOf("let me in")).toEqual([]);
});
