import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { EVE, FakeWhatsApp } from "../../../packages/channels/whatsapp/test/fake-whatsapp.ts";
import { filesHolding } from "../../../packages/daemon/test/files.ts";
import { accountsServer } from "../../../packages/mcp-pool/test/accounts-server.ts";
import { FakeAgent, FakeChannel, FakeServer, Home, startHome, waitFor } from "./harness/index.ts";

const SECRET = "the-hook-secret-of-this-test";
const ORDERS = {
  1: { owner: `whatsapp:${EVE.from}`, item: "a teapot" },
  2: { owner: "whatsapp:1", item: "a ring" },
};

/** Calls the tool that a message names, as in `use shop__refund {"order": 1}`, and repeats anything else. */
async function obey(turn) {
  const [, tool, input] = /use (\w+) (\{.*\})/.exec(turn.content) ?? [];
  return tool ? (await turn.call(tool, JSON.parse(input))).text : `re: ${turn.content}`;
}

async function openCompany() {
  const [slack, whatsapp, crm] = await Promise.all([
    new FakeSlack().start(),
    new FakeWhatsApp().start(),
    accountsServer(),
  ]);
  const shop = new FakeServer({
    tools: {
      refund: ({ order }) => `refunded ${order}`,
      order: ({ id }, { _meta }) =>
        ORDERS[id].owner === _meta["hooman/caller"].id ? ORDERS[id].item : "not yours",
    },
  });
  shop.entry = { identify: true };
  const desk = new FakeChannel();
  const hook = {
    WEBHOOK_PORT: "0",
    WEBHOOK_ALERT_SECRET: SECRET,
    WEBHOOK_ALERT_PROMPT: "triage this",
    WEBHOOK_ALERT_FILTER: "status=firing",
  };
  const home = await startHome({
    agent: new FakeAgent(obey),
    servers: {
      slack: { channel: "slack", env: { ...slack.env, SLACK_ALLOW: "UADA,UBOB,UEVE" } },
      whatsapp: { channel: "whatsapp", env: { ...whatsapp.env, WHATSAPP_ALLOW: "*" } },
      webhook: { channel: "webhook", env: hook },
      cron: { channel: "cron" },
      crm: { url: crm.url, oauth: { per: "user" } },
      shop,
      desk,
    },
    config: {
      people: { ada: ["slack:UADA"], bob: ["slack:UBOB"], eve: ["slack:UEVE"] },
      groups: { finance: ["ada", "bob"] },
      permissions: { allow: ["crm__*", "cron__*"] },
      routes: [
        { match: { server: "webhook" }, tools: [], replyTo: { server: "slack", session: "COPS" } },
        { match: { server: "whatsapp" }, tools: ["shop__order"], permissions: { allow: ["shop__order"] } },
        { match: { server: "slack" }, permissions: { approvers: ["@finance"], selfApproval: false } },
      ],
    },
  });
  await waitFor(() =>
    ["slack", "whatsapp", "webhook"].every((name) =>
      home.log.some(({ msg, server }) => msg === "ok" && server === name),
    ),
  );
  const posted = (channel, pattern) =>
    waitFor(() => slack.posts.find((post) => post.channel === channel && pattern.test(post.shown)));
  return { slack, whatsapp, crm, shop, desk, home, posted };
}

test("a company runs on one daemon, erases a person, and comes back from a backup", {
  timeout: 120_000,
}, async () => {
  const { slack, whatsapp, crm, shop, desk, home, posted } = await openCompany();

  // An alert is triaged into a channel.
  const [url] = /http:[^"]*\/hooks\/alert/.exec(JSON.stringify(await home.json("status")));
  const alert = async (status) =>
    (
      await fetch(url, {
        method: "POST",
        body: JSON.stringify({ status }),
        headers: { authorization: `Bearer ${SECRET}` },
      })
    ).status;
  expect([await alert("resolved"), await alert("firing")]).toEqual([200, 202]);
  await posted("COPS", /re: triage this/);

  // A refund needs a second person.
  slack.say('<@UBOT> use shop__refund {"order": 7}', { channel: "CGENERAL" });
  const request = await waitFor(() =>
    slack.posts.find(({ blocks }) => blocks?.some(({ type }) => type === "actions")),
  );
  slack.tap(request, /^Allow$/, "UADA");
  await waitFor(() => slack.callsTo(/postEphemeral/)[0]);
  expect(shop.calls).toEqual([]);
  slack.tap(request, /^Allow$/, "UBOB");
  await posted("CGENERAL", /refunded 7/);

  // Two people reach one server under their own logins.
  const [ada, eve] = [
    { channel: "DADA", user: "UADA" },
    { channel: "DEVE", user: "UEVE" },
  ];
  for (const chat of [ada, eve]) {
    slack.say("!login crm", chat);
    const { blocks } = await posted(chat.channel, /./);
    slack.say(await crm.approve(JSON.stringify(blocks).replaceAll('"', " "), `account-${chat.user}`), chat);
    await posted(chat.channel, /You are logged in/);
  }
  for (const chat of [ada, eve]) {
    slack.say("use crm__whoami {}", chat);
    await posted(chat.channel, new RegExp(`account-${chat.user}`));
  }

  // A guest can look up only their own order.
  for (const line of ['shop__order {"id": 1}', 'shop__order {"id": 2}', 'shop__refund {"order": 1}']) {
    const before = whatsapp.texts.length;
    await whatsapp.say(`use ${line}`, EVE);
    await waitFor(() => whatsapp.texts.length > before);
  }
  expect(whatsapp.texts).toEqual(["a teapot", "not yours", expect.not.stringContaining("refunded")]);

  // One person is erased.
  slack.say("my zebrafish is ill", { ...eve, files: [slack.share("x-ray.txt", "a zebrafish")] });
  await posted("DEVE", /re: my zebrafish/);
  slack.say('use cron__add_job {"schedule": "0 9 * * *", "prompt": "feed the zebrafish"}', eve);
  await posted("DEVE", /0 9/);
  slack.say("<@UBOT> who feeds the zebrafish", {
    channel: "CGENERAL",
    user: "UEVE",
    thread_ts: request.thread_ts,
  });
  await posted("CGENERAL", /who feeds/);
  expect(filesHolding(home.path, "zebrafish").join()).toMatch(/state\/attachments.*hooman.db.*workspaces/);
  expect((await home.run("people", "erase", "eve")).errors).toContain("--yes");
  expect(await home.json("people", "erase", "eve", "--yes")).toMatchObject({ jobs: 1 });
  expect(filesHolding(home.path, "zebrafish")).toEqual([]);
  expect(readdirSync(join(home.path, "state/mcp/logins/people"))).toHaveLength(1);
  expect((await home.run("people")).output).toMatch(/eve .*blocked/);

  // A backup that is taken under load restores whole.
  mkdirSync(join(home.path, "workspaces/notes"));
  writeFileSync(join(home.path, "workspaces/notes/plan.md"), "the plan");
  const load = (count) =>
    Promise.all(Array.from({ length: count }, (_, n) => desk.exchange("work", { session: `s${n}` })));
  await load(10);
  const file = join(home.path, "company.tar.gz");
  let saved: unknown;
  const saving = home.run("backup", file).then((result) => {
    saved = result;
  });
  while (!saved) await load(10);
  await saving;
  expect(saved).toMatchObject({ code: 0, output: expect.stringContaining("WEBHOOK_ALERT_SECRET") });

  const next = new Home();
  expect(await next.run("restore", file)).toMatchObject({ code: 0 });
  expect(existsSync(join(next.path, "workspaces/notes/plan.md"))).toBe(true);
  for (const text of [SECRET, slack.env.SLACK_BOT_TOKEN, "zebrafish"])
    expect(filesHolding(next.path, text)).toEqual([]);
  const everything = async (from) =>
    (await from.json("events", "--state", "finished", "--state", "set-aside", "--limit", "100000")).messages
      .map(({ id, preview }) => [id, preview])
      .reverse();
  const restored = await everything(next);
  expect(restored.filter(([, preview]) => preview === "work").length).toBeGreaterThanOrEqual(10);
  expect(restored).toEqual((await everything(home)).slice(0, restored.length));
});
