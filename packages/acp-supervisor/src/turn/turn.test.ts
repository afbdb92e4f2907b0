import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Step } from "../../test/fake-agent.ts";
import { run, supervise } from "../../test/supervise.ts";
import { PRESETS, type TurnUpdate } from "../index.ts";
import { UsageMeter } from "./usage.ts";

const tool: Step = { update: { sessionUpdate: "tool_call", toolCallId: "1", title: "Search" } };
const thought: Step = {
  update: { sessionUpdate: "agent_thought_chunk", content: { type: "text", text: "hmm" } },
};
const cost = (amount: number): Step => ({
  update: { sessionUpdate: "usage_update", used: 5, size: 10, cost: { amount, currency: "USD" } },
});

describe("the answer", () => {
  it.each([
    ["leaves out narration", [{ say: "Looking." }, tool, { say: "Found " }, { say: "it." }], "Found it."],
    [
      "keeps a fact from before a tool call",
      [{ say: "Your flight leaves 07:40" }, tool, { say: "Saved." }],
      "Your flight leaves 07:40\n\nSaved.",
    ],
    ["holds no reasoning", [{ say: "<thi" }, { say: "nk>Hm</th" }, { say: "ink>Yes." }], "Yes."],
    ["is empty if it is only reasoning", [{ say: "<think>Hm</think>" }], ""],
    [
      "has every chunk if the agent prints without a line break",
      [{ say: "Do " }, { print: "Loading..." }, { say: "not " }, { say: "deploy." }, { print: "Done" }],
      "Do not deploy.",
    ],
    ["holds no thoughts", [thought, { say: "Yes." }, thought], "Yes."],
    [
      "survives noise on stdout",
      [
        { raw: "Loading..." },
        { raw: "{broken" },
        { update: { sessionUpdate: "agent_message_chunk" } },
        { say: "ok" },
      ],
      "ok",
    ],
  ] as [string, Step[], string][])("%s", async (_, steps, text) => {
    expect(await run(await supervise().open(), steps)).toEqual({ state: "finished", text });
  });

  it("is a failure if other output has cut one of its chunks in two", async () => {
    const steps = [
      { raw: '{"jsonrpc":"2.0","method":"session/upd' },
      { raw: '"sessionUpdate":"agent_message_chunk"}}}' },
    ];
    expect(await run(await supervise().open(), [{ say: "Do " }, ...steps, { say: "deploy." }])).toEqual({
      state: "failed",
      reason: expect.stringContaining("dropped"),
    });
  });

  it("survives logging that looks like the protocol", async () => {
    const session = await supervise().open();
    const steps = [
      { raw: `{ sessionId: '${session.id}' }` },
      { raw: '{"id":2,"level":"info"}' },
      { say: "ok" },
    ];
    expect(await run(session, steps)).toEqual({ state: "finished", text: "ok" });
  });

  it("is a failure, not a lost session, if the agent misses something half way", async () => {
    const error = { code: -32002, message: "Resource not found: notes.txt" };
    expect(await run(await supervise().open(), [tool, { error }])).toMatchObject({ state: "failed" });
  });

  it("is a failure if it is too long only once it is encoded", async () => {
    const steps = [{ say: "\u0001".repeat(2 ** 20) }, { flood: 26 * 2 ** 20 }];
    const session = await supervise().open();
    expect(await run(session, steps)).toEqual({ state: "failed", reason: expect.stringContaining("32 MiB") });
  });

  it("keeps a link, and says that a picture was left out", async () => {
    const chunk = (content: object): Step => ({ update: { sessionUpdate: "agent_message_chunk", content } });
    const steps = [chunk({ type: "image" }), chunk({ type: "resource_link", uri: "https://example.com/a" })];
    const updates: TurnUpdate[] = [];
    expect(await run(await supervise().open(), steps, { updates })).toMatchObject({
      text: "https://example.com/a",
    });
    expect(updates[0]).toEqual({ type: "notice", text: expect.stringContaining("left out") });
  });

  it("survives any update", async () => {
    const session = await supervise().open();
    const kinds = [
      "agent_message_chunk",
      "tool_call",
      "tool_call_update",
      "notice",
      "usage_update",
      "config_option_update",
      "current_mode_update",
    ];
    const fields = [
      "content",
      "toolCallId",
      "title",
      "status",
      "cost",
      "used",
      "size",
      "configOptions",
      "currentModeId",
      "_meta",
    ];
    const update = fc.tuple(
      fc.constantFrom(...kinds),
      fc.dictionary(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 })),
    );
    const property = fc.asyncProperty(fc.array(update), async (updates) => {
      const steps = updates.map(([sessionUpdate, rest]) => ({ update: { ...rest, sessionUpdate } }));
      expect(await run(session, [...steps, { say: "ok" }])).toEqual({ state: "finished", text: "ok" });
      expect(session.models).toBeUndefined();
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it.each([[[33]], [[17, 17]]])("is a failure if it comes in pieces of %j MiB", async (sizes) => {
    const steps = sizes.map((size) => ({ flood: size * 2 ** 20 }));
    expect(await run(await supervise().open(), [...steps, { say: "end" }])).toEqual({
      state: "failed",
      reason: expect.stringContaining("32 MiB"),
    });
  });
});

it("reports progress, and warnings apart from the answer", async () => {
  const updates: TurnUpdate[] = [];
  const notice = (severity: string): Step => ({
    update: { sessionUpdate: "notice", severity, title: "Quota", description: "low" },
  });
  const steps = [
    thought,
    thought,
    tool,
    notice("info"),
    notice("warning"),
    { say: "a" },
    { say: "b" },
    cost(0),
  ];
  await run(await supervise().open(), [...steps, { result: { stopReason: "max_tokens" } }], { updates });
  expect(updates).toEqual([
    { type: "thinking" },
    { type: "tool", title: "Search" },
    { type: "notice", text: "Quota: low" },
    { type: "text", text: "a" },
    { type: "text", text: "ab" },
    { type: "context", used: 5, size: 10 },
    { type: "notice", text: expect.stringContaining("limit of tokens") },
  ]);
});

it.each([
  [
    { error: { code: -32603, message: "Internal error", data: { details: "no such tool" } } },
    "failed",
    /no such tool/,
  ],
  [{ error: { code: -32603, message: "Not found: no model by that name" } }, "failed", /no model/],
  [{ error: { code: -32002, message: "Session not found" } }, "gone", /lost the session/],
  [{ error: { code: -32000, message: "Authentication required" } }, "unavailable", /needs a login/],
  [{ error: { code: -32000, message: "Too many tokens" } }, "failed", /Too many/],
  [{ result: { stopReason: "refusal" } }, "failed", /refused/],
])("reads %j as %s", async (step, state, reason) => {
  expect(await run(await supervise().open(), [step])).toEqual({
    state,
    reason: expect.stringMatching(reason),
  });
});

describe("usage", () => {
  it("is each turn's share of the running cost, also after a resume", async () => {
    const { open } = supervise();
    const first = await open();
    expect((await run(first, [cost(0.1)])).usage).toEqual({ usd: 0.1 });
    expect((await run(first, [cost(0.2), cost(0.3)])).usage).toEqual({ usd: 0.2 });
    expect((await run(first, [])).usage).toBeUndefined();
    await first.close();
    const second = await open({ resume: first.id, cost: first.cost });
    expect((await run(second, [cost(0.7)])).usage).toEqual({ usd: 0.4 });
    await second.close();
    expect((await run(await open({ resume: first.id, cost: second.cost }), [cost(0.05)])).usage).toEqual({
      usd: 0.05,
    });
  });

  // What the pinned agents report for 9,900 cached and 100 fresh tokens in, and 50 out of which 20 are reasoning.
  it.each([
    ["claude", { inputTokens: 100, outputTokens: 50, totalTokens: 10_050 }],
    ["codex", { inputTokens: 100, outputTokens: 50, thoughtTokens: 20, totalTokens: 10_050 }],
    ["gemini", { inputTokens: 10_000, outputTokens: 30, thoughtTokens: 20, totalTokens: 10_030 }],
    ["opencode", { inputTokens: 100, outputTokens: 30, thoughtTokens: 20, totalTokens: 10_050 }],
    ["qwen", { inputTokens: 10_000, outputTokens: 50, thoughtTokens: 20, totalTokens: 10_050 }],
  ])("counts each of %s's tokens once", (preset, counts) => {
    const meter = new UsageMeter({});
    expect(meter.bill({ usage: { ...counts, cachedReadTokens: 9900 } }, PRESETS[preset])).toEqual({
      inputTokens: 10_000,
      outputTokens: 50,
    });
  });

  const perCall: Step = {
    update: { sessionUpdate: "plan", _meta: { usage: { inputTokens: 15, outputTokens: 2 } } },
  };
  it.each([
    [[{ result: { usage: { inputTokens: 10, cachedReadTokens: 20, outputTokens: 4 } } }]],
    [[{ result: { _meta: { quota: { token_count: { input_tokens: 30, output_tokens: 4 } } } } }]],
    [[perCall, perCall]],
  ])("counts tokens sent as %j", async (steps) => {
    const session = await supervise().open();
    for (const _ of ["first", "second"]) {
      expect((await run(session, steps)).usage).toEqual({ inputTokens: 30, outputTokens: 4 });
    }
  });
});

describe("instructions", () => {
  it("are a system prompt where the agent takes one", async () => {
    const { open, got } = supervise({ capabilities: { sessionCapabilities: { systemPrompt: {} } } });
    await run(await open(), []);
    expect(got("session/new")[0].params.systemPrompt).toEqual({
      mode: "append",
      content: [{ type: "text", text: "Be brief." }],
    });
    expect(JSON.stringify(got("session/prompt"))).not.toContain("Be brief.");
  });

  it("otherwise ride on the first prompt and now and then after it, but not on every resume", async () => {
    const { open, got } = supervise();
    let resume: string | undefined;
    for (let turn = 0; turn < 22; turn++) {
      const session = await open({ resume });
      resume = session.id;
      await run(session, []);
      await session.close();
    }
    const told = got("session/prompt").flatMap(({ params }, turn) =>
      params.prompt[0].text.includes("Be brief.") ? [turn] : [],
    );
    expect(told).toEqual([0, 20]);
  });
});
