import { expect, test } from "vitest";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { hostRecords } from "../../test/test-client.ts";

const json = (status: number, body: unknown, headers = {}) => ({
  raw: { status, body: JSON.stringify(body), headers },
});
const streamed = (event: unknown) => ({ raw: { body: `data: ${JSON.stringify(event)}\n\n` } });
const date = "Mon, 01 Jan 2001 00:00:00 GMT";
const retryInfo = { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "38s" };
const gemini = (message: string) =>
  json(429, { error: { code: 429, message, status: "RESOURCE_EXHAUSTED", details: [retryInfo] } });

async function failureOf(wire, reply) {
  const { mcpServers } = await fakeProxy([]);
  const agent = await startAgent(() => reply, { wire, records: hostRecords(), session: { mcpServers } });
  const { message, data } = await agent.say("hi").catch((error) => error);
  return { message, retry: data?.["hooman/retry"], requests: agent.requests.length };
}

test.each([
  ["Gemini's RetryInfo", "google", gemini("You exceeded your current quota"), 38_000],
  ["Retry-After", "anthropic", { error: [429, "Slow down", { "retry-after": "3600" }] }, 3_600_000],
  [
    "a date on the server's own clock",
    "chat",
    { error: [429, "No", { date, "retry-after": date.replace("00:00:00", "00:02:00") }] },
    120_000,
  ],
  [
    "Groq's words",
    "groq",
    { error: [429, "Rate limit reached. Please try again in 2m59.5s. Need more?"] },
    179_500,
  ],
  [
    "OpenRouter's reset time",
    "openrouter",
    json(
      429,
      { error: { message: "Limit", metadata: { headers: { "X-RateLimit-Reset": "1978307260000" } } } },
      { date: new Date(1_978_307_200_000).toUTCString() },
    ),
    60_000,
  ],
])("the daemon is told at once how long to wait, from %s", async (_, wire, reply, afterMs) => {
  expect(await failureOf(wire, reply)).toMatchObject({
    retry: { reason: "rate_limit", afterMs },
    requests: 1,
  });
});

test.each([
  ["anthropic", { error: [529, "Overloaded", { "retry-after": "0" }] }],
  ["anthropic", streamed({ type: "error", error: { type: "overloaded_error", message: "Overloaded" } })],
  ["openrouter", streamed({ error: { code: 502, message: "Provider disconnected. Try again in 1ms" } })],
  ["compatible", { raw: { status: 502, body: "<html>nginx</html>", headers: { "retry-after": "0" } } }],
])("an outage of %s is handed to the daemon after three tries", async (wire, reply) => {
  expect(await failureOf(wire, reply)).toMatchObject({ retry: { reason: "overloaded" }, requests: 3 });
});

test.each([
  [
    "responses",
    json(429, { error: { message: "You exceeded your quota", code: "insufficient_quota" } }),
    "no credit or quota",
  ],
  ["google", gemini("Quota exceeded for metric: requests, limit: 0, model: pro"), "no credit or quota"],
  ["openrouter", { error: [402, "Buy more"] }, "no credit or quota"],
  [
    "groq",
    { error: [413, "Request too large for model on tokens per minute (TPM): Limit 6000"] },
    "more than the model",
  ],
  [
    "openrouter",
    json(400, {
      error: {
        message: "Provider returned error",
        metadata: { raw: '{"error":{"message":"The real cause"}}' },
      },
    }),
    "HTTP 400: The real cause.",
  ],
  ["compatible", json(400, { error: "The real cause" }), "HTTP 400: The real cause."],
  [
    "compatible",
    json(422, { detail: [{ loc: ["body", "x"], msg: "The real cause" }] }),
    "body.x: The real cause.",
  ],
])("waiting is not suggested where it cannot help: %s, %#", async (wire, reply, words) => {
  expect(await failureOf(wire, reply)).toEqual({
    message: expect.stringContaining(words),
    retry: undefined,
    requests: 1,
  });
});

test.each([
  [
    "groq",
    json(400, {
      error: {
        message: "Failed to call a function.",
        type: "invalid_request_error",
        code: "tool_use_failed",
      },
    }),
  ],
  ["google", streamed({ candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL" }] })],
])("a call that %s garbled is asked for again", async (wire, reply) => {
  const agent = await startAgent([reply], { wire });
  expect((await agent.say("hi")).text).toBe("Done.");
});
