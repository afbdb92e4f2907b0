import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { png } from "../../../toolbox/test/samples.ts";
import { mockModel, WIRES, type Wire } from "../../test/mock-model.ts";
import { API_KEY, startAgent } from "../../test/start-agent.ts";
import { chunks } from "../../test/test-client.ts";

const PNG = png();

describe.each(Object.keys(WIRES) as Wire[])("on the %s format", (wire) => {
  test("a turn thinks, runs an approved tool, answers and counts, and is remembered after a restart", async () => {
    const first = {
      thought: "Hmm.",
      text: "Writing. ",
      calls: [["file_write", { path: "a", content: "plum" }]],
    };
    const agent = await startAgent([first as never, { text: "It is written down." }], { wire });
    expect(await agent.say("Note my fruit")).toMatchObject({
      stopReason: "end_turn",
      text: "Writing. It is written down.",
      usage: { inputTokens: 120, cachedReadTokens: 80, outputTokens: 14, totalTokens: 214 },
    });
    expect(readFileSync(join(agent.cwd, "a"), "utf8")).toBe("plum");
    expect(agent.asked).toHaveLength(1);
    // OpenAI's chat format has no thoughts.
    expect(chunks(agent.updates, "agent_thought_chunk")).toBe(wire === "chat" ? "" : "Hmm.");
    expect(JSON.stringify(agent.requests[0]?.headers)).toContain(API_KEY);

    await (await agent.restart()).say("Which fruit?");
    const { text } = agent.requests[2] ?? {};
    expect(text).toMatch(/Note my fruit.*plum.*Wrote 4 bytes.*It is written down.*Which fruit/);
    if (!["chat", "groq", "compatible"].includes(wire)) expect(text).toContain('"signed');
    expect(agent.refused).toEqual([]);
  });

  test("images from the user and from a tool reach the model as images", async () => {
    const agent = await startAgent([{ calls: [["file_read", { path: "a.png" }]] }], { wire });
    writeFileSync(join(agent.cwd, "a.png"), PNG);
    await agent.say([{ type: "image", mimeType: "image/png", data: PNG.toString("base64") }]);
    expect(agent.requests[1]?.text.match(/"type":"(input_)?image(_url)?"|"inlineData"/g)).toHaveLength(2);
  });

  test("a wrong key and an unknown model are each named in a sentence", async () => {
    const status = wire === "google" ? 400 : 401;
    const agent = await startAgent(
      [{ error: [status, `API key not valid: ${API_KEY}`] }, { error: [404, `None for ${API_KEY}.`] }],
      { wire },
    );
    await expect(agent.say("first")).rejects.toMatchObject({
      code: -32000,
      message: 'The provider "mock" refused the API key: check its "apiKey".',
    });
    await expect(agent.say("second")).rejects.toThrow(
      `does not know the model "${WIRES[wire].model}" (None for [redacted])`,
    );
    await agent.say("third");
    expect(agent.requests[2]?.text).not.toMatch(/"first"|"second"/);
  });

  test("a stream that ends too soon is a failure, not an answer", async () => {
    const agent = await startAgent([{ text: "Half", ending: "break" }], { wire });
    await expect(agent.say("hi")).rejects.toThrow('The provider "mock" failed');
  });

  test("the effort and the model's options are sent", async () => {
    const agent = await startAgent([], { wire, llm: { maxTokens: 321 } });
    await agent.say("hi");
    await agent.set("effort", "low");
    await agent.say("hi");
    const effort = /effort":"low"|budget_tokens|thinkingBudget/;
    expect(agent.requests[0]?.text).toMatch(/okens":321/);
    expect(agent.requests.map(({ text }) => effort.test(text))).toEqual([false, true]);
  });
});

test("Anthropic is asked to cache the instructions and the history, and OpenAI to store nothing", async () => {
  const anthropic = await startAgent([], { wire: "anthropic" });
  await anthropic.say("one");
  await anthropic.say("two");
  const { body, text } = anthropic.requests[1] ?? {};
  expect(body.system).toEqual(anthropic.requests[0]?.body.system);
  expect([body.system[0], body.messages[2].content[0]]).toMatchObject(Array(2).fill({ cache_control: {} }));
  expect(text?.match(/cache_control/g)).toHaveLength(2);

  const openai = await startAgent([], { wire: "responses" });
  await openai.say("one");
  expect(openai.requests[0]?.body).toMatchObject({ store: false, prompt_cache_key: openai.sessionId });
});

test("the cost that OpenRouter states is the session's total, and a model with no price has none", async () => {
  const [openrouter, openai] = [
    await startAgent([], { wire: "openrouter" }),
    await startAgent([], { wire: "chat", llm: { model: "unheard-of" } }),
  ];
  await Promise.all([openrouter.say("one"), openai.say("one")]);
  expect(openai.updates.at(-1)).toEqual({ sessionUpdate: "usage_update", used: 107, size: 128_000 });
  const later = await openrouter.restart();
  await later.say("two");
  expect(later.updates.at(-1)).toMatchObject({ cost: { amount: 0.5, currency: "USD" } });
});

test("an option that a model cannot take is left out, with a warning", async () => {
  const warnings: string[] = [];
  const options = { onWarning: (warning: string) => warnings.push(warning) };
  const agent = await startAgent([], { wire: "responses", llm: { temperature: 0.5 }, options });
  await agent.say("hi");
  expect(agent.requests[0]?.body).not.toHaveProperty("temperature");
  expect(warnings).toEqual([expect.stringMatching(/^Warning for the model gpt-5: unsupported: temperature/)]);
});

test.each([
  ["anthropic", "", "/v1/messages?"],
  ["responses", "/openai/responses", "/openai/responses?"],
  ["chat", "/openai/deployments/d/", "/openai/deployments/d/chat/completions?"],
  ["google", "/v1beta", "/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse&"],
  ["openrouter", "/api/v1", "/api/v1/chat/completions?"],
] as const)(
  "on the %s format, a baseURL's query is sent as written, and never quoted",
  async (wire, path, sent) => {
    const query = "api-version=2024-10-21&code=open%20sesame/";
    const { url, requests } = await mockModel([
      { text: "Hi." },
      { error: [403, `No to open sesame/ in ${query}`] },
    ]);
    const { provider, model, ...api } = WIRES[wire];
    const options = { baseURL: `${url}${path}?${query}#notes`, ...api };
    const agent = await startAgent([], {
      wire,
      options: { providers: [{ name: "mock", provider, options }] },
    });
    const answer = await agent.say("hi").catch((error) => error);
    expect(requests[0]?.url).toBe(sent + query);
    expect(answer.text).toBe("Hi.");
    await expect(agent.say("hi")).rejects.toThrow(
      "HTTP 403: No to [redacted] in api-version=[redacted]&code=[redacted].",
    );
  },
);
