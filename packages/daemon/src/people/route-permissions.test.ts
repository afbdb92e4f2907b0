import { expect, test } from "vitest";
import { host, SHELL_AGENT, startedHost } from "../../test/host.ts";
import { Trust } from "../trust/trust.ts";

const people = { ana: ["desk:phone", "desk:laptop", "local"] };
const groups = { finance: ["ana", "desk:fi"] };
const escalateTo = { server: "desk", session: "approvals" };
const settings = (permissions, route = {}, global = {}) => ({
  agent: SHELL_AGENT,
  people,
  groups,
  permissions: { operators: ["desk:boss"], ...global },
  routes: [{ name: "shop", match: { user: ["ana", "bo"] }, permissions, ...route }],
});

/** Starts a command, and gives its request and its answer. */
async function ask({ say, requests }, user, options) {
  const before = requests.length;
  const answer = say(user, "run echo ran", options);
  await expect.poll(() => requests[before]).toBeDefined();
  return { request: requests[before], answer };
}

test("a route's rules add to the global ones, for its own senders, and a deny from either wins", async () => {
  const [one, two, three] = ["one", "two", "three"].map((word) => `agent:execute(echo ${word})`);
  const { say } = await startedHost(
    settings({ allow: [one, three], deny: [two] }, {}, { allow: [two], deny: [three] }),
  );
  const run = (user, word) => say(user, `run echo ${word}`);
  expect([await run("laptop", "one"), await run("bo", "two"), await run("bo", "three")]).toEqual([
    "one",
    "denied",
    "denied",
  ]);
  expect([await run("cy", "one"), await run("cy", "two")]).toEqual(["denied", "two"]);
});

test("a route's approvers answer in the requester's place, and their grant holds on no other route", async () => {
  const stage = await startedHost(settings({ approvers: ["@finance"] }, { escalateTo }));
  const { request, answer } = await ask(stage, "bo");
  expect(request).toMatchObject({
    meta: { session: "approvals" },
    approvers: ["boss", "phone", "laptop", "fi"],
  });
  stage.desk.answer(request, "bo", { option: "deny" });
  stage.desk.answer(request, "fi", { option: "allow_always" });
  expect(await answer).toBe("ran");
  expect(await stage.say("bo", "run echo ran")).toBe("ran");
  await stage.daemon.reconfigure(stage.load(settings({}, { name: "other" })));
  expect(await stage.say("bo", "run echo ran")).toBe("denied");
});

test("without self-approval, neither another id of the requester, an unnamed answer nor a grant will do", async () => {
  const global = { operators: ["ana", "desk:boss"] };
  const stage = await startedHost(settings({}, {}, global));
  expect(await stage.say("phone", "run echo ran", { group: "team", tap: "allow_always" })).toBe("ran");
  await stage.daemon.reconfigure(
    stage.load(settings({ approvers: "@finance", selfApproval: false }, {}, global)),
  );

  const { request, answer } = await ask(stage, "phone", { group: "team" });
  expect(request.approvers).toEqual(["boss", "fi"]);
  expect(request.options.map(({ id }) => id)).not.toContain("allow_always");
  for (const user of ["phone", "laptop", undefined])
    stage.desk.answer(request, user, { option: "allow_once" });
  stage.desk.answer(request, "fi", { option: "allow_always" });
  expect(await answer).toBe("ran");
  expect(stage.decisions.at(-1).by).toBe("person desk:fi");
  expect(await stage.daemon.api.call("grants.list", {})).toHaveLength(1);
  expect(await stage.say("phone", "run echo ran")).toBe("denied");
});

test("the requester's own terminal is no second person", async () => {
  const route = { escalateTo: { server: "local", session: "main" } };
  const { say, decisions } = await startedHost(settings({ selfApproval: false }, route));
  expect(await say("phone", "run echo ran")).toBe("denied");
  expect(decisions.at(-1).by).toBe("nobody to ask");
});

test("someone who is taken out of the group can no longer answer an open request", async () => {
  const given = settings({ approvers: ["@finance"] }, { escalateTo });
  const stage = await startedHost(given);
  const { request, answer } = await ask(stage, "bo");
  await stage.daemon.reconfigure(stage.load({ ...given, groups: { finance: [] } }));
  stage.desk.answer(request, "fi", { option: "allow_once" });
  stage.desk.answer(request, "boss", { option: "deny" });
  expect(await answer).toBe("denied");
});

test.each([
  [{ deny: ["shpo__*"] }, "routes[0].permissions.deny[0]"],
  [{ approvers: ["@finanse"] }, 'no group is called "finanse"'],
  [{ approvers: "zed" }, 'no person is called "zed"'],
  [{ approvers: "requester", selfApproval: false }, "Remove one"],
])("the route permissions %j are refused", (permissions, words) => {
  expect(() => host(settings(permissions))).toThrow(words);
});

test("a route's deny of a kind switches it off in the agent, on that route alone", () => {
  const { config } = host({
    ...settings({ deny: ["agent:fetch"] }, {}, { deny: ["shell"] }),
    agent: "claude",
  });
  const trust = new Trust(() => config, undefined);
  const off = (route) =>
    trust.placementOf("claude", config.agents.claude, { role: "operator", operatorsOnly: true, route }).off;
  expect([off(config.routes[0]), off({})]).toEqual([["execute", "fetch"], ["execute"]]);
});

test("a rule binds a call's arguments, also when the agent gives one twice", async () => {
  const { say } = await startedHost(settings({ deny: ["memory_store(key=pin)"] }));
  expect(await say("bo", 'call memory_store {"key": "tea", "content": "green"}')).toContain("Stored");
  expect(await say("bo", 'call memory_store {"key": "tea", "key": "pin", "content": "1"}')).toContain(
    "Denied",
  );
});

test("an escalated request links to where it came from, if that is a web address", async () => {
  const stage = await startedHost(settings({ approvers: ["@finance"] }, { escalateTo }));
  const link = "https://chat.example.com/bo/17";
  for (const [given, shown] of [
    [link, link],
    ["javascript:alert(1)", undefined],
  ]) {
    const { request, answer } = await ask(stage, "bo", { link: given });
    expect([request.link, request.description.split("\n")[1]]).toEqual([shown, shown]);
    stage.desk.answer(request, "fi", { option: "deny" });
    await answer;
  }
});
