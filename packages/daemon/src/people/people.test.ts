import { expect, test } from "vitest";
import { host, SHELL_AGENT, startedHost } from "../../test/host.ts";
import { peopleIn } from "./people.ts";

const people = { ana: ["desk:phone", "desk:laptop", "local"] };
const note = (key, content) => `call memory_store ${JSON.stringify({ key, content })}`;

test("an id leads to its person, and a person to their ids and groups", () => {
  const directory = peopleIn(host({ people, groups: { oncall: ["desk:phone", "desk:b:o"] } }).config);
  const ana = directory.of({ server: "desk", user: "laptop" });
  expect(ana).toMatchObject({
    name: "ana",
    ids: ["desk:phone", "desk:laptop", "local:owner"],
    groups: ["oncall"],
  });
  expect(["ana", "local", "desk:phone"].map((name) => directory.find(name))).toEqual([ana, ana, ana]);
  expect(directory.find("desk:b:o")).toMatchObject({ senders: [{ user: "b:o" }], groups: ["oncall"] });
  expect(directory.find("desk:ana")).toMatchObject({ ids: ["desk:ana"], groups: [] });
  expect(directory.find("zed")).toBeUndefined();
});

test("notes made under separate ids are all kept once those are linked, and reach nobody else", async () => {
  const { say, daemon, load } = await startedHost({ agent: SHELL_AGENT });
  await say("phone", note("drink", "green tea"));
  await say("laptop", note("drink", "black tea"));
  await daemon.reconfigure(load({ agent: SHELL_AGENT, people }));
  expect(await say("phone", "call memory_list {}")).toMatch(/green tea.*black tea/s);
  expect(await say("laptop", 'call memory_recall {"query": "green"}')).toContain("green tea");
  expect(await say("ana", "call memory_list {}")).toContain("no notes");
  expect(await say("phone", "call memory_list {}", { group: "team" })).toContain("no notes");

  await say("laptop", note("drink", "water"));
  expect(await say("phone", "call memory_list {}")).not.toContain("tea");
  await say("phone", 'call memory_forget {"key": "drink"}');
  expect(await say("laptop", "call memory_list {}")).toContain("no notes");
});

test("a grant given before the link holds for the person's other id", async () => {
  const { say, daemon, load, decisions } = await startedHost({ agent: SHELL_AGENT });
  await say("phone", "run echo one", { tap: "allow_always" });
  await daemon.reconfigure(load({ agent: SHELL_AGENT, people }));
  expect(await say("laptop", "run echo one")).toBe("one");
  await say("bo", "run echo one", { tap: "deny" });
  expect(decisions.map(({ by }) => by)).toEqual(["person desk:phone", "grant", "person desk:bo"]);
});

test("one listed id makes the person an operator, and the terminal does not", async () => {
  const settings = (operator) => ({ agent: SHELL_AGENT, people, permissions: { operators: [operator] } });
  const { say, daemon, load } = await startedHost(settings("desk:boss"));
  expect(await say("laptop", "run echo ran", { tap: "allow_once" })).toContain("denied");
  await daemon.reconfigure(load(settings("desk:phone")));
  expect(await say("laptop", "run echo ran", { tap: "allow_once" })).toBe("ran");
});

test("a route takes a group's members under each of their ids, and nobody whose id is a member's name", async () => {
  const routes = [{ match: { user: ["@oncall", "c*"], session: ["one", "two"] }, tools: ["memory_list"] }];
  const { say } = await startedHost({ people, groups: { oncall: ["ana"] }, routes });
  const routed = async (user, group) => !(await say(user, "tools", { group })).includes("- `memory_store`");
  expect(await routed("laptop", "one")).toBe(true);
  expect(await routed("cy", "two")).toBe(true);
  expect(await routed("phone", "three")).toBe(false);
  expect(await routed("ana", "one")).toBe(false);
});
