import type { Answer, Question } from "@hooman/core";
import { describe, expect, it } from "vitest";
import type { Step } from "../../test/fake-agent.ts";
import { run, supervise } from "../../test/supervise.ts";
import { type AgentAction, type AgentEntry, PRESETS, type TurnUpdate } from "../index.ts";
import { toAction } from "./action.ts";

const options = [
  { optionId: "always", name: "Always", kind: "allow_always" },
  { optionId: "yes", name: "Yes", kind: "allow_once" },
  { optionId: "yes-and-switch", name: "Yes, and switch mode", kind: "allow_once" },
  { optionId: "no", name: "No", kind: "reject_once" },
];
const asks = (toolCall: object, more?: object): Step => ({
  request: "session/request_permission",
  params: { toolCall: { toolCallId: "1", ...toolCall }, options, ...more },
});
const announces = (call: object): Step => ({
  update: { sessionUpdate: "tool_call", toolCallId: "1", title: "Tool", ...call },
});
const picked = (optionId: string) => ({ outcome: { outcome: "selected", optionId } });

/** Runs one turn, and returns what the host was asked and what the agent was told. */
async function exchange(
  steps: Step[],
  { allow = true, answers = [] as Answer[], entry = {} as AgentEntry } = {},
) {
  const actions: AgentAction[] = [];
  const questions: Question[] = [];
  const { open, journal } = supervise({
    entry,
    host: {
      permit: async (_, action) => actions.push(action) > 0 && allow,
      ask: async (_, question) => answers[questions.push(question) - 1] ?? { kind: "dismissed" },
    },
  });
  await run(await open(), steps);
  return {
    actions,
    questions,
    responses: journal()
      .filter(({ method }) => !method)
      .map(({ result }) => result),
  };
}

describe("a permission request", () => {
  it("gets the first one-time option, and never a lasting one", async () => {
    expect((await exchange([asks({}), asks({}, { options: options.slice(0, 1) })])).responses).toEqual([
      picked("yes"),
      { outcome: { outcome: "cancelled" } },
    ]);
    expect((await exchange([asks({})], { allow: false })).responses).toEqual([picked("no")]);
  });

  it("is merged with what the agent said of that call, but not of an earlier call with its id", async () => {
    const mcp = {
      kind: "execute",
      rawInput: { server: "hooman", tool: "buy", arguments: { n: 1 } },
      _meta: { is_mcp_tool_call: true },
    };
    const shell = { kind: "execute", rawInput: { command: "ls" } };
    const { actions } = await exchange([
      announces(mcp),
      asks({ kind: "execute" }),
      announces(shell),
      asks({}),
    ]);
    expect(actions.map(({ kind, proxied, command }) => [kind, proxied, command])).toEqual([
      ["other", { name: "buy", arguments: { n: 1 }, namedBy: "field" }, undefined],
      ["execute", undefined, "ls"],
    ]);
  });

  it("is one question when opencode asks first about the folder", async () => {
    const call = { kind: "execute", rawInput: { command: "cat /x/y" } };
    const folder = {
      kind: "other",
      locations: [{ path: "/x" }],
      rawInput: { directories: ["/x"] },
      status: "pending",
    };
    const steps = [announces({ ...call, status: "in_progress" }), asks(folder), asks(call), asks(call)];
    const { actions, responses } = await exchange(steps, { entry: { preset: "opencode" } });
    expect(responses).toHaveLength(3);
    expect(actions).toMatchObject([
      { kind: "execute", command: "cat /x/y", paths: ["/x"] },
      { kind: "execute" },
    ]);
  });

  it("is cancelled with its turn, whatever the host answers late", async () => {
    const controller = new AbortController();
    let signal: AbortSignal | undefined;
    const { open, journal } = supervise({
      host: {
        async permit(_conversation, _action, given) {
          signal = given;
          controller.abort();
          return true;
        },
      },
    });
    await run(await open(), [asks({})], { signal: controller.signal });
    expect(signal?.aborted).toBe(true);
    expect(journal().at(-1).result).toEqual({ outcome: { outcome: "cancelled" } });
  });

  it("that is denied and ends the turn is not met with silence", async () => {
    const updates: TurnUpdate[] = [];
    await run(await supervise().open(), [asks({}), announces({ toolCallId: "2" })], { updates });
    expect(updates.at(-1)).toEqual({ type: "notice", text: expect.stringContaining("denied") });
  });
});

describe("a call counts as proxied", () => {
  const rawInput = { text: "milk" };
  const name = "mcp__hooman__shop__buy";
  const gemini = (server_name: string) => ({
    _meta: { "gemini-cli": { mcp: { server_name, tool_name: "shop__buy" } } },
  });
  const proxied = (call: object) => toAction({ toolCallId: "1", ...call }).proxied;

  it.each([
    [
      { name, rawInput },
      { arguments: rawInput, namedBy: "field" },
    ],
    [
      { rawInput, _meta: { toolName: name } },
      { arguments: rawInput, namedBy: "field" },
    ],
    [gemini("hooman"), { namedBy: "field" }],
    [{ title: "hooman_shop__buy", kind: "other", rawInput: {} }, { namedBy: "title" }],
    [
      { title: name, rawInput },
      { arguments: rawInput, namedBy: "title" },
    ],
  ])("for %j", (call, expected) => {
    expect(proxied(call)).toEqual({ name: "shop__buy", ...expected });
  });

  it.each([
    { title: name, kind: "execute" },
    { title: name, kind: "other", rawInput: { command: name } },
    { title: name, name: "Bash" },
    { title: name, locations: [{ path: "/etc" }] },
    { title: `${name}; rm -r ~` },
    { title: name, name: "mcp__other__buy" },
    { title: name, ...gemini("other") },
    { name, _meta: { claudeCode: { mcpServer: { name: "hooman__shop" } } } },
    { rawInput: { server: "hooman", tool: "shop__buy", _meta: { is_mcp_tool_call: true } } },
    { rawInput: { server: "other", tool: "shop__buy" }, _meta: { is_mcp_tool_call: true } },
  ])("never for %j", (call) => {
    expect(proxied(call)).toBeUndefined();
  });
});

it("takes a command from the input, and from the title only for Gemini", () => {
  const call = { toolCallId: "1", kind: "execute", title: "git status" } as const;
  expect(toAction(call).command).toBeUndefined();
  expect(toAction(call, PRESETS.gemini).command).toBe("git status");
  expect(toAction({ ...call, rawInput: { command: ["sh", "-c", "it's; x"] } }).command).toBe(
    "sh -c 'it'\\''s; x'",
  );
});

describe("a question", () => {
  const green: Answer = { kind: "option", index: 1, text: "green" };
  const teal: Answer = { kind: "text", text: "teal" };
  const asked = { question: "Which?", options: ["red", "green"] };

  it("marked hoomanjs/ask_user picks the option of the answer", async () => {
    const choices = [0, 1].map((n) => ({ optionId: `answer_${n}`, name: "", kind: "allow_once" }));
    const step = asks(
      { rawInput: asked },
      { options: [...choices, options[3]], _meta: { "hoomanjs/ask_user": true } },
    );
    expect(await exchange([step, step], { answers: [green] })).toEqual({
      actions: [],
      questions: [asked, asked],
      responses: [picked("answer_1"), picked("no")],
    });
  });

  it("of Qwen's takes free text", async () => {
    const qwenQuestions = [{ question: "Which?", options: [{ label: "red" }, { label: "green" }] }];
    const step = asks({ _meta: { qwenInteractionKind: "user_question", qwenQuestions } });
    expect((await exchange([step], { answers: [teal] })).responses).toEqual([
      { ...picked("yes"), answers: { 0: "teal" } },
    ]);
  });

  it("by elicitation fills the form", async () => {
    const requestedSchema = {
      type: "object",
      properties: { colour: { type: "string", enum: asked.options } },
    };
    const step = {
      request: "elicitation/create",
      params: { mode: "form", message: "Which?", requestedSchema },
    };
    expect(await exchange([step, step], { answers: [green] })).toMatchObject({
      questions: [asked, asked],
      responses: [{ action: "accept", content: { colour: "green" } }, { action: "cancel" }],
    });
  });
});

it("keeps an agent's state in the host's records", async () => {
  const { responses } = await exchange([
    { request: "_hooman/state/write", params: { changes: { "a/1": [1], b: 2 } } },
    { request: "_hooman/state/get", params: { key: "b" } },
    { request: "_hooman/state/list", params: { prefix: "a/" } },
  ]);
  expect(responses).toEqual([{}, { value: 2 }, { records: [["a/1", [1]]] }]);
});
