import { expect, test } from "vitest";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { hostRecords } from "../../test/test-client.ts";

const limited = (seconds) => ({ error: [429, "Slow down", { "retry-after": String(seconds) }] });

/** Under the daemon, with the models a, b and c. `replies` has what each does in place of saying its name. */
async function start(replies, options = {}) {
  const llms = ["a", "b", "c"].map((name) => ({
    name,
    provider: "mock",
    options: { model: name, ...options[name] },
  }));
  const agent = await startAgent(({ body }) => replies[body.model] ?? { text: body.model }, {
    records: hostRecords(),
    session: { mcpServers: (await fakeProxy([])).mcpServers },
    options: { llms },
  });
  return { ...agent, asked: () => agent.requests.map(({ body }) => body.model).join("") };
}

const notices = ({ updates }) => updates.filter(({ sessionUpdate }) => sessionUpdate === "notice");

test("the next model answers while the chosen one is limited, which is said once for each outage", async () => {
  const replies = { a: limited(60) };
  const first = await start(replies);
  expect([(await first.say("one")).text, (await first.say("two")).text]).toEqual(["b", "b"]);
  expect(notices(first)).toMatchObject([{ title: expect.stringMatching(/"a" is down.*"b" answers/) }]);

  const second = await first.restart();
  await second.say("three");
  replies.a = undefined;
  expect([(await second.say("four")).text, notices(second)]).toEqual(["a", []]);
  replies.a = { error: [402, "Insufficient credits"] };
  expect([(await second.say("five")).text, notices(second).length]).toEqual(["b", 1]);
});

test("only when no model answers is the client told to wait, for the one that is back soonest", async () => {
  const agent = await start({ a: limited(3600), b: { error: [401, "Bad key"] }, c: limited(60) });
  await expect(agent.say("hi")).rejects.toMatchObject({ data: { "hooman/retry": { afterMs: 60_000 } } });
  expect([agent.asked(), notices(agent)]).toEqual(["abc", []]);
});

test.each([
  ["a wrong key", { error: [401, "Bad key"] }],
  ["an answer that breaks off", { text: "Half of it", ending: "break" }],
])("%s is no reason to ask another model", async (_, a) => {
  const agent = await start({ a });
  await expect(agent.say("hi")).rejects.toThrow();
  expect(agent.asked()).toBe("a");
});

test("an entry can opt out", async () => {
  const agent = await start({ a: limited(60) }, { b: { fallback: false } });
  expect([(await agent.say("hi")).text, agent.asked()]).toEqual(["c", "ac"]);
});

test("a small model that stands in does not compact the history", async () => {
  const replies = { a: { text: "Noted.", inputTokens: 9000 } };
  const agent = await start(replies, { b: { context: 2000 } });
  for (const word of ["first ", "second "]) await agent.say(word.repeat(2000));
  Object.assign(replies, { a: limited(60), b: { error: [400, "The prompt is too long"] } });
  expect((await agent.say("third")).text).toBe("c");
  expect(agent.requests.at(-1).text).toContain("first ".repeat(2000));
});
