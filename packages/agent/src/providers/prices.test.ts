import { expect, test } from "vitest";
import { startAgent } from "../../test/start-agent.ts";
import { costOf, unpricedModels } from "./prices.ts";
import { resolveModel } from "./resolve-model.ts";

const models = (provider, options, baseURL?) => ({
  providers: [{ name: "p", provider, options: { apiKey: "dummy", baseURL } }],
  llms: [{ name: "m", provider: "p", options }],
});
const tokens = { input: 10_000, cacheRead: 9000, cacheWrite: 500, output: 100 };
const GATEWAY = "http://127.0.0.1:4000/v1";

test.each([
  ["anthropic", { model: "claude-sonnet-4-5" }, undefined, 500 * 3 + 9000 * 0.3 + 500 * 3.75 + 100 * 15],
  ["openai", { model: "gpt-5" }, undefined, 1000 * 1.25 + 9000 * 0.125 + 100 * 10],
  ["openai-compatible", { model: "gpt-5" }, GATEWAY, 1000 * 1.25 + 9000 * 0.125 + 100 * 10],
  ["openai", { model: "gpt-5", price: { input: 2, output: 8, cacheRead: 1 } }, undefined, 2000 + 9000 + 800],
  ["ollama", { model: "qwen3" }, undefined, 0],
])("%s with %j prices each token once, at its own rate", async (kind, options, url, millionths) => {
  expect(await costOf(resolveModel(models(kind, options, url), "m"), tokens)).toBeCloseTo(
    millionths / 1e6,
    9,
  );
});

test.each([
  ["google", "gemini-2.5-pro", undefined, []],
  ["xai", "grok-4", undefined, []],
  ["groq", "llama-3.3-70b-versatile", undefined, []],
  ["openrouter", "anything", undefined, []],
  ["openai-compatible", "deepseek-chat", "https://api.deepseek.com/v1", []],
  ["openai-compatible", "deepseek-chat", GATEWAY, ["m"]],
  ["anthropic", "unheard-of", undefined, ["m"]],
])("on %s, %s at %s leaves %j without a price", async (kind, model, url, unpriced) => {
  expect(await unpricedModels(models(kind, { model }, url))).toEqual(unpriced);
});

test.each(["anthropic", "responses", "chat", "google", "groq", "compatible"])(
  "on the wire %s, the running cost has cached tokens at their price, and outlives a restart",
  async (wire) => {
    const price = { input: 1000, cacheRead: 100, output: 0 };
    const first = await startAgent([], { wire, llm: { price } });
    await first.say("one");
    const second = await first.restart();
    await second.say("two");
    expect(second.updates.findLast(({ cost }) => cost).cost.amount).toBeCloseTo(2 * (0.06 + 0.004), 9);
  },
);
