import { setTimeout as delay } from "node:timers/promises";
import {
  type Experimental_LanguageModelStreamPart,
  experimental_streamLanguageModelCall,
  type FinishReason,
  jsonSchema,
  type LanguageModelUsage,
  type ModelMessage,
  type ToolSet,
} from "ai";
import { fail } from "../errors.ts";
import type { ToolDefinition } from "../tools/tool-servers.ts";
import { ModelError } from "./model-error.ts";
import { type ModelOutput, outputOf, type Part } from "./model-output.ts";
import type { Effort, Model } from "./resolve-model.ts";
import { openWire } from "./wires.ts";

const ATTEMPTS = 5;
const LONGEST_WAIT_MS = 300_000;

export interface ModelRequest {
  readonly model: Model;
  readonly sessionId: string;
  readonly instructions: string;
  readonly messages: readonly ModelMessage[];
  readonly tools?: readonly ToolDefinition[];
  readonly effort?: Effort;
  readonly signal: AbortSignal;
  onText?(text: string): void;
  onThought?(text: string): void;
  onWarning?(warning: string): void;
}

export interface ModelReply extends ModelOutput {
  readonly finish: FinishReason;
  readonly usage: LanguageModelUsage;
}

/**
 * Makes one request, and again after a passing fault unless text has been shown. The retries are ours
 * because those of ai 7.1 take a `Retry-After` of a minute or more for none, and come back in two seconds.
 */
export async function callModel(request: ModelRequest): Promise<ModelReply> {
  const { model, signal, onText } = request;
  let shown = false;
  const show = (text: string): void => {
    shown ||= onText !== undefined;
    onText?.(text);
  };
  for (let attempt = 1; ; attempt++) {
    try {
      return await stream({ ...request, onText: show });
    } catch (cause) {
      signal.throwIfAborted();
      const error = new ModelError(cause, model);
      if (!error.retryable || shown || attempt === ATTEMPTS) throw error;
      const wait = error.retryAfterMs ?? 2 ** attempt * 250 * (1 + Math.random() / 2);
      if (wait > LONGEST_WAIT_MS) {
        fail(
          `The provider "${model.provider}" asks for a pause: try again in ${Math.ceil(wait / 60_000)} minutes.`,
        );
      }
      await delay(wait, undefined, { signal });
    }
  }
}

/** `streamText` would double the cost of each word, with streams for a loop of steps that we do not use. */
async function stream(request: ModelRequest): Promise<ModelReply> {
  const { model, messages, tools = [], effort = "default", signal } = request;
  const { cacheMark, ...wire } = await openWire(model, request.sessionId);
  let parts: readonly Part[] = [];
  const { stream } = await experimental_streamLanguageModelCall<ToolSet>({
    ...wire,
    instructions: { role: "system", content: request.instructions, providerOptions: cacheMark },
    messages: messages.map((message, index) =>
      cacheMark && index === messages.length - 1 ? { ...message, providerOptions: cacheMark } : message,
    ),
    // They have no `execute`: a call must be on disk, and perhaps approved, before it runs.
    tools: Object.fromEntries(
      tools.map(({ name, description, inputSchema = {} }) => [
        name,
        { description, inputSchema: jsonSchema(inputSchema) },
      ]),
    ),
    maxOutputTokens: model.maxTokens,
    temperature: model.temperature,
    reasoning: effort === "default" ? undefined : effort,
    abortSignal: signal,
    onLanguageModelCallEnd(call) {
      parts = call.content;
    },
  });
  let end: Extract<Experimental_LanguageModelStreamPart, { type: "model-call-end" }> | undefined;
  for await (const part of stream) {
    if (part.type === "text-delta" && part.text) request.onText?.(part.text);
    else if (part.type === "reasoning-delta" && part.text) request.onThought?.(part.text);
    else if (part.type === "model-call-end") end = part;
    else if (part.type === "error") throw part.error;
    else if (part.type === "model-call-start") {
      for (const warning of part.warnings)
        request.onWarning?.(`Warning for the model ${model.model}: ${Object.values(warning).join(": ")}`);
    }
  }
  signal.throwIfAborted();
  if (!end || end.finishReason === "error" || end.finishReason === "interrupted") {
    throw brokenOff(end?.rawFinishReason);
  }
  return { ...outputOf(parts), finish: end.finishReason, usage: end.usage };
}

function brokenOff(reason = "no reason given"): Error {
  return Object.assign(new Error(`its answer broke off (${reason})`), { isRetryable: true });
}
