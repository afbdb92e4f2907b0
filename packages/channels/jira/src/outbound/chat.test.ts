import { expect, test } from "vitest";
import { start } from "../../test/start.ts";
import { adfToMarkdown } from "../adf/to-markdown.ts";

const developers = { type: "role", value: "Developers: core team" };
const security = { type: "group", value: "security" };

test.each([
  ["OPS", {}],
  ["OPS", { visibility: developers }],
  ["HELP", {}],
  ["HELP", { jsdPublic: false }],
  ["HELP", { jsdPublic: false, visibility: security }],
])("in %s, the answer to a comment with %j has the same audience", async (project, fields) => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Leak", { project });
  await jira.notify("comment_created", issue, { comment: jira.comment(issue, "why?", fields) });
  await host.reply({ text: "Because.", meta: (await host.nextEvent()).meta ?? {} });
  const [question, answer] = issue.comments.map(({ visibility, jsdPublic }) => ({ visibility, jsdPublic }));
  expect(answer).toEqual(question);
});

test("on a service desk, the answer to anything but a comment is an internal note", async () => {
  const { jira, host } = await start("webhooks");
  const issue = jira.create("Printer", { project: "HELP" });
  await jira.notify("jira:issue_created", issue);
  await host.reply({ text: "Triaged.", meta: (await host.nextEvent()).meta ?? {} });
  expect(issue.comments).toMatchObject([{ jsdPublic: false }]);
});

test("a tool cannot speak to more people than a restricted comment on the issue does", async () => {
  const { jira, call } = await start("env");
  const issue = jira.create("Leak");
  const comment = (visibility?: string) => call("add_comment", { issue: issue.key, text: "a", visibility });
  jira.comment(issue, "secret", { visibility: developers });
  for (const text of ["open", "open", "open"]) jira.comment(issue, text);
  await comment();
  await expect(comment("group:everybody")).rejects.toThrow(/Use the visibility role:Developers/);
  jira.comment(issue, "more secret", { visibility: security });
  await expect(comment()).rejects.toThrow(/group:security or role:Developers/);
  await comment("group:security");
  expect(jira.ourComments(issue).map(({ visibility }) => visibility)).toEqual([developers, security]);
});

test("a file is attached, but not beside a restricted comment", async () => {
  const { jira, host } = await start("env");
  const [open, restricted] = [jira.create("Open"), jira.create("Leak")];
  jira.comment(restricted, "secret", { visibility: security });
  for (const { key } of [open, restricted]) {
    await host.reply({ text: "", attachments: [import.meta.filename], meta: { session: key } });
  }
  expect(open.fields.attachment).toMatchObject([{ filename: "chat.test.ts" }]);
  expect(restricted.fields.attachment).toEqual([]);
  expect(jira.ourComments(restricted)).toMatchObject([{ visibility: security }]);
});

test("a comment whose response was lost is not posted twice", async () => {
  const { jira, host } = await start("env");
  const issue = jira.create("Flaky");
  jira.intercept(/POST .*comment/, (proceed) => proceed().then(() => new Response("", { status: 504 })));
  const reply = { reply_id: "r1", text: "Once.", meta: { session: issue.key, thread: "everyone" } };
  await expect(host.reply(reply)).rejects.toThrow(/504/);
  await host.reply(reply);
  expect(issue.comments).toHaveLength(1);
});

test("a comment that cannot be understood holds up no reply", async () => {
  const { jira, host } = await start("env");
  const issue = jira.create("Odd");
  jira.comment(issue, "", { body: 7 });
  await host.reply({ text: "Noted.", meta: { session: issue.key, thread: "everyone" } });
  expect(jira.ourComments(issue)).toHaveLength(1);
});

test("Markdown whose document is too long for one comment takes several, in order", async () => {
  const { jira, host } = await start("env");
  const issue = jira.create("Long");
  const text = Array.from({ length: 1000 }, (_, index) => `- *${index}*`).join("\n");
  await host.reply({ text, meta: { session: issue.key, thread: "everyone" } });
  expect(issue.comments.length).toBeGreaterThan(1);
  expect(issue.comments.map(({ body }) => adfToMarkdown(body)).join("\n")).toBe(text);
});
