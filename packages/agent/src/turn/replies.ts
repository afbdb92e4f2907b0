import { forModel, withoutOldFiles } from "../content/old-files.ts";
import { fail } from "../errors.ts";
import { callModel, type Feature, type ModelRequest, type RetryPolicy } from "../models/call-model.ts";
import type { Message } from "../models/messages.ts";
import { ModelError } from "../models/model-error.ts";
import type { ModelReply } from "../models/read-reply.ts";
import { compactableCount, compactionPoint, estimateText, summarise, tokensUsed } from "./compaction.ts";
import type { ModelProfile } from "./model-profile.ts";
import { refusedFeatures, repair } from "./repairs.ts";
import type { TurnSession } from "./turn-session.ts";
import type { UsageCounter } from "./usage.ts";

/** The daemon waits for up to a day itself, and meanwhile lets other conversations run. */
const HOSTED_RETRY: RetryPolicy = { attempts: 3, longestWaitMs: 5000 };
const EDITOR_RETRY: RetryPolicy = { attempts: 5, longestWaitMs: 300_000 };
const BEFORE_FALLBACK: RetryPolicy = { attempts: 2, longestWaitMs: 2000 };
const MAX_COMPACTIONS = 3;
/** The estimate errs high, and English takes about this share of it. */
const LEAST_SHARE_OF_ESTIMATE = 0.75;

/** What a request holds besides the history. */
export type Preamble = Pick<ModelRequest, "instructions" | "tools">;

type Request = Omit<ModelRequest, "model" | "unsupported" | "sessionId" | "retry" | "signal">;

interface ReplyOptions {
  readonly usage: UsageCounter;
  readonly signal: AbortSignal;
  /** The model stands in for another, so the stored history is not cut down to suit it. */
  readonly isFallback: boolean;
  /** Another model can stand in for this one, so it is not worth a long wait. */
  readonly hasFallback: boolean;
}

/** Gets replies to a session's history, which it keeps small enough and repairs when the provider refuses it. */
export class Replies {
  readonly profile: ModelProfile;
  /** Text of the current reply that the client has seen and the history does not have yet. */
  unsaved = "";
  readonly #session: TurnSession;
  readonly #options: ReplyOptions;

  constructor(session: TurnSession, profile: ModelProfile, options: ReplyOptions) {
    this.#session = session;
    this.profile = profile;
    this.#options = options;
  }

  /** The tokens that `preamble` takes from the context. */
  overhead(preamble: Preamble): number {
    return estimateText(
      JSON.stringify(this.profile.unsupported.has("tools") ? preamble.instructions : preamble),
    );
  }

  async next(preamble: Preamble): Promise<ModelReply> {
    const { history } = this.#session;
    const { model, files, truncates } = this.profile;
    const overhead = this.overhead(preamble);
    const fitted = withoutOldFiles(history.messages, files);
    const { isFallback } = this.#options;
    if (fitted !== history.messages && !isFallback) await history.replace(fitted, { measured: undefined });
    if (tokensUsed(history, overhead) > compactionPoint(model)) await this.#compact(model.context, overhead);
    if (truncates) this.#refuseTruncation(overhead);

    let messages = isFallback ? fitted : history.messages;
    for (let compactions = 0; ; ) {
      try {
        return await this.#ask(preamble, messages);
      } catch (error) {
        if (!(error instanceof ModelError) || this.unsaved.trim()) throw error;
        // After an overflow, the context is known to be smaller than this request.
        const context = Math.min(tokensUsed(history, overhead), model.context);
        const mayCompact = error.reason === "overflow" && compactions++ < MAX_COMPACTIONS;
        const isCompacted = mayCompact && (await this.#compact(context, overhead));
        const repaired = isCompacted ? history.messages : repair(messages, error);
        if (!repaired) throw error;
        messages = repaired;
      }
    }
  }

  /** Repaired `messages` are stored only once the provider has accepted them, since the fault may lie elsewhere. */
  async #ask(preamble: Preamble, messages: readonly Message[]): Promise<ModelReply> {
    const { history, config, updates } = this.#session;
    const reply = await this.#call({
      ...preamble,
      messages: forModel(messages, this.profile.files),
      effort: config.effort,
      onText: (text) => {
        this.unsaved += text;
        updates.stream("agent_message_chunk", text);
      },
      onThought: (text) => updates.stream("agent_thought_chunk", text),
    });
    if (messages !== history.messages && !this.#options.isFallback)
      await history.replace(messages, { measured: undefined });
    return reply;
  }

  #refuseTruncation(overhead: number): void {
    const { name, context } = this.profile.model;
    if (tokensUsed(this.#session.history, overhead) * LEAST_SHARE_OF_ESTIMATE <= context) return;
    fail(
      `This is more than the ${context} tokens that Ollama gives the model "${name}": send less, or start Ollama ` +
        "with OLLAMA_CONTEXT_LENGTH=32000 or more.",
    );
  }

  /** Resolves to whether there was anything to compact. */
  async #compact(context: number, overhead: number): Promise<boolean> {
    const { history } = this.#session;
    const count = compactableCount(history.messages, context - overhead);
    if (count === 0 || this.#options.isFallback) return false;
    const summary = await summarise(
      history.messages.slice(0, count),
      context,
      async (instructions, content) => {
        return (await this.#call({ instructions, messages: [{ role: "user", content }] })).text;
      },
    );
    await history.replaceOldest(count, summary, { usd: this.#options.usage.usd });
    return true;
  }

  /** A feature that the provider refuses is left out, and if that helps, also for the rest of the session. */
  async #call(request: Request, dropped: readonly Feature[] = []): Promise<ModelReply> {
    const { history, hosted, options } = this.#session;
    const { model, unsupported: known } = this.profile;
    const { usage, signal, hasFallback } = this.#options;
    const unsupported = new Set([...known, ...dropped]);
    try {
      const reply = await callModel({
        ...request,
        model,
        unsupported,
        sessionId: history.id,
        retry: hasFallback ? BEFORE_FALLBACK : hosted ? HOSTED_RETRY : EDITOR_RETRY,
        signal,
        onWarning: options.onWarning,
      });
      await usage.add(reply.usage, model);
      for (const feature of dropped) {
        known.add(feature);
        options.onWarning?.(`Warning for the model ${model.model}: unsupported: ${feature}`);
      }
      return reply;
    } catch (error) {
      const feature = refusedFeatures(error).find((feature) => !unsupported.has(feature));
      if (!feature || this.unsaved.trim()) throw error;
      return this.#call(request, [...dropped, feature]);
    }
  }
}
