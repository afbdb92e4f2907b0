import { expect, test } from "vitest";
import { echo, keyOf, stage } from "../../test/stage.ts";

function team(settings = {}) {
  const operators = new Set(["boss"]);
  const place = (_turn, operatorsOnly) => ({ key: operatorsOnly ? "host" : "sandbox" });
  const staged = stage({ isOperator: ({ user }) => operators.has(user), place, ...settings });
  staged.runtime.respond = echo;
  const placeOf = async (user, more) => {
    await staged.say("hi", { user, ...more });
    return staged.runtime.prompts.at(-1).session.request.placement;
  };
  return { ...staged, operators, placeOf };
}

test("a session is resumed in another place once an outsider writes, and stays there until /new", async () => {
  const { placeOf, say, runtime } = team();
  expect([await placeOf("boss"), await placeOf("ana"), await placeOf("boss")]).toEqual([
    "host",
    "sandbox",
    "sandbox",
  ]);
  expect(runtime.requests.map(({ resume }) => resume)).toEqual([undefined, "s1"]);
  await say("/new", { user: "boss" });
  expect(await placeOf("boss")).toBe("host");
});

test("it returns once all who wrote are operators, but never after an automated event", async () => {
  const { placeOf, operators } = team();
  await placeOf("ana");
  await placeOf("bo");
  operators.add("ana");
  expect(await placeOf("ana")).toBe("sandbox");
  operators.add("bo");
  expect(await placeOf("ana")).toBe("host");
  await placeOf("boss", { automated: true });
  expect(await placeOf("boss")).toBe("sandbox");
});

test.each([
  ["boss", "host"],
  ["ana", "sandbox"],
])("a session of the first release in which %s wrote goes on in the %s", async (user, place) => {
  const first = team();
  await first.placeOf(user);
  await first.router.close();
  const { outsiders: _, ...binding } = (await first.store.describe(keyOf("a"))).state.binding;
  await first.store.update(keyOf("a"), { binding });
  expect(await team({ store: first.store }).placeOf("boss")).toBe(place);
});

test("a placement's notice is given once, however often the session is opened", async () => {
  const { say, clock, replies } = team({ place: () => ({ notice: "No shell here." }) });
  await say("one");
  await clock.advance(600_000);
  await say("two");
  expect(await replies()).toEqual(["No shell here.", "re: one", "re: two"]);
});

test("a refusal holds only the conversations that it is for, and they go on once it is lifted", async () => {
  let refusal = "Install bubblewrap.";
  const place = (_turn, operatorsOnly) => (operatorsOnly || !refusal ? {} : { key: "nowhere", refusal });
  const { say, clock, runtime, replies } = team({ place });
  await say("held");
  await say("mine", { user: "boss", session: "b" });
  await clock.advance(120_000);
  expect(runtime.contents).toEqual(["mine"]);
  refusal = "";
  await clock.advance(60_000);
  expect(await replies()).toEqual([expect.stringContaining("Install bubblewrap."), "re: mine", "re: held"]);
});

test("an outsider's words from another session do not reach one on the host, as an edit or in a recap", async () => {
  const { say, store, runtime, clock } = team();
  runtime.respond = () => ({ state: "failed", reason: "down" });
  await say("first try", { user: "boss" });
  runtime.respond = echo;
  await say("ana's words", { id: "hers" });
  await say("/new", { user: "boss" });
  // The new session begins with a message that is older than hers.
  await store.retryMessage(1);
  await clock.advance(600_000);
  await say("ana's new words", { id: "edit", replaces: "hers" });
  runtime.refuse = ({ resume }) => resume && { state: "gone", reason: "lost" };
  await say("go on", { user: "boss" });
  const { text, session } = runtime.prompts.at(-1);
  expect(session.request.placement).toBe("host");
  expect(text).toContain("first try");
  expect(text).not.toContain("ana's");
});

test("a terminal that joins a member's session of the first release does not take it to the host", async () => {
  const isOperator = ({ server }) => server === "local";
  const first = team({ isOperator });
  await first.placeOf("ana", { private: true });
  await first.router.close();
  const { outsiders: _, ...binding } = (await first.store.describe(keyOf("a"))).state.binding;
  await first.store.update(keyOf("a"), { binding });
  const joined = { conversation: keyOf("a"), server: "chat", user: "ana", session: "a", private: true };
  const origin = { server: "local", user: "owner", session: "join", joined };
  expect(await team({ store: first.store, isOperator }).placeOf("owner", { origin })).toBe("sandbox");
});

test("a session that returns to where it ran before is told what was said in the other place", async () => {
  let where = "host";
  const { say, runtime } = team({ place: () => ({ key: where }) });
  runtime.equip = () => (where === "host" ? { hostDirectory: "/work" } : {});
  const told = async (place, text) => {
    where = place;
    await say(text);
    return [...runtime.prompts.at(-1).text.matchAll(/"message":"(\w+)"/g)].map(([, said]) => said);
  };
  expect(await told("host", "one")).toEqual([]);
  expect(await told("sandbox", "two")).toEqual([]);
  expect(await told("sandbox", "three")).toEqual([]);
  expect(await told("host", "four")).toEqual(["two", "three"]);
  expect(runtime.prompts.at(-1).text).toContain("that you have not seen");
  expect(await told("host", "five")).toEqual([]);
  expect(await told("sandbox", "six")).toEqual(["four", "five"]);
});
