import { describe, expect, test } from "vitest";
import { startAgent } from "../../test/start-agent.ts";

const sse = (...events: unknown[]) =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");
const delta = (delta: object, rest = {}) => ({ choices: [{ index: 0, delta, ...rest }] });
const [first, second] = [delta({ content: "Whole " }), delta({ content: "answer" })];
const stop = delta({}, { finish_reason: "stop" });
const whole = {
  choices: [{ message: { role: "assistant", content: "Whole answer" }, finish_reason: "stop" }],
};

const BENT = {
  "no finish reason before [DONE]": sse(first, second, "[DONE]"),
  "only token counts at the end": sse(first, second, { usage: { prompt_tokens: 5 } }),
  "an empty finish reason on each chunk": sse(
    delta({ content: "Whole answer" }, { finish_reason: "" }),
    "[DONE]",
  ),
  "an unknown finish reason": sse(first, second, delta({}, { finish_reason: "eos_token" })),
  "chunks without choices": sse({ prompt_filter_results: [] }, first, { choices: null }, second, stop, {
    cost: "0",
  }),
  "odd types in fields that we do not read": sse(
    { ...delta({ role: "model", content: "Whole answer" }), id: 7, created: "now", error: null },
    stop,
  ),
  "odd token counts": sse(first, second, {
    ...stop,
    usage: { prompt_tokens: 5, completion_tokens: null, prompt_tokens_details: [] },
  }),
  "keep-alives": `: hello\n\n${sse(first, "ping", "", second, stop)}`,
  "no blank lines, and CRLF": sse(first, second, stop).replaceAll("\n\n", "\r\n").trimEnd(),
  "lines of JSON": [first, second, stop].map((chunk) => JSON.stringify(chunk)).join("\n"),
  "an event over several lines": `${JSON.stringify(whole, null, 1).replace(/^/gm, "data: ")}\n\n`,
  "one JSON body": JSON.stringify(whole, null, 2),
  "the whole message again at the end": sse(first, second, { choices: [{ ...whole.choices[0], delta: {} }] }),
  "an error after the end": sse(first, second, stop, { error: "Billing failed" }),
  "rubbish after the end": sse(first, second, stop, '{"usage":', "[DONE]", "{"),
};

describe.each(["compatible", "chat", "groq", "openrouter"] as const)("on the %s format", (wire) => {
  test("an answer arrives whole, however the server bends the format", async () => {
    const agent = await startAgent(
      Object.values(BENT).map((body) => ({ raw: { body } })),
      { wire },
    );
    for (const bend of Object.keys(BENT))
      expect([bend, (await agent.say("hi").catch((error) => ({ text: error.message }))).text]).toEqual([
        bend,
        "Whole answer",
      ]);
  });

  test("a connection that breaks after the answer loses nothing, and one that breaks before it is a failure", async () => {
    const script = [sse(first, second, stop), sse(first)].map((body) => ({ raw: { body, reset: true } }));
    const agent = await startAgent(script, { wire });
    expect((await agent.say("hi")).text).toBe("Whole answer");
    await expect(agent.say("hi")).rejects.toMatchObject({
      data: { "hooman/retry": { reason: "unreachable" } },
    });
  });

  test("an answer with a chunk that cannot be read is not passed off as whole", async () => {
    const agent = await startAgent(
      [{ raw: { body: sse(first, '{"choices":[{"del', second, stop, "[DONE]") } }],
      { wire },
    );
    await expect(agent.say("hi")).rejects.toThrow('The provider "mock" failed');
  });

  test("an answer that the server aborted is a failure", async () => {
    const agent = await startAgent([{ text: "Half", finish: "abort" }], { wire });
    await expect(agent.say("hi")).rejects.toThrow("broke off (abort)");
  });

  test.each([
    [
      "with an object for arguments and no type",
      [{ index: 0, id: 1, function: { name: "file_list", arguments: { depth: 1 } } }],
    ],
    ["with no arguments", [{ index: 0, id: "a", function: { name: "file_list" } }]],
    ["with no index", [{ id: "a", function: { name: "file_list", arguments: "{}" } }]],
    ["with no id", [{ index: 0, function: { name: "file_list", arguments: "{}" } }]],
    ["encoded twice", [{ index: 0, id: "a", function: { name: "file_list", arguments: '"{}"' } }]],
  ])("a call runs that comes %s", async (_, tool_calls) => {
    const agent = await startAgent([{ raw: { body: sse(delta({ tool_calls }), stop) } }], {
      wire,
      llm: { model: "m" },
    });
    await agent.say("hi");
    expect(agent.requests[1]?.text).toContain("The directory is empty");
  });

  test("a call with malformed arguments does not run with its defaults", async () => {
    const agent = await startAgent([{ calls: [["file_list", '{"path": ']] }], { wire });
    await agent.say("hi");
    expect(agent.requests[1]?.text).toContain("must be one valid JSON object");
  });
});
