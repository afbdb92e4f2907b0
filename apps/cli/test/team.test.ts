import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, FakeServer, startHome, waitFor } from "./harness/index.ts";

const RESOLVED = "notifications/hooman/channel/resolved";

/** Does as it is told: `$ COMMAND` is its shell, and anything else the name of a tool. */
function obedient() {
  return new FakeAgent(async (turn) => {
    if (turn.content.startsWith("$ ")) return (await turn.permit(turn.content.slice(2))) ? "ran" : "refused";
    const { text, isError } = await turn.call(turn.content, { key: "OPS-1", password: "hunter2" });
    return isError ? "refused" : text;
  });
}

/** A team's bot: Slack, where olga is operator, and Jira, which cannot show an approval. */
async function startTeam({ daemon = {} } = {}) {
  const slack = new FakeChannel();
  const tools = { get_issue: () => "an issue", close_issue: () => "closed", delete_issue: () => "deleted" };
  const jira = new FakeChannel({ features: ["ack", "reply"], tools });
  const shop = new FakeServer({ tools: { buy: () => "bought" } });
  const cron = new FakeChannel({ features: ["ack", "return"], tools: { add: () => "scheduled" } });
  const config = {
    permissions: { allow: ["jira__get_*", "cron__*"], deny: ["jira__delete_*"], operators: ["slack:olga"] },
    routes: [
      { match: { server: "jira" }, tools: ["jira__*"], escalateTo: { server: "slack", session: "ops" } },
    ],
    daemon,
  };
  const agent = obedient();
  const home = await startHome({ servers: { slack, jira, shop, cron }, agent, config });
  return { home, slack, jira, shop, cron, agent, config };
}

/** Sends a message, and gives the approval that it leads to in `approver`, and its reply to come. */
async function request(channel, content, options = {}, approver = channel) {
  const before = approver.approvals.length;
  const reply = channel.exchange(content, options).then(({ text }) => text);
  return { reply, approval: await waitFor(() => approver.approvals[before]) };
}

test("one member asks and another taps Allow: it is refused, and still open for the first", async () => {
  const { slack, shop } = await startTeam();
  const { approval, reply } = await request(slack, "shop__buy");
  expect(approval).toMatchObject({ tool_name: "shop__buy", approvers: ["ana", "olga"] });

  slack.decide(approval, "allow_once", "bob");
  await slack.exchange("/status", { session: "elsewhere" });
  expect([shop.calls, slack.received(RESOLVED)]).toEqual([[], []]);

  slack.decide(approval, "allow_once", "ana");
  expect(await reply).toBe("bought");
  expect(slack.received(RESOLVED)).toEqual([
    { request_id: approval.request_id, outcome: "allowed", user: "ana" },
  ]);
});

test("a member's shell needs an operator, whose Always holds for that member and command across a restart", async () => {
  const { home, slack } = await startTeam();
  const { approval, reply } = await request(slack, "$ git status");
  expect(approval).toMatchObject({ input_preview: "git status", approvers: ["olga"] });
  slack.decide(approval, "deny", "ana");
  slack.decide(approval, "allow_always", "olga");
  expect(await reply).toBe("ran");

  await home.stop();
  await home.start();
  expect((await slack.exchange("$ git status")).text).toBe("ran");
  for (const [content, user] of [
    ["$ git status; reboot", "ana"],
    ["$ git status", "bob"],
  ]) {
    const other = await request(slack, content, { user });
    slack.decide(other.approval, "deny", "olga");
    expect(await other.reply).toBe("refused");
  }
  expect((await slack.exchange("$ git status", { session: "dm", private: true })).text).toBe("refused");
});

test("a ticket is held to its route and its rules, and the rest is escalated to the operators' chat", async () => {
  const { slack, jira, shop } = await startTeam();
  const ticket = { session: "OPS-1", user: "olga", automated: true };
  const answers = [];
  for (const tool of ["jira__get_issue", "jira__delete_issue", "shop__buy"]) {
    answers.push((await jira.exchange(tool, ticket)).text);
  }
  expect([answers, slack.approvals, shop.calls]).toEqual([["an issue", "refused", "refused"], [], []]);

  const { approval, reply } = await request(jira, "jira__close_issue", ticket, slack);
  expect(approval).toMatchObject({ meta: { session: "ops" }, approvers: ["olga"] });
  expect(approval.description).toContain("jira:olga in OPS-1");
  slack.decide(approval, "deny");
  jira.decide(approval, "deny", "olga");
  await jira.exchange("/status", { session: "OPS-2" });
  slack.decide(approval, "allow_once", "olga");
  expect(await reply).toBe("closed");
  expect(jira.calls.map(({ name }) => name)).toEqual(["get_issue", "close_issue"]);
});

test("with every slot waiting for an approval, neither an answer nor /stop waits for a slot", async () => {
  const { slack, shop } = await startTeam({ daemon: { sessions: { max: 2 } } });
  const first = await request(slack, "shop__buy", { session: "a" });
  const second = await request(slack, "shop__buy", { session: "b", user: "bob" });
  const third = slack.exchange("jira__get_issue", { session: "c" });

  slack.say("/stop", { session: "b", user: "bob" });
  expect(await second.reply).toMatch(/Stopped/);
  await expect
    .poll(() => slack.received(RESOLVED))
    .toEqual([{ request_id: second.approval.request_id, outcome: "cancelled" }]);
  slack.decide(second.approval, "allow_once", "bob");
  slack.decide(first.approval, "allow_once", "ana");
  expect([await first.reply, (await third).text, shop.calls.length]).toEqual(["bought", "an issue", 1]);
});

test("a scheduled turn asks the chat that scheduled it, and cannot schedule more", async () => {
  const { slack, cron } = await startTeam();
  await slack.exchange("cron__add", { thread: "t1" });
  const { _meta } = cron.calls[0];
  expect(_meta["hooman/caller"]).toEqual({ id: "slack:ana", operator: false });
  const due = { session: "job-1", user: "cron", automated: true, return: _meta["hooman/return"] };

  cron.say("shop__buy", due);
  const approval = await waitFor(() => slack.approvals[0]);
  expect(approval).toMatchObject({ meta: { session: "general", thread: "t1" }, approvers: ["ana", "olga"] });
  slack.decide(approval, "allow_once", "ana");
  expect(await waitFor(() => slack.replies[1])).toMatchObject({
    text: "bought",
    meta: { session: "general" },
  });

  cron.say("cron__add", due);
  expect((await waitFor(() => cron.calls[1]))._meta).not.toHaveProperty("hooman/return");
  const forged = cron.say("shop__buy", { ...due, return: "made-up" });
  await expect.poll(() => cron.rejected).toMatchObject([{ id: forged, retry: false }]);
});

test("a rule that is added to the file binds a request that is already open", async () => {
  const { home, slack, shop, agent, config } = await startTeam();
  const { approval, reply } = await request(slack, "shop__buy");
  await home.write("config.json", { agent, ...config, permissions: { deny: ["shop__*", "jira__*"] } });
  const probe = async () => (await slack.exchange("jira__get_issue", { session: "probe" })).text;
  await expect.poll(probe, { interval: 100 }).toBe("refused");
  slack.decide(approval, "allow_once", "ana");
  expect([await reply, shop.calls]).toEqual(["refused", []]);
});

test("a job that is scheduled while the scheduler still starts has its way back all the same", async () => {
  const { home, slack, cron } = await startTeam();
  await slack.exchange("cron__add");
  await home.stop();
  const { initialize } = cron.handlers;
  cron.handlers.initialize = async () => {
    await waitFor(() => home.daemon.output.includes("Allowed cron__add"));
    return initialize();
  };
  const earlier = slack.connection;
  const started = home.start(["--debug"]);
  await waitFor(() => slack.connection !== earlier && slack.ready);
  await Promise.all([slack.exchange("cron__add"), started]);
  expect(cron.calls[1]._meta["hooman/return"]).toBe(cron.calls[0]._meta["hooman/return"]);
});
