import { expect, test } from "vitest";
import { ALERT, callAs, outsider, TERMINAL } from "../../../../channel-protocol/test/callers.ts";
import { ADA, CUSTOMER } from "../../test/fake-jira.ts";
import { launch, start } from "../../test/start.ts";

const event = (session, thread, { accountId: user } = ADA) => ({
  ...ALERT,
  origin: { user, session, thread },
});
const customer = event("HELP-1:customer", "everyone", CUSTOMER);
const onIssue = (issue) => ({
  get_issue: { issue },
  list_comments: { issue },
  get_attachment: { issue, id: "1" },
  list_transitions: { issue },
  update_issue: { issue, summary: "a" },
  assign_issue: { issue, account_id: null },
  transition_issue: { issue, to: "Done" },
  add_comment: { issue, text: "a" },
  add_attachment: { issue, filename: "a", content: "a" },
  link_issues: { issue: "HELP-1", relation: "blocks", other: issue },
  move_to_sprint: { sprint: 70, issues: [issue] },
});
const onSite = {
  search_issues: { jql: "project = OPS" },
  create_issue: { project: "OPS", summary: "a" },
  list_projects: {},
  find_users: { query: "Ada" },
  list_fields: {},
  list_boards: { project: "OPS" },
  list_sprints: { board: 7 },
};

async function site(env = {}) {
  const { jira, host } = await start("env", env);
  const attachment = [CUSTOMER, ADA].map((author, at) => ({
    id: `${at + 1}`,
    filename: "a",
    size: 1,
    text: "a",
    author,
  }));
  const help = jira.create("Refund", { project: "HELP", labels: ["fraud"], attachment });
  jira.comment(help, "public");
  jira.comment(help, "internal", { jsdPublic: false });
  jira.comment(help, "legal", { visibility: { type: "role", value: "Legal" } });
  jira.create("Open");
  jira.create("Secured", { security: { name: "Board" } });
  jira.create("Elsewhere", { project: "WEB" });
  return { jira, host };
}

test.each([
  ["a member of another platform", outsider("41"), {}],
  ["a webhook", ALERT, {}],
  ["a guest, although the project is shared", { ...outsider("41"), guest: true }, { JIRA_SHARED: "*" }],
  ["a customer, although the project is shared", customer, { JIRA_SHARED: "*" }],
])("no tool opens to %s", async (_, caller, env) => {
  const { jira, host } = await site(env);
  const calls = { ...onIssue("OPS-2"), ...onSite };
  expect((await host.listTools()).map(({ name }) => name).sort()).toEqual(Object.keys(calls).sort());
  for (const [name, input] of Object.entries(calls))
    await expect(callAs(host, caller)(name, input)).rejects.toThrow(/JIRA_SHARED|customer/);
  expect(jira.callsTo(/^(POST|PUT)/)).toEqual([]);
});

test.each([
  [customer, ["public"]],
  [event("HELP-1", "internal"), ["internal", "public"]],
  [event("HELP-1:role:Legal", "role:Legal"), ["legal", "public"]],
  [outsider("41"), ["internal", "public"]],
  [TERMINAL, ["legal", "internal", "public"]],
])("%j reads the comments %j", async (caller, texts) => {
  const call = callAs((await site({ JIRA_SHARED: "help" })).host, caller);
  const pages = await Promise.all([0, 2].map((start) => call("list_comments", { issue: "HELP-1", start })));
  expect(pages.flatMap(({ comments }) => comments.map(({ text }) => text))).toEqual(texts);
});

test("a customer's turn sees neither the staff's fields nor their files", async () => {
  const call = callAs((await site()).host, customer);
  expect(JSON.stringify(await call("get_issue", { issue: "HELP-1" }))).not.toContain("fraud");
  await expect(call("get_issue", { issue: "HELP-1", fields: ["labels"] })).rejects.toThrow(
    "Only an operator",
  );
  expect((await call("get_attachment", { id: "1" })).text).toBe("a");
  await expect(call("get_attachment", { id: "2" })).rejects.toThrow("no attachment 2");
});

test("a shared project is open, but for its secured issues, and a search cannot leave it", async () => {
  const { host } = await site({ JIRA_SHARED: "OPS" });
  const call = callAs(host, outsider("41"));
  for (const [name, input] of Object.entries(onSite)) await call(name, input);
  await call("transition_issue", { issue: "OPS-2", to: "Done" });
  for (const issue of ["OPS-3", "WEB-4", "WEB-99"])
    await expect(call("get_issue", { issue })).rejects.toThrow("out of reach");
  await expect(call("get_attachment", { issue: "OPS-2", id: "1" })).rejects.toThrow("no attachment");
  await expect(call("update_issue", { issue: "OPS-2", fields: { security: null } })).rejects.toThrow(
    "Only an operator",
  );
  await expect(call("update_issue", { issue: "OPS-2", parent: "WEB-4" })).rejects.toThrow("out of reach");
  expect((await call("list_projects")).items).toMatchObject([{ key: "OPS" }]);
  const search = async (jql) => (await call("search_issues", { jql })).issues.map(({ key }) => key);
  expect(await search("project = OPS ORDER BY created ASC")).toEqual(["OPS-2"]);
  expect(await search("project = WEB")).toEqual([]);
  await expect(search("project = WEB) OR (project = OPS")).rejects.toThrow("brackets");
  await expect(search('"comment" ~ "legal"')).rejects.toThrow("Only an operator");
});

test("a server with only tools still asks its host who calls", async () => {
  const { jira } = await site();
  expect((await launch({ env: jira.env })).introduction.capabilities.experimental).toEqual({
    "hooman/channel/caller": {},
  });
});
