import { expect, test } from "vitest";
import { host, startedHost } from "../../test/host.ts";

const people = { ana: ["desk:phone", "desk:laptop"] };
const groups = { interns: ["ana", "desk:bo"] };
const routes = [{ name: "support", match: { session: "help" } }];
const settings = (budget) => ({ people, groups, routes, budgets: [{ window: "month", ...budget }] });

/** Each turn is `user` or `user#group`, and ends in `!` if it is to be refused. */
test.each([
  [{ per: "user", turns: 2 }, "phone laptop phone! bo", ["ana"]],
  [{ per: "all", turns: 2 }, "bo cy#help di!", ["all"]],
  [{ per: "user", match: { group: "interns" }, turns: 1 }, "phone laptop! cy cy bo", ["ana", "desk:bo"]],
  [{ per: "all", match: { user: "@interns" }, turns: 2 }, "cy phone bo laptop! cy", ["all"]],
  [{ per: "all", match: { route: "support" }, turns: 1 }, "bo bo#help cy#help! cy", ["all"]],
  [
    { per: "user", match: { route: "support" }, turns: 1 },
    "phone phone#help laptop#help! laptop bo",
    ["ana"],
  ],
  [{ per: "route", match: { route: "support" }, turns: 1 }, "bo bo bo#help cy#help!", ["support"]],
])("the budget %j lets through: %s", async (budget, turns, spentBy) => {
  const { say, daemon } = await startedHost(settings(budget));
  for (const turn of turns.split(" ")) {
    const [user, group] = turn.replace("!", "").split("#");
    expect([turn, (await say(user, "hello", { group })).includes("is spent")]).toEqual([
      turn,
      turn.endsWith("!"),
    ]);
  }
  expect((await daemon.api.call("usage", {})).budgets[0].spentBy.sort()).toEqual(spentBy);
});

test("what was spent under separate ids counts once they are linked", async () => {
  const { say, daemon, load } = await startedHost();
  await say("phone", "one");
  await say("laptop", "two");
  await daemon.reconfigure(load(settings({ per: "user", turns: 2 })));
  expect(await say("laptop", "three")).toContain("is spent");
  expect(await say("phone", "/usage")).toContain("per month: 2 turns used");
});

test.each([
  [{ route: "suport" }, 'no route has the name "suport". Did you mean "support"?'],
  [{ group: "sales" }, 'no group is called "sales"'],
  [{ user: "anna" }, 'no person is called "anna"'],
])("a budget for %j is refused", (match, words) => {
  expect(() => host(settings({ per: "all", turns: 1, match }))).toThrow(words);
});
