import { expect, test } from "vitest";
import { ADA, AUTOMATION, EVE, FakeJira, HOOMAN } from "../../test/fake-jira.ts";
import { launch, start } from "../../test/start.ts";
import { serve } from "../index.ts";

test("a new issue, a comment and a change arrive as readable, automated events of one conversation", async () => {
  const { jira, host } = await start("polling", { JIRA_JQL: "project = OPS order by rank DESC" });
  jira.create("Not watched", { project: "WEB" });
  const issue = jira.create("Disk full");
  jira.comment(issue, "/stop");
  jira.change(issue, "Rank", "Ranked higher");
  jira.change(issue, "priority", "High");
  await expect
    .poll(() => host.events.map(({ content }) => content))
    .toEqual([
      "Ada created OPS-2 (Disk full)\n\nAbout Disk full",
      "Ada commented on OPS-2 (Disk full)\n\n/stop",
      "Ada changed OPS-2 (Disk full)\n\n- priority: (none) → High",
    ]);
  expect(host.events[1]).toMatchObject({
    automated: true,
    meta: { user: ADA.accountId, session: "OPS-2" },
    event: { issue: { status: "To Do", description: "About Disk full" } },
  });
});

test("strangers, apps and we ourselves start no turn, though a listed app may file an issue", async () => {
  const { jira, host } = await start("polling", {
    JIRA_ALLOW: [ADA, HOOMAN, AUTOMATION].map((each) => each.accountId).join(),
  });
  const issue = jira.create("Alert", { creator: AUTOMATION });
  for (const author of [EVE, HOOMAN, AUTOMATION, undefined, ADA]) jira.comment(issue, "hello", { author });
  await expect
    .poll(() => host.events.map(({ meta }) => meta?.user))
    .toEqual([AUTOMATION.accountId, ADA.accountId]);
});

test("downtime and a lagging search lose nothing and repeat nothing, over several pages", async () => {
  const jira = await new FakeJira().start();
  const issue = jira.create("Old", { created: "2020-01-01T00:00:00.000-0500" });
  const first = await launch({ env: jira.polling });
  await first.status("ok");
  jira.comment(issue, "seen");
  expect((await first.nextEvent()).content).toContain("seen");
  await expect.poll(() => [...first.records.keys()].some((key) => key.startsWith("inbox/"))).toBe(false);
  await first.close();

  for (const text of ["1", "2", "3"]) jira.comment(issue, text);
  jira.unindexed.add(jira.create("Late"));
  for (const summary of ["A", "B"]) jira.create(summary);
  const host = await launch({ env: jira.polling, records: first.records });
  await expect.poll(() => host.events).toHaveLength(5);
  jira.unindexed.clear();
  await expect.poll(() => host.events[5]?.content).toContain("Late");
  expect(
    host.events.filter(({ meta }) => meta?.session === issue.key).map(({ content }) => content.at(-1)),
  ).toEqual(["1", "2", "3"]);
});

test("with no filter and no webhook it is an ordinary tool server", async () => {
  const host = await launch({ kind: "base", env: (await new FakeJira().start()).env });
  expect(host.introduction.capabilities.experimental).toEqual({});
  expect((await host.listTools()).map(({ name }) => name)).not.toContain("reply");
});

test("an issue that cannot be read holds up no other", async () => {
  const { jira, host } = await start("polling");
  jira.comment(jira.create("Odd"), "", { body: 7 });
  jira.create("Fine");
  expect((await host.nextEvent()).content).toContain("Fine");
});

test("an issue that has not changed is not read again", async () => {
  const { jira, host } = await start("polling");
  jira.create("Quiet");
  await host.nextEvent();
  const polls = jira.callsTo(/search/).length;
  await expect.poll(() => jira.callsTo(/search/).length).toBeGreaterThan(polls + 3);
  expect(jira.callsTo(/changelog/)).toHaveLength(1);
});

test.each([1, 7])(
  "of an issue's long history only the end is read, and %i new changes all arrive",
  async (count) => {
    const { jira, host } = await start("polling");
    const created = "2020-01-01T00:00:00.000-0500";
    const issue = jira.create("Old", { created });
    for (let n = 0; n < 40; n++) {
      jira.comment(issue, "old", { created });
      jira.change(issue, "priority", "Low");
      issue.changes[n].created = created;
    }
    const news = Array.from({ length: count }, (_, n) => String(n));
    for (const text of news) jira.change(issue, "priority", text);
    jira.comment(issue, "!");
    await expect.poll(() => host.events.map(({ content }) => content.at(-1))).toEqual([...news, "!"]);
    expect(jira.callsTo(/comment/)).toHaveLength(1);
    // Changes that overflow the last page are found by reading them all.
    expect(jira.callsTo(/changelog/)).toHaveLength(count === 1 ? 2 : 25);
  },
);

test("a webhook's comment is read alone, and what we did ourselves is not read at all", async () => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Disk full");
  const comment = jira.comment(issue, "why?");
  for (const text of ["1", "2", "3"]) {
    await jira.notify("comment_created", issue, { comment: jira.comment(issue, text, { author: HOOMAN }) });
  }
  jira.change(issue, "status", "Done", HOOMAN);
  await jira.notify("jira:issue_updated", issue, { user: HOOMAN, changelog: issue.changes[0] });
  await jira.notify("comment_created", issue, { comment });
  expect((await host.nextEvent()).content).toContain("why?");
  expect(jira.callsTo(/issue/)).toHaveLength(2);
});

test("a comment that cannot be read for now is put off, not taken from the webhook", async () => {
  const { jira } = await start("webhooks");
  const issue = jira.create("Disk full");
  jira.intercept(/comment/, () => new Response("", { status: 502 }));
  expect(await jira.notify("comment_created", issue, { comment: jira.comment(issue, "why?") })).toBe(503);
});

test("a webhook gives only what it is about, once", async () => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Disk full");
  const comment = jira.comment(issue, "why?");
  jira.change(issue, "priority", "High");
  for (const event of ["comment_created", "comment_created", "jira:issue_updated", "comment_deleted"]) {
    expect(await jira.notify(event, issue, { comment })).toBe(200);
  }
  await jira.notify("jira:issue_created", jira.create("Replayed"), { timestamp: 1 });
  await jira.notify("jira:issue_updated", issue, { user: ADA, changelog: issue.changes[0] });
  await jira.notify("jira:issue_created", issue);
  await expect
    .poll(() => host.events.map(({ event }) => event?.kind))
    .toEqual(["comment", "change", "created"]);
});

test("a webhook that overtakes the API is heard from its own copy, unless that is restricted", async () => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Disk full", { project: "HELP" });
  const visibility = { type: "role", value: "Administrators" };
  await jira.notify("comment_created", issue, {
    comment: { id: "1", author: ADA, body: "secret", visibility },
  });
  await jira.notify("comment_created", issue, { comment: { id: "2", author: ADA, body: "*why?*" } });
  expect(await host.nextEvent()).toMatchObject({
    content: "Ada commented on HELP-1 (Disk full)\n\n*why?*",
    meta: { thread: "internal" },
  });
});

test("a history that is withheld costs no comment", async () => {
  const { jira, host } = await start("polling");
  jira.intercept(/changelog/, () => new Response("", { status: 403 }));
  jira.comment(jira.create("Disk full", { creator: EVE }), "why?");
  expect((await host.nextEvent()).content).toContain("why?");
});

test("a site that is away at the start is heard once it is back, also by the API's own address", async () => {
  const jira = await new FakeJira().start();
  jira.intercept(/myself/, () => new Response("Site temporarily unavailable", { status: 404 }));
  const host = await launch({ env: { ...jira.polling, JIRA_HOST: `${jira.url}/rest/api/3/` } });
  await host.status("ok");
  expect(host.statuses.map(({ state }) => state)).toEqual(["down", "ok"]);
});

test("with a filter, a webhook counts only for a matching issue, even before search knows it", async () => {
  const { jira, host } = await start("webhooks", { JIRA_JQL: "project = OPS" });
  for (const project of ["WEB", "OPS"]) {
    const issue = jira.create("New", { project });
    jira.unindexed.add(issue);
    await jira.notify("jira:issue_created", issue);
  }
  expect((await host.nextEvent()).meta?.session).toBe("OPS-2");
});

test("a webhook is refused if its signature is bad, and put off if Jira cannot be read", async () => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Disk full");
  expect(await jira.notify("jira:issue_created", issue, {}, "another secret")).toBe(401);
  expect((await host.status("degraded")).detail).toContain("JIRA_WEBHOOK_SECRET");
  jira.intercept(/issue/, () => new Response("<html>", { status: 502 }));
  expect(await jira.notify("jira:issue_created", issue)).toBe(503);
  expect(host.events).toEqual([]);
  expect(await jira.notify("jira:issue_created", issue)).toBe(200);
  await host.nextEvent();
  await host.status("ok");
});

test.each([
  ["JIRA_API_TOKEN", "an-expired-token"],
  ["JIRA_JQL", "projekt is OPS"],
])("a wrong %s is named in the status", async (name, value) => {
  const jira = await new FakeJira().start();
  const host = await launch({ env: { ...jira.polling, [name]: value } });
  expect((await host.status("down")).detail).toContain(name);
});

test("a token that Jira quietly ignores is not taken for an empty result", async () => {
  const { jira, host } = await start("polling");
  const headers = { "x-seraph-loginreason": "AUTHENTICATED_FAILED" };
  jira.intercept(/search/, () => Response.json({ issues: [] }, { headers }));
  await expect
    .poll(() => host.statuses)
    .toContainEqual({ state: "down", detail: expect.stringContaining("JIRA_API_TOKEN") });
});

test.each([
  [{ JIRA_JQL: "project = OPS" }, /JIRA_ALLOW is not set/],
  [{ JIRA_WEBHOOK_PORT: "8789" }, /JIRA_WEBHOOK_SECRET is not set/],
  [{ JIRA_ALLOW: "ada@example.com" }, /account ids/],
  [{ JIRA_EMAIL: "" }, /or else JIRA_ACCESS_TOKEN/],
])("%j is refused at the start", async (env, reason) => {
  const jira = await new FakeJira().start();
  await expect(serve({ ...jira.env, ...env })).rejects.toThrow(reason);
});
