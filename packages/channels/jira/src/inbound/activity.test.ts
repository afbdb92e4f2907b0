import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { ADA, CUSTOMER, EVE, FakeJira } from "../../test/fake-jira.ts";
import { launch, start } from "../../test/start.ts";

const internalProperty = { properties: [{ key: "sd.public.comment", value: { internal: true } }] };

test("a customer, the staff and a role each have a conversation, which holds only what they can read", async () => {
  const { jira, host } = await start("webhooks", { JIRA_ALLOW: "*" });
  const issue = jira.create("Refund", { project: "HELP", labels: ["fraud"] });
  const say = async (text, fields) => {
    await jira.notify("comment_created", issue, { comment: jira.comment(issue, text, fields) });
    return host.nextEvent();
  };
  await say("Where is it?", { author: CUSTOMER });
  const role = await say("legal says no", { jsdPublic: false, visibility: { type: "role", value: "Legal" } });
  const staff = await say("looks like fraud", { jsdPublic: false });
  const customer = await say("Well?", { author: CUSTOMER });
  expect([role, staff, customer].map(({ meta }) => meta.session)).toEqual([
    "HELP-1:role:Legal",
    "HELP-1",
    "HELP-1:customer",
  ]);
  expect(staff.event.earlier_comments).toMatchObject([{ text: "Where is it?" }]);
  expect(JSON.stringify(customer)).not.toMatch(/fraud|legal/);
});

test.each([
  [
    "the API gives it as public but for its property",
    (jira, issue) => jira.comment(issue, "hm", internalProperty),
  ],
  [
    "only its webhook is there yet, and calls it public",
    () => ({ id: "7", author: ADA, body: "hm", jsdPublic: true }),
  ],
])("the answer to an internal note is internal, even if %s", async (_, comment) => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Refund", { project: "HELP" });
  await jira.notify("comment_created", issue, { comment: comment(jira, issue) });
  await host.reply({ text: "Agreed.", meta: (await host.nextEvent()).meta });
  expect(jira.ourComments(issue)).toMatchObject([{ jsdPublic: false }]);
});

test("a comment brings its author's own files, and not another's that it names", async () => {
  const { jira, host } = await start("webhooks");
  const file = (id, filename, author) => ({ id, filename, author, size: 4, text: filename });
  const issue = jira.create("Crash", {
    attachment: [file("1", "a.log", ADA), file("2", "b.log", EVE), file("3", "c.log", ADA)],
  });
  await jira.notify("comment_created", issue, { comment: jira.comment(issue, "See a.log and b.log") });
  expect((await host.nextEvent()).attachments.map((path) => readFileSync(path, "utf8"))).toEqual(["a.log"]);
});

test("a filter on a project that does not exist is down, although a search would succeed", async () => {
  const jira = await new FakeJira().start();
  const host = await launch({ env: { ...jira.polling, JIRA_JQL: "project = OSP" } });
  expect((await host.status("down")).detail).toMatch(/JIRA_JQL.*'OSP' does not exist/);
  expect(host.statuses).toHaveLength(1);
});

test.each([2, -2])("a clock that jumps by %i days loses no poll and no webhook", async (days) => {
  const { jira, host } = await start("webhooks", { JIRA_JQL: "project = OPS", JIRA_POLL_SECONDS: "0.05" });
  const real = Date.now;
  const shifted = vi.spyOn(Date, "now").mockImplementation(() => real() + days * 86_400_000);
  onTestFinished(() => shifted.mockRestore());
  const polls = jira.callsTo(/search/).length;
  await vi.waitUntil(() => jira.callsTo(/search/).length > polls + 2, 20_000);
  const [, pushed] = [jira.create("Polled"), jira.create("Pushed")];
  jira.unindexed.add(pushed);
  await jira.notify("jira:issue_created", pushed);
  await expect.poll(() => host.events).toHaveLength(2);
});

test("an account id may be pasted as the address of a profile", async () => {
  const { jira, host } = await start("polling", {
    JIRA_ALLOW: "https://a.atlassian.net/jira/people/557058%3Aada?ref=x",
  });
  jira.create("Heard");
  expect((await host.nextEvent()).content).toContain("Heard");
});

test.each([
  [{ JIRA_ALLOW: "ada" }, /not names/],
  [{ JIRA_ALLOW: ADA.accountId }, /JIRA_ALLOW has no effect without JIRA_JQL/],
  [{ JIRA_POLL_SECONDS: "5" }, /JIRA_POLL_SECONDS has no effect/],
  [{ JIRA_WEBHOOK_HOST: "127.0.0.1" }, /JIRA_WEBHOOK_SECRET is not set/],
  [{ JIRA_ACCESS_TOKEN: "dummy-access-token" }, /Remove one/],
  [{ JIRA_SHARED: "OPS-1" }, /project keys/],
])("%j could never take effect, and is refused", async (env, reason) => {
  await expect(start("env", env)).rejects.toThrow(reason);
});

test.each(["polling", "webhooks"])(
  "with %s, an author's edit replaces their comment, and another's does not",
  async (mode) => {
    const { jira, host } = await start(mode);
    const issue = jira.create("Crash", { creator: EVE });
    const comment = jira.comment(issue, "at 5");
    const notify = (event) => mode === "webhooks" && jira.notify(event, issue, { comment });
    await notify("comment_created");
    const { id } = await host.nextEvent();
    for (const [updateAuthor, body] of [
      [EVE, "never"],
      [ADA, "at 6"],
    ]) {
      Object.assign(comment, { body, updateAuthor, updated: new Date(Date.now() + 5000).toJSON() });
      issue.fields.updated = comment.updated;
      await notify("comment_updated");
    }
    expect(await host.nextEvent()).toMatchObject({
      content: expect.stringMatching(/^Ada edited.*at 6$/s),
      replaces: id,
    });
  },
);

test("a poll makes one turn of a comment and the upload of its file", async () => {
  const { jira, host } = await start("polling");
  const issue = jira.create("Crash", { creator: EVE });
  jira.change(issue, "Attachment", "a.png");
  jira.comment(issue, "", { body: { type: "doc", content: [{ type: "media", attrs: { alt: "a.png" } }] } });
  expect((await host.nextEvent()).event.kind).toBe("comment");
});
