import { expect, test } from "vitest";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { chunks, hostRecords } from "../../test/test-client.ts";

test("a think block reaches the client as a thought, and not the model again", async () => {
  const agent = await startAgent([{ text: "<think>Private plans.</think>\nHello." }]);
  expect((await agent.say("hi")).text).toBe("Hello.");
  expect(chunks(agent.updates, "agent_thought_chunk")).toBe("Private plans.");
  await agent.say("again");
  expect(agent.requests[1]?.text).not.toContain("Private");
});

test.each([{ thought: "Hmm." }, { text: "<think>Hmm.</think>" }, {}])(
  "the reply %j is asked for again, once",
  async (reply) => {
    const agent = await startAgent([reply, { text: "Here." }, reply, reply]);
    expect((await agent.say("first")).text).toBe("Here.");
    await expect(agent.say("second")).rejects.toThrow("gave no answer");
    await agent.say("third");
    expect(agent.requests[4]?.body.messages.at(-1).content).toBe("third");
  },
);

test("the daemon is left to say that an answer was empty", async () => {
  const mcpServers = (await fakeProxy([])).mcpServers;
  const agent = await startAgent(() => ({ thought: "Hmm." }), {
    records: hostRecords(),
    session: { mcpServers },
  });
  expect(await agent.say("hi")).toMatchObject({ stopReason: "end_turn", text: "" });
});
