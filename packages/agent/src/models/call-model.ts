import { setTimeout as delay } from "node:timers/promises";
import type { LanguageModelV4Prompt } from "@ai-sdk/provider";
import { backoff } from "@hooman/core";
import { languageModel } from "../providers/language-model.ts";
import type { Effort, Model } from "../providers/resolve-model.ts";
import type { ToolDefinition } from "../tools/tool-servers.ts";
import type { Message } from "./messages.ts";
import { ModelError } from "./model-error.ts";
import { toPrompt } from "./prompt.ts";
import { type ModelReply, type ReplyListener, readReply } from "./read-reply.ts";
import { withoutCalls, withoutReasoning } from "./rewrite.ts";

/** A part of a request that some models or servers refuse, and that we can do without. */
export type Feature = "tools" | "effort" | "usage" | "temperature" | "system" | "reasoning";

export interface RetryPolicy {
  readonly attempts: number;
  readonly longestWaitMs: number;
}

export interface ModelRequest extends ReplyListener {
  readonly model: Model;
  readonly unsupported: ReadonlySet<Feature>;
  readonly sessionId: string;
  readonly instructions: string;
  readonly messages: readonly Message[];
  readonly tools?: readonly ToolDefinition[];
  readonly effort?: Effort;
  readonly retry: RetryPolicy;
  readonly signal: AbortSignal;
}

const NO_TOOLS = "In this conversation you have no tools. If something needs one, say so.";

/** Makes one request, and again after a passing fault unless text has been shown. Rejects with a `ModelError`. */
export async function callModel(request: ModelRequest): Promise<ModelReply> {
  const { model, retry, signal, onText } = request;
  let shown = false;
  const show = (text: string): void => {
    shown ||= onText !== undefined && text.trim() !== "";
    onText?.(text);
  };
  for (let attempt = 1; ; attempt++) {
    try {
      return await stream({ ...request, onText: show });
    } catch (cause) {
      signal.throwIfAborted();
      const error = ModelError.from(cause, model);
      const wait = error.retryAfterMs ?? backoff(attempt + 3);
      if (!error.retryable || shown || attempt === retry.attempts || wait > retry.longestWaitMs) throw error;
      await delay(wait, undefined, { signal });
    }
  }
}

/**
 * `doStream` is the versioned interface that every provider implements. The AI SDK's `streamText` above it would
 * double the cost of each word and round large integers, for a loop of steps that we do not use.
 */
async function stream(request: ModelRequest): Promise<ModelReply> {
  const { model, unsupported, signal } = request;
  const effort = unsupported.has("effort") ? "default" : (request.effort ?? "default");
  const options = { cacheKey: request.sessionId, effort, includeUsage: !unsupported.has("usage") };
  const { model: client, providerOptions, cacheMark } = await languageModel(model, options);
  const tools = unsupported.has("tools") ? [] : (request.tools ?? []);
  const { stream } = await client.doStream({
    prompt: promptOf(request).map((message, index, { length }) =>
      cacheMark && (index === 0 || index === length - 1)
        ? { ...message, providerOptions: cacheMark }
        : message,
    ),
    tools:
      tools[0] &&
      tools.map(({ name, description, inputSchema = {} }) => ({
        type: "function",
        name,
        description,
        inputSchema,
      })),
    maxOutputTokens: model.maxTokens,
    temperature: unsupported.has("temperature") ? undefined : model.temperature,
    reasoning: effort === "default" ? undefined : effort,
    providerOptions,
    abortSignal: signal,
  });
  const onWarning = (warning: string): void =>
    request.onWarning?.(`Warning for the model ${model.model}: ${warning}`);
  const reply = await readReply(stream, { ...request, onWarning });
  signal.throwIfAborted();
  return reply;
}

function promptOf({ instructions, messages, tools, unsupported }: ModelRequest): LanguageModelV4Prompt {
  const lacksTools = unsupported.has("tools");
  const content = lacksTools && tools ? `${instructions}\n\n${NO_TOOLS}` : instructions;
  // Several providers refuse calls in the history of a request that offers no tools.
  const sent = messages
    .map((message) => (lacksTools || !tools?.length ? withoutCalls(message) : message))
    .map((message) => (unsupported.has("reasoning") ? withoutReasoning(message) : message));
  return unsupported.has("system")
    ? toPrompt([{ role: "user", content }, ...sent])
    : [{ role: "system", content }, ...toPrompt(sent)];
}
