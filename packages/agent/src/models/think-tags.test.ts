import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { chunks, hostRecords } from "../../test/test-client.ts";
import { ThinkTags } from "./think-tags.ts";

function split(pieces: string[]): [answer: string, thoughts: string] {
  let [answer, thoughts] = ["", ""];
  const tags = new ThinkTags(
    (text) => {
      answer += text;
    },
    (text) => {
      thoughts += text;
    },
  );
  for (const piece of pieces) tags.write(piece);
  tags.end();
  return [answer, thoughts];
}

test.each([
  ["<think>Hmm `.</think>\n\nYes.", "Yes.", "Hmm `."],
  ["One. <thinking>Hmm.</thinking>Two.", "One. Two.", "Hmm."],
  ["<think>Cut off", "", "Cut off"],
  ["Write `<think>a</think>` there.", "Write `<think>a</think>` there.", ""],
  ["```\n<think>a</think>\n```\n<think>b</think>", "```\n<think>a</think>\n```\n", "b"],
  ["Between <think> and </think>.", "Between <think> and </think>.", ""],
  ["~~~\n<think>a</think>\n~~~ 2~4", "~~~\n<think>a</think>\n~~~ 2~4", ""],
  ["The <think> tag, and a < b <t", "The <think> tag, and a < b <t", ""],
])("%j is split the same however it arrives", async (text, answer, thoughts) => {
  await fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const at = [0, ...cuts.sort((a, b) => a - b)];
      expect(split(at.map((from, index) => text.slice(from, at[index + 1])))).toEqual([answer, thoughts]);
    }),
    { seed: 1 },
  );
});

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
