import { expect, test } from "vitest";
import { png } from "../../../toolbox/test/samples.ts";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { hostRecords } from "../../test/test-client.ts";

/** Ollama knows a model's context length only while it is loaded. */
function ollama(context_length: number, capabilities = ["completion", "tools"]) {
  const models: object[] = [];
  return {
    "/api/ps": () => ({ models }),
    "/api/generate": ({ model }) => ({ done: models.push({ name: `${model}:latest`, context_length }) > 0 }),
    "/api/show": () => ({ capabilities, model_info: { "qwen3.context_length": 40_960 } }),
  };
}

async function contextOf(setup): Promise<number> {
  const agent = await startAgent([], setup);
  await agent.say("hi");
  return agent.updates.at(-1).size;
}

test.each([
  ["Ollama", { kind: "ollama", routes: ollama(8192) }, 8192],
  [
    "Ollama, below the configured one",
    { kind: "ollama", routes: ollama(4096), llm: { context: 16_000 } },
    4096,
  ],
  [
    "Ollama, set up as a compatible server",
    { routes: { ...ollama(4096), "/v1/models": () => ({ data: [] }) } },
    4096,
  ],
  [
    "Ollama's cloud",
    {
      kind: "ollama",
      routes: {
        ...ollama(0),
        "/api/show": () => ({ remote_host: "cloud", model_info: { "a.context_length": 9000 } }),
      },
    },
    9000,
  ],
  [
    "vLLM",
    { routes: { "/v1/models": () => ({ data: [{ id: "a" }, { id: "qwen3", max_model_len: 9000 }] }) } },
    9000,
  ],
  [
    "llama.cpp",
    {
      routes: {
        "/v1/models": () => ({ data: [{ id: "a.gguf", meta: { n_ctx: 9000, n_ctx_train: 40_960 } }] }),
      },
    },
    9000,
  ],
  [
    "an older llama.cpp",
    {
      routes: {
        "/v1/models": () => ({ data: [] }),
        "/props": () => ({ default_generation_settings: { n_ctx: 9000 } }),
      },
    },
    9000,
  ],
  [
    "LM Studio",
    {
      routes: {
        "/v1/models": () => ({ data: [] }),
        "/api/v0/models": () => ({ data: [{ id: "qwen3", loaded_context_length: 9000 }] }),
      },
    },
    9000,
  ],
  ["a server that does not say", {}, 32_000],
])("the context length is that of %s", async (_, setup, length) => {
  expect(await contextOf(setup)).toBe(length);
});

test("with Ollama's 4,096 tokens and many tools, no request is long enough to be cut", async () => {
  const proxy = await fakeProxy(Array.from({ length: 45 }, (_, n) => `shop__${"get_".repeat(12)}${n}`));
  const agent = await startAgent(
    ({ text, body }) => {
      const facts = [...new Set(text.match(/fact-\d+/g))].join(" ");
      return { text: body.tools ? "Noted." : facts, inputTokens: Math.ceil(text.length / 4) };
    },
    {
      kind: "ollama",
      routes: ollama(4096),
      records: hostRecords(),
      session: { mcpServers: proxy.mcpServers },
    },
  );
  for (let turn = 0; turn < 12; turn++) await agent.say(`fact-${turn} ${"filler ".repeat(200)}`);
  await expect(agent.say("word ".repeat(4000))).rejects.toThrow("OLLAMA_CONTEXT_LENGTH");
  await agent.say("Which facts?");
  expect(Math.max(...agent.requests.map(({ text }) => text.length / 4))).toBeLessThan(4096);
  expect(new Set(agent.requests.at(-1)?.text.match(/fact-\d+/g)).size).toBe(12);
});

test("Ollama is sent no tools or images for a model without them, and thoughts under its own name", async () => {
  const agent = await startAgent([{ thought: "Hmm.", text: "Hi." }], {
    kind: "ollama",
    routes: ollama(8192, ["completion"]),
  });
  await agent.say([{ type: "image", mimeType: "image/png", data: png().toString("base64") }]);
  await agent.say("again");
  const { body } = agent.requests[1];
  expect(body.tools).toBeUndefined();
  expect(body.messages.slice(1, 3)).toEqual([
    { role: "user", content: expect.stringContaining("cannot take that kind of file") },
    { role: "assistant", content: "Hi.", reasoning: "Hmm." },
  ]);
});
