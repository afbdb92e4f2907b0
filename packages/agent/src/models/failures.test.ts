import { expect, test } from "vitest";
import { png } from "../../../toolbox/test/samples.ts";
import { listen } from "../../test/listen.ts";
import { mockModel } from "../../test/mock-model.ts";
import { startAgent } from "../../test/start-agent.ts";
import { resolveModel } from "../providers/resolve-model.ts";
import { ModelError } from "./model-error.ts";

const now = { "retry-after": "0" };
const resolve = (provider: string, options = {}, llm: object = { model: "m" }) =>
  resolveModel(
    {
      providers: [{ name: "p", provider, options }],
      llms: [{ name: "l", provider: "p", options: { ...llm } }],
    },
    "l",
  );

test("a passing fault is retried, five times at most", async () => {
  const agent = await startAgent([{ error: [429, "Slow down", now] }, { error: [529, "Busy", now] }]);
  expect((await agent.say("hi")).text).toBe("Done.");
  const down = await startAgent(() => ({ error: [503, "Down", now] }));
  await expect(down.say("hi")).rejects.toThrow('The provider "mock" failed with HTTP 503: Down.');
  expect(down.requests).toHaveLength(5);
});

test("Retry-After is read in each form, a wait can be cancelled, and a very long one is refused", async () => {
  const wait = (responseHeaders: object) =>
    ModelError.from({ statusCode: 429, responseHeaders }, resolve("ollama")).retryAfterMs;
  expect([{ "retry-after": "90" }, { "retry-after-ms": "20" }, {}].map(wait)).toEqual([
    90_000,
    20,
    undefined,
  ]);
  expect(wait({ "retry-after": new Date(Date.now() + 3_600_000).toUTCString() })).toBeGreaterThan(3_000_000);

  const agent = await startAgent(
    [90, 3600].map((s) => ({ error: [429, "Later", { "retry-after": `${s}` }] })),
  );
  const waiting = agent.say("hi");
  await expect.poll(() => agent.requests).toHaveLength(1);
  await agent.cancel();
  expect((await waiting).stopReason).toBe("cancelled");
  await expect(agent.say("hi")).rejects.toThrow("try again in 60 minutes");
});

test("an answer that breaks off is a failure, and is asked for again only if none of it was shown", async () => {
  const agent = await startAgent([{ ending: "break" }, { text: "Half", ending: "break" }], {
    wire: "google",
  });
  await expect(agent.say("hi")).rejects.toThrow("its answer broke off");
  expect(agent.requests).toHaveLength(2);
});

test("a dead endpoint is named without its path", async () => {
  const url = await listen((request) => request.socket.destroy());
  const providers = [{ name: "mock", provider: "ollama", options: { baseURL: `${url}/secret/v1` } }];
  const agent = await startAgent([], { options: { providers } });
  const error = await agent.say("hi").catch((error) => error);
  expect(error.message).toContain(`The provider "mock" cannot be reached at ${url} (`);
  expect(error.message).not.toContain("secret");
});

test("a file that the provider refuses is left out, and spoils no later turn", async () => {
  const agent = await startAgent(({ text }) =>
    text.includes("image_url") ? { error: [400, "No"] } : { text: "Ok" },
  );
  expect(
    (await agent.say([{ type: "image", mimeType: "image/png", data: png().toString("base64") }])).text,
  ).toBe("Ok");
  await agent.say("and now?");
  expect(agent.requests.map(({ text }) => text.includes("the provider refused it"))).toEqual([
    false,
    true,
    true,
  ]);
});

test("an unsupported kind fails only when it is chosen", async () => {
  const providers = [
    { name: "mock", provider: "ollama" },
    { name: "aws", provider: "bedrock", options: { region: "x" } },
  ];
  const llms = ["mock", "aws"].map((name) => ({ name, provider: name, options: { model: "m" } }));
  const agent = await startAgent([], { options: { providers, llms } });
  await agent.set("model", "mock");
  await expect(agent.set("model", "aws")).rejects.toThrow(
    'unsupported kind "bedrock": use anthropic, openai',
  );
});

test.each([
  [() => resolve("anthropic"), /has no key: set ANTHROPIC_API_KEY, or add "apiKey"/],
  [
    () => resolve("openai", { baseUrl: "http://127.0.0.1" }),
    /Unrecognized key: "baseUrl".*takes apiKey, baseURL/,
  ],
  [() => resolve("ollama", { baseURL: "localhost:11434" }), /baseURL: Expected an http or https URL/],
  [() => resolve("openai-compatible"), /needs a "baseURL"/],
  [() => resolve("ollama", {}, {}), /The model "l" has bad options \(model: /],
])("bad options are named with their fix: %#", (attempt, message) => {
  expect(attempt).toThrow(message);
});

test.each(["anthropic", "openai", "google", "ollama"])(
  "%s without a key is sent none, and says so",
  async (provider) => {
    const { url, requests } = await mockModel([{ error: [401, "Who are you?"] }]);
    const providers = [{ name: "mock", provider, options: { baseURL: url } }];
    const agent = await startAgent([], { options: { providers } });
    await expect(agent.say("hi")).rejects.toThrow("wants an API key, and was sent none");
    expect(Object.keys(requests[0]?.headers ?? {}).join()).not.toMatch(/authorization|key/);
  },
);
