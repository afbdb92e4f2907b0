import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { pdf, png } from "../../../toolbox/test/samples.ts";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { startAgent } from "../../test/start-agent.ts";
import { hostRecords } from "../../test/test-client.ts";

const thoughtful = { thought: "Hmm.", text: "Ok" };
const list = { calls: [["file_list", {}]] };
const image = (padding = 0) => ({
  type: "image",
  mimeType: "image/png",
  data: png(padding).toString("base64"),
});

afterEach(() => void vi.useRealTimers());

describe("Claude's thoughts", () => {
  const wire = "anthropic";

  test("stay valid over midnight and a restart, and the model learns the new date", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(2030, 0, 1, 23) });
    const agent = await startAgent(() => thoughtful, { wire });
    await agent.say("one");
    vi.setSystemTime(new Date(2030, 0, 2, 1));
    const later = await agent.restart();
    await later.say("two");
    await later.say("three");
    expect(agent.refused).toEqual([]);
    expect(agent.requests[2]?.text.match(/Jan 0\d 2030|"type":"thinking"/g)).toEqual([
      "Jan 01 2030",
      '"type":"thinking"',
      "Jan 02 2030",
      '"type":"thinking"',
    ]);
  });

  test("are dropped once when the instructions change", async () => {
    const agent = await startAgent(() => thoughtful, { wire });
    await agent.say("one");
    writeFileSync(join(agent.cwd, "AGENTS.md"), "Use tabs.");
    await agent.say("two");
    await (await agent.restart()).say("three");
    expect(agent.refused).toEqual([expect.stringContaining("bound to a different conversation")]);
    expect(agent.requests[2]?.text).toMatch(/one.*Ok.*two.*Hmm.*Ok.*three/);
  });

  test("do not stop a turn in which tool_search adds tools", async () => {
    const { mcpServers } = await fakeProxy(Array.from({ length: 60 }, (_, n) => `shop__item_${n}`));
    const search = { thought: "Hmm.", calls: [["tool_search", { query: "shop__item_7" }]] };
    const agent = await startAgent([search], { wire, records: hostRecords(), session: { mcpServers } });
    expect((await agent.say("hi")).text).toBe("Done.");
    expect(agent.requests[1]?.text).toContain('"type":"tool_result"');
  });

  test("do not stop a conversation that has been compacted", async () => {
    const agent = await startAgent(({ text }) => ({ ...thoughtful, inputTokens: text.length >> 2 }), {
      wire,
      llm: { context: 8000 },
    });
    for (let turn = 0; turn < 20; turn++) expect((await agent.say("word ".repeat(300))).text).toBe("Ok");
    expect(agent.refused).not.toEqual([]);
  });
});

test("a stored call without a result, or with a repeated id, is retold in words", async () => {
  const records = hostRecords();
  const agent = await startAgent([list], { wire: "anthropic", records });
  await agent.say("one");
  await records.write({ [`entry/${agent.sessionId}/2`]: { role: "user", content: "Its result is lost." } });
  const later = await agent.restart();
  await later.say("two");
  await later.say("three");
  expect(agent.refused).toHaveLength(1);
  expect(agent.requests.at(-1)?.text).toContain("I called file_list");
});

test("Gemini behind OpenRouter takes over a history whose calls it did not sign", async () => {
  const agent = await startAgent([list], { wire: "openrouter" });
  await agent.set("model", "other");
  await agent.say("one");
  await agent.set("model", "main");
  expect((await agent.say("two")).text).toBe("Done.");
  expect(agent.requests.at(-1)?.text).toContain("I called file_list");
});

test.each([
  [/"tools"/, 400, "registry.ollama.ai/library/gemma3:latest does not support tools"],
  [/"tools"/, 404, "No endpoints found that support tool use."],
  [/"tools"/, 400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  [/"tools"/, 500, "tools param requires --jinja flag"],
  [/"tools"/, 400, "`tool calling` is not supported with this model"],
  [/stream_options/, 422, "body.stream_options: Extra inputs are not permitted"],
  [/reasoning_effort/, 400, '"llama3" does not support thinking'],
  [/reasoning_effort/, 400, "Model grok-4 does not support parameter reasoningEffort."],
  [/reasoning_content/, 400, "'messages.2' : property 'reasoning_content' is unsupported"],
  [/temperature/, 400, "Unsupported value: 'temperature' does not support 0.5 with this model."],
  [/"system"/, 400, "System role not supported"],
])("a server that refuses %s is asked without it from then on: %i %s", async (field, status, message) => {
  const agent = await startAgent(
    ({ text }) => (field.test(text) ? { error: [status, message] } : thoughtful),
    {
      llm: { temperature: 0.5 },
    },
  );
  await agent.set("effort", "low");
  for (const text of ["one", "two", "three"]) expect((await agent.say(text)).text).toBe("Ok");
  expect(agent.requests).toHaveLength(4);
});

test("a bad image is dropped, and an earlier good one is kept", async () => {
  const bad = image(7);
  const agent = await startAgent(({ text }) =>
    text.includes(bad.data) ? { error: [400, "Could not process image"] } : thoughtful,
  );
  await agent.say([image()]);
  expect((await agent.say([bad])).text).toBe("Ok");
  expect(agent.requests.at(-1)?.text).toContain(image().data);
});

test("a PDF that the provider refuses is sent as its text", async () => {
  const agent = await startAgent(
    ({ text }) => (text.includes("file_data") ? { error: [400, "Bad"] } : thoughtful),
    { wire: "chat" },
  );
  await agent.say([
    { type: "resource", resource: { uri: "file:///a.pdf", blob: pdf("Total 42").toString("base64") } },
  ]);
  expect(agent.requests[1]?.text).toContain("Total 42");
});

test("a refusal that no repair cures changes nothing in the history", async () => {
  let refuses = false;
  const agent = await startAgent(() => (refuses ? { error: [400, "No"] } : thoughtful));
  await agent.say([image()]);
  refuses = true;
  await expect(agent.say("two")).rejects.toThrow("HTTP 400: No.");
  refuses = false;
  await agent.say("three");
  expect(agent.requests.at(-1)?.text).toMatch(/image_url.*Hmm/);
});

test("a result that the model declines to go on from does not stop later messages", async () => {
  const script = ({ text }) =>
    text.includes("FORBIDDEN")
      ? { finish: "content_filter" }
      : text.includes("tool_call_id")
        ? thoughtful
        : { calls: [["file_read", { path: "a" }]] };
  const agent = await startAgent(script);
  writeFileSync(join(agent.cwd, "a"), "FORBIDDEN");
  expect((await agent.say("read it")).stopReason).toBe("refusal");
  expect((await agent.say("hi")).text).toBe("Ok");
});

test("a history far beyond the real context is summarised in parts that fit", async () => {
  let context = Number.POSITIVE_INFINITY;
  const agent = await startAgent(
    ({ text }) => (text.length / 4 > context ? { error: [400, "prompt is too long"] } : { text: "Ok" }),
    { llm: { context: 200_000 } },
  );
  for (let turn = 0; turn < 10; turn++) await agent.say("word ".repeat(4000));
  context = 4000;
  expect((await agent.say("hi")).text).toBe("Ok");
});

test("a model that writes no summary does not stop the conversation", async () => {
  const agent = await startAgent(({ body }) => (body.tools ? { text: "Ok" } : {}), {
    llm: { context: 8000 },
  });
  for (let turn = 0; turn < 15; turn++) expect((await agent.say("word ".repeat(500))).text).toBe("Ok");
  expect(agent.requests.at(-1)?.text).toContain("Your own notes");
});
