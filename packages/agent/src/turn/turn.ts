import type { ContentBlock, PromptResponse, StopReason } from "@agentclientprotocol/sdk";
import type { Room } from "../content/attachments.ts";
import { promptMessage, resultMessage, textResult } from "../content/blocks.ts";
import { fail } from "../errors.ts";
import { type Message, transcribe } from "../models/messages.ts";
import type { ModelCall, ModelReply } from "../models/read-reply.ts";
import { callId } from "../session/replay.ts";
import type { AgentTool } from "../tools/agent-tool.ts";
import { markUsed, offeredTools } from "../tools/tool-search.ts";
import { BYTES_PER_TOKEN, estimate } from "./compaction.ts";
import { Fallback } from "./fallback.ts";
import { withLinkedFiles } from "./linked-files.ts";
import { type ModelProfile, openModel } from "./model-profile.ts";
import { withoutNewResults } from "./repairs.ts";
import type { Preamble } from "./replies.ts";
import { INTERRUPTED, runCall } from "./run-call.ts";
import type { TurnSession } from "./turn-session.ts";
import { ASK_MODE, allowedInMode, setUpTurn, type TurnSetup } from "./turn-setup.ts";
import type { Usage } from "./usage.ts";

const MAX_STEPS = 100;
const CUT_OFF = "Your output was cut off, so this call did not run.";
const NOT_RUN = "The turn was cancelled before this call ran.";
const ASK_AGAIN: Message = {
  role: "user",
  content: "[Your reply had no text that anyone can see. Answer now]",
};

type Response = PromptResponse & { usage?: Usage };

export async function runTurn(
  session: TurnSession,
  prompt: readonly ContentBlock[],
  signal: AbortSignal,
): Promise<Response> {
  try {
    const [profile, setup] = await Promise.all([
      openModel(session, session.config.model, signal),
      setUpTurn(session, signal),
    ]);
    return await new Turn(session, profile, setup, signal).run(prompt);
  } catch (error) {
    if (signal.aborted) return { stopReason: "cancelled" };
    throw error;
  }
}

/** One prompt, and the steps that follow from it: ask the model, store its reply, run its calls, and again. */
class Turn {
  readonly #session: TurnSession;
  readonly #setup: TurnSetup;
  readonly #signal: AbortSignal;
  readonly #models: Fallback;
  readonly #found: Set<string>;

  constructor(session: TurnSession, profile: ModelProfile, setup: TurnSetup, signal: AbortSignal) {
    this.#session = session;
    this.#setup = setup;
    this.#signal = signal;
    this.#models = new Fallback(session, profile, signal);
    this.#found = new Set(session.history.header.found);
  }

  get #profile(): ModelProfile {
    return this.#models.replies.profile;
  }

  async run(blocks: readonly ContentBlock[]): Promise<Response> {
    const { history } = this.#session;
    const { name, context } = this.#profile.model;
    const { dateNote, dates } = this.#setup;
    const inlined = await withLinkedFiles(blocks, this.#session, this.#signal);
    const prompt = await promptMessage([...inlined, ...dateNote], this.#room());
    // The estimate errs high, so only what is far over is refused without asking the provider.
    if (estimate([prompt]) > context * 2 && !this.#profile.truncates) {
      fail(`The message is more than the model "${name}" can hold: send less, or correct its "context".`);
    }
    const { title = transcribe(prompt).slice(0, 80).replace(/\s+/g, " ").toWellFormed(), today } =
      history.header;
    const number = history.header.next;
    await history.append([prompt], { title, ...dates });

    // An unanswered prompt is removed. The client may send it again, and it may be what the provider refused.
    const dropPrompt = async (): Promise<void> => {
      const since = history.messages.slice(Math.max(0, number - history.header.first));
      if (since.every(({ role, summary }) => role === "user" && !summary))
        await history.dropLast(since.length, { today });
    };
    let stopReason: StopReason = "cancelled";
    try {
      stopReason = await this.#steps();
      if (stopReason === "refusal") await dropPrompt();
    } catch (error) {
      if (!this.#signal.aborted) throw await dropPrompt().then(() => error);
      const { unsaved } = this.#models.replies;
      if (unsaved.trim()) await history.append([{ role: "assistant", content: unsaved }]);
    }
    return { stopReason, usage: this.#models.usage.total };
  }

  async #steps(): Promise<StopReason> {
    const { options, history, hosted, steers } = this.#session;
    let hasAskedAgain = false;
    for (let step = 0; step < (options.maxSteps ?? MAX_STEPS); step++) {
      if (step > 0)
        await steers.take(async (blocks) => history.append([await promptMessage(blocks, this.#room())]));
      const tools = this.#tools();
      const reply = await this.#models.next(this.#preamble(tools));
      if (reply.finish === "content-filter") {
        await history.replace(withoutNewResults(history.messages));
        return "refusal";
      }
      await this.#store(reply);
      if (reply.finish === "length") return "max_tokens";
      if (reply.calls.length > 0) {
        // A tool that the model names rightly without having searched for it works too.
        await this.#runCalls(reply.calls, [...tools, ...this.#setup.tools]);
        this.#signal.throwIfAborted();
        continue;
      }
      // After its calls a model may have nothing to add, but one that only thought has forgotten to answer.
      if (reply.text.trim() || (step > 0 && !reply.hasThoughts && history.messages.at(-1) !== ASK_AGAIN))
        return "end_turn";
      // The daemon tells the chat about an empty answer itself.
      if (hasAskedAgain)
        return hosted
          ? "end_turn"
          : fail(`The model "${this.#profile.model.name}" gave no answer: try again.`);
      hasAskedAgain = true;
      await history.append([ASK_AGAIN]);
    }
    return "max_turn_requests";
  }

  #tools(): AgentTool[] {
    const allowed = this.#setup.tools.filter((tool) => allowedInMode(this.#session, tool));
    // Tools may take a quarter of the context.
    return offeredTools(allowed, this.#found, (this.#profile.model.context / 4) * BYTES_PER_TOKEN);
  }

  #preamble(tools: readonly AgentTool[]): Preamble {
    const instructions =
      this.#setup.instructions + (this.#session.config.mode === "ask" ? `\n\n${ASK_MODE}` : "");
    return { instructions, tools: tools.map((tool) => tool.definition) };
  }

  /** The attachments of a prompt, or one result, may take a third of what instructions and tools leave. */
  #room(): Room {
    const { model, files } = this.#profile;
    const free = model.context - this.#models.replies.overhead(this.#preamble(this.#tools()));
    const tokens = Math.floor(Math.max(free, model.context / 4) / 3);
    return { files, tokens, textBytes: tokens * BYTES_PER_TOKEN, signal: this.#signal };
  }

  /** Each call is stored with a placeholder for its result, so the history is valid whenever the process dies. */
  async #store({ message, text, calls, finish, usage }: ModelReply): Promise<void> {
    const { history, updates } = this.#session;
    // Providers refuse a message that has only thoughts.
    const said = text.trim() || calls.length > 0 ? [message] : [];
    const placeholders = calls.map((call) =>
      textResult(call, finish === "length" ? CUT_OFF : INTERRUPTED, true),
    );
    const { usd } = this.#models.usage;
    const tokens = usage.inputTokens.total && usage.inputTokens.total + (usage.outputTokens.total ?? 0);
    const measured = tokens ? { tokens, upTo: history.header.next + said.length } : undefined;
    await history.append([...said, ...placeholders], { measured, usd });
    this.#models.replies.unsaved = "";
    if (!tokens) return;
    const cost = usd === undefined ? undefined : { amount: usd, currency: "USD" };
    await updates.send({
      sessionUpdate: "usage_update",
      used: tokens,
      size: this.#profile.model.context,
      cost,
    });
  }

  /** One after another, since a later call may count on an earlier one, and a person answers one at a time. */
  async #runCalls(calls: readonly ModelCall[], tools: readonly AgentTool[]): Promise<void> {
    const [session, signal, room] = [this.#session, this.#signal, this.#room()];
    const { history } = session;
    const first = history.header.next - calls.length;
    for (const [index, call] of calls.entries()) {
      const tool = tools.find((tool) => tool.definition.name === call.toolName);
      if (tool && tool.deferred !== "never") markUsed(this.#found, call.toolName);
      const toolCallId = callId(first + index);
      const message = signal.aborted
        ? textResult(call, NOT_RUN, true)
        : await resultMessage(call, await runCall(call, { session, tool, toolCallId, signal }), room);
      await history.replace(history.messages.with(index - calls.length, message), {
        found: [...this.#found],
      });
    }
  }
}
