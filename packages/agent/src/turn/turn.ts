import type { ContentBlock, PromptResponse, StopReason } from "@agentclientprotocol/sdk";
import { fail } from "../errors.ts";
import { callModel, type ModelReply, type ModelRequest } from "../models/call-model.ts";
import { ModelError } from "../models/model-error.ts";
import type { ModelCall } from "../models/model-output.ts";
import { type Model, resolveModel } from "../models/resolve-model.ts";
import {
  filesOf,
  promptEntry,
  resultEntry,
  toMessages,
  transcribe,
  withoutFiles,
} from "../session/content.ts";
import type { Entry, History } from "../session/history.ts";
import { callId } from "../session/replay.ts";
import type { AgentTool } from "../tools/agent-tool.ts";
import { markUsed, offeredTools } from "../tools/tool-search.ts";
import { failure, type ToolResult } from "../tools/tool-servers.ts";
import {
  compactableCount,
  compactionPoint,
  estimate,
  estimateText,
  summarise,
  tokensUsed,
} from "./compaction.ts";
import { INTERRUPTED, runCall } from "./run-call.ts";
import type { TurnSession } from "./turn-session.ts";
import { ASK_MODE, allowedInMode, setUpTurn, type TurnSetup } from "./turn-setup.ts";
import { type Usage, UsageCounter } from "./usage.ts";

const MAX_STEPS = 100;
const MAX_RESULT_CHARACTERS = 60_000;
const CUT_OFF = failure("Your output was cut off, so this call did not run.");
const NOT_RUN = failure("The turn was cancelled before this call ran.");

/** One prompt, and the steps that follow from it: ask the model, store its reply, run its calls, and again. */
export class Turn {
  readonly #session: TurnSession;
  readonly #history: History;
  readonly #signal: AbortSignal;
  readonly #model: Model;
  readonly #usage: UsageCounter;
  readonly #found: Set<string>;
  /** Text of the current step that the client has seen and the history does not have yet. */
  #unsaved = "";

  constructor(session: TurnSession, signal: AbortSignal) {
    this.#session = session;
    this.#history = session.history;
    this.#signal = signal;
    this.#model = resolveModel(session.options, session.config.model);
    this.#usage = new UsageCounter(session.history.header.usd);
    this.#found = new Set(session.history.header.found);
  }

  async run(blocks: readonly ContentBlock[]): Promise<PromptResponse & { usage?: Usage }> {
    const history = this.#history;
    const prompt = promptEntry(blocks);
    const { name, context } = this.#model;
    // The estimate errs high, so only what is far over is refused without asking the provider.
    if (estimate([prompt]) > context * 2) {
      fail(`The message is more than the model "${name}" can hold: send less, or correct its "context".`);
    }
    const title = history.header.title ?? transcribe(prompt).slice(0, 80).replace(/\s+/g, " ").toWellFormed();
    await history.append([prompt], { title });

    // An unanswered prompt is removed. The client may send it again, and it may be what the provider refused.
    const dropPrompt = async (): Promise<void> => {
      if (history.entries.at(-1) === prompt) await history.dropLast();
    };
    let stopReason: StopReason = "cancelled";
    try {
      stopReason = await this.#steps(await setUpTurn(this.#session, this.#signal));
      if (stopReason === "refusal") await dropPrompt();
    } catch (error) {
      if (!this.#signal.aborted) throw await dropPrompt().then(() => error);
      if (this.#unsaved.trim()) await history.append([{ role: "assistant", content: this.#unsaved }]);
    }
    return { stopReason, usage: this.#usage.usage };
  }

  async #steps(setup: TurnSetup): Promise<StopReason> {
    const session = this.#session;
    for (let step = 0; step < (session.options.maxSteps ?? MAX_STEPS); step++) {
      const tools = offeredTools(
        setup.tools.filter((tool) => allowedInMode(session, tool)),
        this.#found,
      );
      const instructions = setup.instructions + (session.config.mode === "ask" ? `\n\n${ASK_MODE}` : "");
      const reply = await this.#reply({ instructions, tools: tools.map((tool) => tool.definition) });
      if (reply.finish === "content-filter") return "refusal";
      await this.#store(reply);
      if (reply.finish === "length") return "max_tokens";
      if (reply.calls.length === 0) return "end_turn";
      // A tool that the model names rightly without having searched for it works too.
      await this.#runCalls(reply.calls, [...tools, ...setup.tools]);
      this.#signal.throwIfAborted();
    }
    return "max_turn_requests";
  }

  /** The model's next reply. If the provider refuses the history, it is mended once and sent again. */
  async #reply(frame: Pick<ModelRequest, "instructions" | "tools">): Promise<ModelReply> {
    const history = this.#history;
    const used = tokensUsed(history, estimateText(JSON.stringify(frame)));
    if (used > compactionPoint(this.#model)) await this.#compact(this.#model.context);

    const ask = (entries: readonly Entry[]): Promise<ModelReply> =>
      this.#ask({
        ...frame,
        messages: toMessages(entries),
        effort: this.#session.config.effort,
        onText: (text) => {
          this.#unsaved += text;
          this.#session.updates.stream("agent_message_chunk", text);
        },
        onThought: (text) => this.#session.updates.stream("agent_thought_chunk", text),
      });
    try {
      return await ask(history.entries);
    } catch (error) {
      const reason = error instanceof ModelError && !this.#unsaved && error.reason;
      // The context is smaller than the configuration says.
      if (reason === "overflow" && (await this.#compact(Math.min(used, this.#model.context)))) {
        return ask(history.entries);
      }
      if (reason !== "refused" || !history.entries.some((entry) => filesOf(entry).length > 0)) throw error;
      const reply = await ask(history.entries.map(withoutFiles));
      await history.update(withoutFiles);
      return reply;
    }
  }

  async #ask(request: Omit<ModelRequest, "model" | "sessionId" | "signal">): Promise<ModelReply> {
    const model = this.#model;
    const { onWarning } = this.#session.options;
    const reply = await callModel({
      ...request,
      model,
      sessionId: this.#history.id,
      signal: this.#signal,
      onWarning,
    });
    this.#usage.add(reply.usage, model);
    return reply;
  }

  /** Whether there was anything to compact. */
  async #compact(context: number): Promise<boolean> {
    const { entries } = this.#history;
    const count = compactableCount(entries, context);
    if (count === 0) return false;
    const summary = await summarise(entries.slice(0, count), context, async (instructions, content) => {
      const { text } = await this.#ask({ instructions, messages: [{ role: "user", content }] });
      return (
        text.trim() || fail(`The model "${this.#model.name}" did not summarise the conversation: try again.`)
      );
    });
    await this.#history.replaceOldest(count, summary, { usd: this.#usage.usd });
    return true;
  }

  /** Each call is stored with a stand-in for its result, so the history is valid whenever the process dies. */
  async #store({ message, text, calls, finish, usage }: ModelReply): Promise<void> {
    const history = this.#history;
    // Providers refuse a message that has only thoughts.
    const said = text.trim() || calls.length > 0 ? [message] : [];
    const placeholders = calls.map((call) =>
      this.#entryFor(call, finish === "length" ? CUT_OFF : INTERRUPTED),
    );
    const { usd } = this.#usage;
    const tokens = usage.inputTokens ? usage.inputTokens + (usage.outputTokens ?? 0) : undefined;
    const measured = tokens ? { tokens, upTo: history.header.next + said.length } : undefined;
    await history.append([...said, ...placeholders], { measured, usd });
    this.#unsaved = "";
    if (tokens === undefined) return;
    const cost = usd === undefined ? undefined : { amount: usd, currency: "USD" };
    await this.#session.updates.send({
      sessionUpdate: "usage_update",
      used: tokens,
      size: this.#model.context,
      cost,
    });
  }

  /** One after another, since a later call may count on an earlier one, and a person answers one at a time. */
  async #runCalls(calls: readonly ModelCall[], tools: readonly AgentTool[]): Promise<void> {
    const [session, signal] = [this.#session, this.#signal];
    const first = this.#history.header.next - calls.length;
    for (const [index, call] of calls.entries()) {
      const tool = tools.find((tool) => tool.definition.name === call.toolName);
      if (tool?.deferrable) markUsed(this.#found, call.toolName);
      const toolCallId = callId(first + index);
      const result = signal.aborted ? NOT_RUN : await runCall(call, { session, tool, toolCallId, signal });
      await this.#history.update(
        (entry, number) => (number === first + index ? this.#entryFor(call, result) : entry),
        { found: [...this.#found] },
      );
    }
  }

  /** No result may take more than about a third of the context. */
  #entryFor(call: ModelCall, result: ToolResult): Entry {
    return resultEntry(call, result, Math.min(MAX_RESULT_CHARACTERS, this.#model.context));
  }
}
