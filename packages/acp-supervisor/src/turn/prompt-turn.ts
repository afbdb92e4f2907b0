import type {
  ContentBlock,
  PlanEntry,
  PromptResponse,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { AgentFailure, PlanStep, TurnOutcome, TurnUpdate } from "@hooman/core";
import { MAX_LINE_BYTES } from "@hooman/subprocess";
import { Answer } from "../answer/answer.ts";
import { AgentRpcError } from "../failure.ts";
import type { Limits } from "../limits.ts";
import type { Preset } from "../presets/preset.ts";
import { RetryWatch } from "./retry-watch.ts";

const STOP_NOTICES: Readonly<Record<string, string>> = {
  max_tokens: "The agent stopped at its limit of tokens, so the answer may be incomplete.",
  max_turn_requests: "The agent stopped at its limit of steps, so the work may be incomplete.",
  cancelled: "The agent stopped before it had finished.",
};

/** The updates that show that the model is answering. */
const PROGRESS = new Set(["agent_message_chunk", "agent_thought_chunk", "tool_call", "plan"]);

const MAX_TITLE_LENGTH = 2000;
const MAX_PLAN_STEPS = 100;
const NOT_TEXT =
  "Part of the agent's answer was not text, and was left out. It can send a file with `send_file`.";
const TOO_LONG = "The answer does not fit in a message of 32 MiB.";
/** Leaves room for what a reply carries besides its text. */
const MAX_ANSWER_LENGTH = MAX_LINE_BYTES - 2 ** 20;
const STOPPED_BY_DENIAL = "The agent stopped because an action was denied.";

/** What an agent says and does during one prompt. */
export class PromptTurn {
  /** The last action that it asked about was denied. Qwen and Codex then end the turn without a word. */
  denied = false;
  /** The agent has written text or called a tool. */
  begun = false;
  /** How many of its requests wait for an answer. */
  openRequests = 0;
  /** How many of its tool calls have ended. */
  endedCalls = 0;
  /** Why we cancelled it, unless that was the caller's wish. */
  failure: AgentFailure | undefined;
  onFailure: (() => void) | undefined;
  readonly retries: RetryWatch;
  readonly #report: (update: TurnUpdate) => void;
  readonly #preset: Preset | undefined;
  readonly #silence: number | undefined;
  readonly #answer = new Answer();
  /** The text since the agent announced an error. */
  #error: string | undefined;
  #messageId: unknown;
  #thinking = false;
  #calls: Map<string, ToolCallUpdate> | undefined;
  #approved: Map<string, string> | undefined;
  #controller: AbortController | undefined;
  #ended = false;

  constructor(report: (update: TurnUpdate) => void, preset: Preset | undefined, limits: Limits) {
    this.#report = report;
    this.#preset = preset;
    this.retries = new RetryWatch(limits.retry, (failure) => this.#abandon(failure));
    this.#silence = preset?.retriesSilently ? limits.silence : undefined;
    this.#watchSilence();
  }

  /** Aborts when the turn ends or is cancelled. Made on demand, since most turns ask nobody anything. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#ended) this.#controller.abort();
    return this.#controller.signal;
  }

  get hasOpenCalls(): boolean {
    return (this.#calls?.size ?? 0) > 0;
  }

  get callsInProgress(): string[] {
    const calls = [...(this.#calls?.values() ?? [])];
    return calls.filter(({ status }) => status === "in_progress").map(({ toolCallId }) => toolCallId);
  }

  /** Cancels the turn, which then ends as failed. */
  fail(reason: string): void {
    this.#abandon({ state: "failed", reason });
  }

  end(): void {
    this.#ended = true;
    this.retries.reset();
    this.#controller?.abort();
  }

  update(update: SessionUpdate): void {
    if (this.#ended) return;
    const retry = this.#preset?.retryIn?.(update);
    if (retry) this.retries.noteError(retry);
    else if (PROGRESS.has(update.sessionUpdate)) this.retries.reset();
    if (this.#preset?.announcesError?.(update)) this.#error ??= "";
    const wasThinking = this.#thinking;
    this.#thinking = update.sessionUpdate === "agent_thought_chunk";
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        this.#say(update.content, update.messageId);
        if (this.#thinking && !wasThinking) this.#report({ type: "thinking" });
        break;
      case "agent_thought_chunk":
        if (!wasThinking) this.#report({ type: "thinking" });
        break;
      case "tool_call":
        // Models choose these ids, and some reuse them: a new call inherits nothing from an old one.
        this.#forget(update.toolCallId);
        this.describe(update);
        break;
      case "tool_call_update":
        if (update.status === "completed" || update.status === "failed") {
          this.endedCalls++;
          this.#forget(update.toolCallId);
        } else if (this.#calls?.has(update.toolCallId)) this.describe(update);
        break;
      case "plan":
        this.#report({ type: "plan", plan: stepsOf(update.entries) });
        break;
      case "notice":
        if (update.severity === "info") break;
        this.#report({ type: "notice", text: [update.title, update.description].filter(Boolean).join(": ") });
        break;
      case "usage_update":
        if (Number.isFinite(update.used) && Number.isFinite(update.size))
          this.#report({ type: "context", used: update.used, size: update.size });
        break;
    }
    this.#watchSilence();
  }

  /** Keeps an approval for one more request of this kind, for as long as the call is open. */
  approve(toolCallId: string, kind: string): void {
    this.#approved ??= new Map();
    if (this.known(toolCallId)) this.#approved.set(toolCallId, kind);
  }

  redeem(toolCallId: string, kind: string): boolean {
    return this.#approved?.get(toolCallId) === kind && this.#approved.delete(toolCallId);
  }

  known(toolCallId: string): ToolCallUpdate | undefined {
    return this.#calls?.get(toolCallId);
  }

  /** Adds `update` to what is known of its call, and returns the whole. Agents spread it over messages. */
  describe(update: ToolCallUpdate): ToolCallUpdate {
    this.begun = true;
    this.#calls ??= new Map();
    const known = this.#calls.get(update.toolCallId);
    const given = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
    const call = {
      ...known,
      ...given,
      toolCallId: update.toolCallId,
      _meta: { ...known?._meta, ...update._meta },
    };
    this.#calls.set(call.toolCallId, call);
    this.#watchSilence();
    if (!known) {
      this.#answer.endPassage();
      this.#messageId = this.#error = undefined;
    }
    if (call.title && call.title !== known?.title)
      this.#report({ type: "tool", title: String(call.title).slice(0, MAX_TITLE_LENGTH) });
    return call;
  }

  /** Throws an error that the agent sent as text, so that it is handled like one that it sent properly. */
  outcome({ stopReason }: PromptResponse): TurnOutcome {
    const { text, last } = this.#answer.end();
    const announced = this.#error?.trim();
    const message = this.#preset?.errorIn?.(announced || last) ?? announced;
    if (message) throw new AgentRpcError("session/prompt", { message });
    if (stopReason === "refusal") return { state: "failed", reason: "The model refused to continue." };
    if (!fits(text)) return { state: "failed", reason: TOO_LONG };
    const notice = this.denied && !last ? STOPPED_BY_DENIAL : STOP_NOTICES[stopReason];
    if (notice) this.#report({ type: "notice", text: notice });
    return { state: "finished", text };
  }

  #abandon(failure: AgentFailure): void {
    if (this.#ended) return;
    this.failure = failure;
    this.onFailure?.();
  }

  /** While a tool runs or waits for a person, silence says nothing about the model. */
  #watchSilence(): void {
    if (this.#silence === undefined) return;
    this.retries.reset();
    if (!this.hasOpenCalls && !this.#ended) this.retries.expectProgress(this.#silence);
  }

  #forget(toolCallId: string): void {
    this.#calls?.delete(toolCallId);
    this.#approved?.delete(toolCallId);
  }

  #say(content: ContentBlock, messageId: unknown): void {
    if (content.type === "text") this.#append(content.text, messageId);
    else if (content.type === "resource_link") this.#append(`\n${content.uri}\n`, messageId);
    else if (content.type === "resource" && "text" in content.resource)
      this.#append(content.resource.text, messageId);
    else this.#report({ type: "notice", text: NOT_TEXT });
  }

  #append(text: unknown, messageId: unknown): void {
    if (typeof text !== "string") return;
    if (this.#error !== undefined) {
      this.#error += text;
      return;
    }
    const answer = this.#answer;
    if (messageId && this.#messageId && messageId !== this.#messageId) answer.append("\n\n");
    this.begun = true;
    this.#messageId = messageId;
    answer.append(text);
    this.#thinking = answer.thinking;
    if (!answer.thinking) this.#report({ type: "text", text: answer.draft });
    if (answer.length > MAX_ANSWER_LENGTH) this.fail(TOO_LONG);
  }
}

function stepsOf(entries: readonly PlanEntry[]): PlanStep[] {
  return (Array.isArray(entries) ? entries : []).slice(0, MAX_PLAN_STEPS).map((entry) => ({
    text: String(entry?.content).slice(0, MAX_TITLE_LENGTH),
    status: entry?.status === "completed" || entry?.status === "in_progress" ? entry.status : "pending",
  }));
}

/** An answer that can never be sent would hold up its chat's later replies. In JSON, a character takes up to six bytes. */
function fits(text: string): boolean {
  return 6 * text.length <= MAX_ANSWER_LENGTH || Buffer.byteLength(JSON.stringify(text)) <= MAX_ANSWER_LENGTH;
}
