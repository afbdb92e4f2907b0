import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Step } from "../../test/fake-agent.ts";
import { run, select, supervise } from "../../test/supervise.ts";
import { PROFILE_MODE } from "../presets/codex/profile.ts";
import { classify } from "./model-errors.ts";

const HOUR = 3_600_000;
const offer = { configOptions: [select("mode", "mode", ["default", PROFILE_MODE])] };
const internal = (text: string, data?: object) => ({ code: -32603, text: `Internal error: ${text}`, data });
const error = (message: string, data?: object): Step => ({ error: { code: -32603, message, data } });

describe("an agent's error", () => {
  // Up to the blank line, these are what the pinned agents sent when their model was a mock that failed.
  it.each([
    [internal("API Error: Request rejected (429) · Slow down", { errorKind: "rate_limit" }), undefined],
    [internal("API Error: Request rejected (429) · Please try again in 60 minutes."), HOUR],
    [internal("API Error: Repeated 529 Overloaded errors."), undefined],
    [internal("API Error: Connection dropped (ECONNRESET)."), undefined],
    [{ text: "exceeded retry limit, last status: 429 Too Many Requests" }, undefined],
    [{ text: "unexpected status 503 Service Unavailable: down, url: http://127.0.0.1/v1" }, undefined],
    [{ text: "stream disconnected before completion: error sending request" }, undefined],
    [{ code: -32003, text: "You’ve hit your usage limit. Upgrade to Pro or try again at 6:47 PM." }, HOUR],
    [{ code: 429, text: "Rate limit reached.\nSuggested retry after 3600s." }, HOUR],
    [
      { code: 429, text: "You exceeded your current quota, please check your plan and billing details." },
      undefined,
    ],
    [{ code: 500, text: "exception TypeError: fetch failed sending request" }, undefined],
    [internal("503 Down for maintenance"), undefined],

    [
      {
        code: -32003,
        text: "You've hit your limit",
        data: { resetsAt: new Date(2027, 0, 2, 19, 48).toISOString() },
      },
      2 * HOUR,
    ],
    [internal("Please try again in 1h30m5.5s."), 1.5 * HOUR + 5500],
    [internal("Please try again in 20ms"), 20],
    [internal("Usage limit reached. It will reset in 1 day 2 hours."), 26 * HOUR],
    [internal('{"retryDelay": "36s"}'), 36_000],
    [internal("HTTP 429, Retry-After: 30"), 30_000],
    [internal("Rate limit. Try again at 5:00 PM."), undefined],
  ])("will pass: %j", (report, retryAfterMs) => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(2027, 0, 2, 17, 48) });
    onTestFinished(() => void vi.useRealTimers());
    expect(classify(report)).toEqual({ kind: "limited", retryAfterMs });
  });

  it.each([
    [internal("Credit balance is too low", { errorKind: "billing_error" }), "no-credit"],
    [{ code: -32003, text: "Quota exceeded. Check your plan and billing details." }, "no-credit"],
    [internal("Prompt is too long"), "too-long"],
    [{ text: "Codex ran out of room in the model's context window." }, "too-long"],
    [{ code: 429, text: "Request too large for gpt-5 on tokens per min (TPM)" }, "too-long"],
    [internal("API Error: 400 Could not process image"), "bad-image"],
    [internal("The model is unwell"), undefined],
    [internal("Cannot parse line 503 of notes.txt"), undefined],
    [{ code: 400, text: "max_tokens: 500 is too low" }, undefined],
  ])("will not pass: %j", (report, kind) => expect(classify(report)?.kind).toBe(kind));

  it("is passing for the built-in agent only if it is marked so", async () => {
    const session = await supervise({ entry: { preset: "builtin" } }).open();
    expect(
      await run(session, [error("Wait.", { "hooman/retry": { reason: "rate_limit", afterMs: HOUR } })]),
    ).toEqual({
      state: "limited",
      reason: "Wait.",
      retryAfterMs: HOUR,
    });
    expect(await run(session, [error("The tool is overloaded")])).toMatchObject({ state: "failed" });
    expect(await run(session, [error("It has no credit or quota")])).toMatchObject({ state: "unavailable" });
  });

  it("is not posted as an answer when Codex sends it as text", async () => {
    const session = await supervise({ offer, entry: { preset: "codex" } }).open();
    const _meta = { codex: { threadStatus: { type: "systemError" } } };
    const failing = (say: string) =>
      run(session, [{ say: "Half" }, { update: { sessionUpdate: "session_info_update", _meta } }, { say }]);
    expect(await failing("unexpected status 529\n\n")).toEqual({
      state: "limited",
      reason: "unexpected status 529",
    });
    expect(await failing("unexpected status 404")).toEqual({
      state: "failed",
      reason: "unexpected status 404",
    });
    expect(await run(session, [{ say: "unexpected status 529" }])).toMatchObject({ state: "finished" });
  });
});

describe("an agent that retries its model inside the turn", () => {
  const codexRetry: Step = {
    update: {
      sessionUpdate: "session_info_update",
      _meta: { codex: { error: { willRetry: true, additionalDetails: "last status: 429" } } },
    },
  };

  it("is cancelled when it has been at that for too long", async () => {
    const session = await supervise({ offer, entry: { preset: "codex" }, limits: { retry: 10 } }).open();
    expect(await run(session, [codexRetry, { wait: "for a cancel" }])).toEqual({
      state: "limited",
      reason: "last status: 429",
    });
  });

  it("is taken to be waiting once it has been silent for long, if it never says so", async () => {
    const offer = { modes: { currentModeId: "default", availableModes: [{ id: "default" }] } };
    const session = await supervise({ offer, entry: { preset: "qwen" }, limits: { silence: 10 } }).open();
    expect(await run(session, [{ wait: "for a cancel" }])).toMatchObject({ state: "limited" });
  });

  it("carries on once the model has answered", async () => {
    const session = await supervise({ offer, entry: { preset: "codex" } }).open();
    expect(await run(session, [codexRetry, { say: "ok" }])).toEqual({ state: "finished", text: "ok" });
  });

  it("is cancelled at once if it has been told to wait long", async () => {
    const session = await supervise({ entry: { preset: "opencode" } }).open();
    const log = `timestamp=T level=ERROR run=1 message="stream error" providerID=p session.id=${session.id} small=false agent=build error.error="AI_APICallError: Try again in 60 minutes."`;
    expect(await run(session, [{ log }, { wait: "for a cancel" }])).toEqual({
      state: "limited",
      reason: "Try again in 60 minutes.",
      retryAfterMs: HOUR,
    });
  });
});

describe("a prompt that the model refuses as too long", () => {
  const tooLong = error("Prompt is too long");

  it("fails, and the next message gets a new session if it is refused too, even after a close", async () => {
    const { open, attempt } = supervise();
    const first = await open();
    expect(await run(first, [tooLong])).toEqual({ state: "failed", reason: "Prompt is too long" });
    await first.close();
    const resumed = await open({ resume: first.id });
    expect([(await run(resumed, [tooLong])).state, resumed.alive]).toEqual(["gone", false]);
    await resumed.close();
    expect(await attempt({ resume: first.id })).toMatchObject({ state: "gone" });
  });

  it("does not cost the history of an agent that recovers by itself", async () => {
    const session = await supervise().open();
    await run(session, []);
    expect(await run(session, [tooLong, { say: "x".repeat(200_000) }])).toMatchObject({ state: "failed" });
    expect(await run(session, [{ say: "ok" }])).toMatchObject({ state: "finished" });
  });
});
