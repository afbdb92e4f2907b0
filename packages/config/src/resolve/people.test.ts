import { expect, test } from "vitest";
import { scratchHome } from "../../test/scratch-home.ts";

const servers = { slack: { channel: "slack" }, telegram: { channel: "telegram" }, matrix: { command: "m" } };
const people = { ana: ["telegram:41", "slack:U017", "local"] };
const groups = { oncall: ["ana", "slack:U022"], staff: ["@oncall", "matrix:@bo:example.com"] };
const home = (config) =>
  scratchHome({ "config.json": { agent: "echo", servers, people, groups, ...config } });
const operators = (...operators) => ({ permissions: { operators } });
const matching = (match) => ({ routes: [{ match }] });
const ANA = ["telegram:41", "slack:U017", "local:owner"];

test.each([
  ["ana", ANA],
  ["slack:U017", ANA],
  ["@staff", [...ANA, "slack:U022", "matrix:@bo:example.com"]],
  ["local:owner", ["local:owner"]],
])("the operator %s stands for %j", (name, ids) => {
  expect(home(operators(name)).load().permissions.operators).toEqual(ids);
});

test.each([
  [{ people: { ...people, bo: ["slack:U017"] } }, 'people.bo[0]: "slack:U017" is also an id of "ana"'],
  [{ people: { ...people, bo: ["local:owner"] } }, 'also an id of "ana"'],
  [{ people: { ...people, bo: ["local:bo"] } }, 'Write "local"'],
  [{ people: { ...people, bo: ["slakc:U1"] } }, 'Did you mean "slack"'],
  [{ people: { ...people, bo: ["slack:bo"] } }, "member ID"],
  [{ people: { ...people, bo: ["41"] } }, "a server and a user id"],
  [{ people: { ...people, bo: [] } }, "is empty"],
  [{ people: { ...people, "@bo": ["slack:U1"] } }, "is not a name"],
  [{ groups: { oncall: ["anna"] } }, 'groups.oncall[0]: no person is called "anna". Did you mean "ana"?'],
  [{ groups: { a: ["@b"], b: ["@a"] } }, "a member of itself"],
  [{ groups: { oncall: [] }, ...operators("@oncall") }, "has no members"],
  [operators("@oncal"), 'no group is called "oncal". Did you mean "oncall"?'],
  [operators("@constructor"), "no group is called"],
  [operators("oncall"), 'Did you mean "@oncall"?'],
  [matching({ user: ["ana", "@sales"] }), 'match.user[1]: no group is called "sales"'],
  [matching({ user: "zed" }), 'no person is called "zed"'],
  [matching({ server: "matrix", user: "anna" }), 'no person is called "anna"'],
  [matching({ user: "oncall" }), 'Write "@oncall"'],
  [matching({ user: [] }), "is empty"],
  [matching({ server: ["slack", "teams"] }), 'no server is called "teams"'],
  [matching({ server: "slack", session: ["C1", "#sales"] }), "channel ID"],
  [{ groups: {}, ...matching({ user: "@oncall" }) }, 'no group is called "oncall"'],
  [{ routes: [{ match: { user: ["ana", "U*"] } }, { match: { user: ["U1", "ana"] } }] }, "is never used"],
])("%j is refused by name", (config, words) => {
  expect(home(config).problems()).toEqual([expect.stringContaining(words)]);
});

test.each([
  matching({ user: ["U022", 42, "ana", "@staff", "matrix:@bo", "@bo:example.com"] }),
  matching({ server: "matrix", user: "zed" }),
  { people: {}, groups: {}, ...matching({ server: "matrix", user: "@ada" }) },
  { people: {}, groups: {}, ...matching({ user: "ada" }) },
])("%j is accepted", (config) => {
  expect(home(config).problems()).toEqual([]);
});
