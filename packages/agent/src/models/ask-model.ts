import { setTimeout as delay } from "node:timers/promises";
import { isRecord } from "@hooman/subprocess/json";
import {
  type AssistantModelMessage,
  type FinishReason,
  jsonSchema,
  type LanguageModelUsage,
  type ModelMessage,
  NoOutputGeneratedError,
  streamText,
} from "ai";
import type { Effort } from "../session/choices.ts";
import type { ToolDefinition } from "../tools/tool-servers.ts";
import { type Model, refuse } from "./catalogue.ts";
import { ModelError } from "./model-error.ts";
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
  onText?(text: string): Promise<void>;
  onThought?(text: string): Promise<void>;
}

export interface ModelCall {
  readonly toolCallId: string;
  readonly toolName: string;
  /** Whatever the model wrote, which may not even be JSON. */
  readonly input: unknown;
}

export interface ModelReply {
  readonly message: AssistantModelMessage | undefined;
  readonly text: string;
  readonly calls: readonly ModelCall[];
  readonly finish: FinishReason;
  readonly usage: LanguageModelUsage;
}

/**
 * Makes one request, and again after a passing fault unless text has been shown. The retries are ours
 * because those of ai 7.1 take a `Retry-After` of a minute or more for none, and come back in two seconds.
 */
export async function askModel(request: ModelRequest): Promise<ModelReply> {
  const { model, signal, onText } = request;
  let shown = false;
  const show = async (text: string): Promise<void> => {
    shown ||= onText !== undefined;
    await onText?.(text);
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
        refuse(
          `The provider "${model.provider}" asks for a pause: try again in ${Math.ceil(wait / 60_000)} minutes.`,
        );
      }
      await delay(wait, undefined, { signal });
    }
  }
}

async function stream(request: ModelRequest): Promise<ModelReply> {
  const { model, messages, tools = [], effort = "default", signal } = request;
  const { cacheMark, ...wire } = await openWire(model, request.sessionId);
  const result = streamText({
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
    maxRetries: 0,
    // The stream carries the same error. By default it would be printed too, with the whole request.
    onError() {},
  });
  for await (const part of result.stream) {
    if (part.type === "text-delta") await request.onText?.(part.text);
    else if (part.type === "reasoning-delta") await request.onThought?.(part.text);
    else if (part.type === "error")
      throw NoOutputGeneratedError.isInstance(part.error) ? brokenOff() : part.error;
  }
  signal.throwIfAborted();
  const { response, text, toolCalls, finishReason, rawFinishReason, usage } = await result.finalStep;
  if (finishReason === "error" || finishReason === "interrupted") {
    throw brokenOff(rawFinishReason);
  }
  const message = response.messages.find((message) => message.role === "assistant");
  return {
    message: message && sendable(message),
    text,
    calls: toolCalls.map((call) => ({ ...call, toolName: legal(call.toolName) })),
    finish: finishReason,
    usage,
  };
}

function brokenOff(reason = "no reason given"): Error {
  return Object.assign(new Error(`its answer broke off (${reason})`), { isRetryable: true });
}

/** Providers refuse a whole history over one call with an illegal name, or arguments that are no object. */
function sendable(message: AssistantModelMessage): AssistantModelMessage {
  if (typeof message.content === "string") return message;
  const content = message.content.map((part) =>
    part.type === "tool-call"
      ? { ...part, toolName: legal(part.toolName), input: isRecord(part.input) ? part.input : {} }
      : part,
  );
  return { ...message, content };
}

function legal(toolName: string): string {
  return toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
}
