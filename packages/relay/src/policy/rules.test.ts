import type { AgentAction } from "@hooman/core";
import { expect, test } from "vitest";
import { callOf, SERVERS, shell, stage } from "../../test/stage.ts";
import type { Action } from "../action.ts";
import { checkPermissions, compilePolicy, deniedKinds, denyRulesOnly } from "./policy.ts";
import { findAllowance, findDenial } from "./rules.ts";

const servers = [...SERVERS, "My Files", "jira__admin", "a-b", "a_b"];
const edit = (...paths: string[]): AgentAction => ({
  kind: "edit",
  title: "Edit",
  input: {},
  paths,
  diffs: [],
});

test.each<[string, Action, boolean, boolean]>([
  // The rule, the action, whether it would allow it, and whether it would deny it.
  ["jira__get_*", callOf("jira__get_issue"), true, true],
  ["jira__get_*", callOf("jira__delete_issue"), false, false],
  ["jira__get", callOf("jira__get_issue"), false, false],
  ["my_files__read", callOf("My Files__read"), true, true],
  ["My Files__read", callOf("My Files__read"), true, true],
  ["*__get_*", callOf("shop__get_price"), true, true],
  ["*delete*", callOf("shop__delete_all"), true, true],
  ["jira__*", callOf("jira__admin__wipe"), false, true],
  ["a_b__*", callOf("a-b__x"), false, true],
  ["shop__buy", callOf("shop__BUY"), false, true],
  ["shop__buy_1f2e", { ...callOf("shop__buy!"), name: "shop__buy_1f2e" }, false, true],
  ["shop__buy", { ...callOf("shop__buy"), name: "0_buy" }, true, true],
  ["send_file", callOf("send_file"), true, true],
  ["send_file", { ...callOf("shop__send_file"), name: "send_file" }, false, true],
  ["*__*", shell("ls"), false, false],
  ["*", shell("ls"), true, true],
  ["agent:*", callOf("shop__buy"), false, false],
  ["agent:execute", shell("ls"), true, true],
  ["agent:read", shell("ls"), false, false],
  ["agent:execute(git status)", shell("git status"), true, true],
  ["agent:execute(git status)", shell("git status; rm -r ."), false, false],
  ["agent:execute(git status)", shell("git status\nrm -r ."), false, false],
  ["agent:execute(git status)", { ...shell("rm -r ."), title: "git status" }, false, true],
  ["agent:execute(git status)", { ...shell(""), paths: ["git status"] }, false, false],
  ["agent:execute(git push)", shell(" git  push "), false, true],
  ["agent:execute(ls *.log)", shell("ls *.log"), true, true],
  ["agent:execute(ls *.log)", shell("ls; rm a.log"), false, false],
  ["agent:execute(ls *.log)", shell("ls a; rm a.log"), false, true],
  ["agent:execute(echo $(date))", shell("echo $(date)"), true, true],
  ["agent:edit(/a)", edit("/a"), true, true],
  ["agent:edit(/a)", edit("/a", "/b"), false, true],
  ["agent:edit(/a)", edit("/b/../a"), false, true],
  ["agent:edit(/a)", edit(), false, false],
  [
    "agent:fetch(https://a.example/)",
    { ...edit(), kind: "fetch", input: { url: "https://a.example/" } },
    true,
    true,
  ],
])("%s against action %#", (rule, action, allows, denies) => {
  const { allow, deny } = compilePolicy({ servers, allow: [rule], deny: [rule] });
  expect([Boolean(findAllowance(allow, action)), Boolean(findDenial(deny, action))]).toEqual([
    allows,
    denies,
  ]);
});

test.each([
  ["jria__*", 'names no configured server. Did you mean "jira"?'],
  ["Shop__*", 'Did you mean "shop"?'],
  ["github__*", "Choose from: slack, jira"],
  ["*hub__*", "names no configured server"],
  ["shop", 'Did you mean "shop__*"?'],
  ["shop.*", 'Did you mean "shop__*"?'],
  ["shop__", 'Did you mean "shop__*"?'],
  ["sendfile", 'Did you mean "send_file"?'],
  ["", "names no configured server or tool"],
  ["shop__buy ", "is no tool's name"],
  ["shop__buy(milk)", "does not bind arguments"],
  ["Bash(rm:*)", "does not bind arguments"],
  ["agent:exceute", 'Did you mean "execute"?'],
  ["agent:execute(rm", "is not a rule"],
  ["agent:execute()", "is not a rule"],
  ["agent:execute(rm:*)", 'Write " *" in its place'],
])("the deny rule %j stops the start with %j", (rule, message) => {
  const check = () => checkPermissions({ servers, deny: ["shop__*", rule] });
  expect(check).toThrow(`permissions.deny[1]: "${rule}"`);
  expect(check).toThrow(message);
});

test.each([
  ["agent:execute(* --help)", 'allow the whole kind with "agent:execute"'],
  ["agent:execute(git * --help)", "only at its end"],
  ["agent:execute(cd app && npm test*)", "a rule of its own"],
  ["agent:execute(CI=1 npm test*)", "one plain command"],
  ["agent:fetch(https://*.example.com/a)", "wildcard in the wrong place"],
  ["agent:fetch(https://example.com*)", "wildcard in the wrong place"],
  ["agent:search(todo*)", "has a wildcard"],
  ["agent:execute(ls )", "Remove the spaces"],
  ["agent:edit(../notes.md)", "absolute path"],
  ["agent:read(~/notes.md)", "absolute path"],
  ["agent:read(/srv/docs/)", '"/srv/docs/**"'],
  ["agent:switch_mode(plan)", "Remove its brackets"],
  ["shop__buy,shop__sell", "an item of its own"],
])("the allow rule %j stops the start with %j", (rule, message) => {
  expect(() => checkPermissions({ servers, allow: [rule] })).toThrow(
    expect.objectContaining({ code: "invalid_permissions", message: expect.stringContaining(message) }),
  );
});

test.each([
  [["agent:execute", "agent:edit(/a)", "shop__*"], ["execute"]],
  [["shell"], ["execute"]],
  [["agent:fetch(*)"], ["fetch"]],
  [["agent:execute(rm *)", "*__*"], []],
  [["*"], expect.arrayContaining(["read", "edit", "execute", "fetch", "other"])],
])("the deny rules %j switch off whole kinds", (deny, kinds) => {
  expect(deniedKinds({ servers, deny, actionTools: { shell: "execute" } })).toEqual(kinds);
});

test("an allow rule that could mean two servers is refused", () => {
  expect(() => checkPermissions({ servers: ["A-B", "a b"], allow: ["a_b__*"] })).toThrow(
    'could mean "A-B" or "a b"',
  );
});

test.each([
  ["slak:U1", 'Did you mean "slack"?'],
  ["U1", 'Write "server:user"'],
  ["slack:", 'Write "server:user"'],
  ["slack:*", "has a wildcard"],
])("the operator %j stops the start", (operator, message) => {
  expect(() => checkPermissions({ servers, operators: [operator] })).toThrow(message);
});

test("an operator's id may hold colons, and its server may be a slug or the local channel", () => {
  const operators = ["jira:557058:f5", "my_files:me", "local:owner"];
  expect([...compilePolicy({ servers, operators, operatorChannel: "local" }).operators]).toEqual([
    ["jira", ["557058:f5"]],
    ["My Files", ["me"]],
    ["local", ["owner"]],
  ]);
});

test("denying the host's shell tool denies every agent's shell, and it cannot be allowed by that name", () => {
  const actionTools = { shell: "execute", file_read: "read" };
  const judge = denyRulesOnly({ servers, actionTools, deny: ["shell"] });
  const actions = [callOf("shell"), shell("ls"), callOf("file_read"), edit("/a")];
  expect(actions.map((action) => judge(action).allowed)).toEqual([false, false, true, true]);
  expect(() => checkPermissions({ servers, actionTools, allow: ["shell"] })).toThrow('"agent:execute"');
});

test("deny rules can be applied alone", () => {
  const judge = denyRulesOnly({ servers, deny: ["shop__*"] });
  expect([judge(callOf("shop__buy")).allowed, judge(callOf("jira__wipe")).allowed]).toEqual([false, true]);
});

test.each([
  [".env", "/app/.env", false],
  ["./keys/*", "/app/keys/a", false],
  ["~/.ssh/*", "/home/ana/.ssh/id", false],
  ["~/.ssh", "/home/ana/.ssh/id", false],
  ["/etc/", "/etc/passwd", false],
  ["/etc", "/etcetera/a", true],
  [".env", "/app/example.env", true],
  ["/etc/*", "/app/etc/a", true],
])("with agent:read(%s) denied, whether %s may be read is %s", async (file, path, allowed) => {
  const { permit } = stage({ yolo: true, deny: [`agent:read(${file})`] });
  expect(await permit({ kind: "read", title: "Read", input: {}, paths: [path], diffs: [] })).toBe(allowed);
});
