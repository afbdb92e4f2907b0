import type { LanguageModelV4, SharedV4ProviderOptions } from "@ai-sdk/provider";
import { isRecord } from "@hooman/core";
import { keepIntegers } from "../response-lines.ts";
import { normalizeChatStream } from "./chat-stream.ts";
import type { Effort, Model } from "./resolve-model.ts";

/** A model of the AI SDK, with what its provider needs in each request. */
interface Client {
  readonly model: LanguageModelV4;
  readonly providerOptions?: SharedV4ProviderOptions;
  /** Set on the instructions and the last message, where the provider caches only up to such a mark. */
  readonly cacheMark?: SharedV4ProviderOptions;
}

interface ClientOptions {
  /** The same for requests that share a prefix. */
  readonly cacheKey: string;
  readonly effort: Effort;
  /** Whether to ask for token counts, which some compatible servers refuse. */
  readonly includeUsage: boolean;
}

type ProviderSettings = Omit<Model["connection"], "query"> & { fetch: typeof fetch };

const CLAUDE_CACHE = { anthropic: { cacheControl: { type: "ephemeral" } } };
/** A gateway may refuse an empty key where it would take none. The AI SDK leaves out a header that is undefined. */
const NO_KEY: object = { Authorization: undefined, "x-api-key": undefined, "x-goog-api-key": undefined };

/** Loads the one provider package that a model needs. */
export async function languageModel(
  { wire, kind, model, connection }: Model,
  { cacheKey, effort, includeUsage }: ClientOptions,
): Promise<Client> {
  const { apiKey, baseURL, query, headers } = connection;
  const settings = (adapt?: (response: Response) => Response): ProviderSettings => ({
    apiKey,
    baseURL,
    headers: apiKey ? headers : { ...NO_KEY, ...headers },
    // The providers append their paths to `baseURL` as text, so its query can only be added afterwards.
    async fetch(address, init) {
      const url = String(address);
      const response = await fetch(url + (url.includes("?") ? query.replace("?", "&") : query), init);
      return response.ok && adapt ? adapt(response) : response;
    },
  });
  switch (wire) {
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return { model: createAnthropic(settings())(model), cacheMark: CLAUDE_CACHE };
    }
    case "responses": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // Stored responses expire, and a history that refers to them would expire with them.
      const providerOptions = { openai: { store: false, promptCacheKey: cacheKey } };
      return { model: createOpenAI(settings()).responses(model), providerOptions };
    }
    case "chat": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return { model: createOpenAI(settings(normalizeChatStream)).chat(model) };
    }
    case "google": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      // Gemini thinks from 2.5 on, and a model that does not think refuses the setting.
      const thinks = effort !== "none" && /gemini-(?!1\.|2\.0)/.test(model);
      const providerOptions = thinks ? { google: { thinkingConfig: { includeThoughts: true } } } : undefined;
      return { model: createGoogleGenerativeAI(settings(withArgumentsAsText))(model), providerOptions };
    }
    case "groq": {
      const { createGroq } = await import("@ai-sdk/groq");
      return { model: createGroq(settings(normalizeChatStream))(model) };
    }
    case "openrouter": {
      const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
      return {
        model: createOpenRouter(settings(normalizeChatStream)).chat(model, { usage: { include: true } }),
        // Version 3.1 ignores the AI SDK's own `reasoning` option.
        providerOptions: effort === "default" ? undefined : { openrouter: { reasoning: { effort } } },
        cacheMark: model.startsWith("anthropic/") ? CLAUDE_CACHE : undefined,
      };
    }
    case "compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const transformRequestBody = kind === "ollama" ? withOllamaReasoning : undefined;
      const own = { name: "compatible", includeUsage, transformRequestBody };
      return { model: createOpenAICompatible({ ...settings(normalizeChatStream), ...own })(model) };
    }
  }
}

/** Gemini sends a call's arguments as an object, whose large integers the AI SDK would round. It takes text too. */
function withArgumentsAsText(response: Response): Response {
  return keepIntegers(response, (event) => {
    const { candidates = [] } = event as {
      candidates?: { content?: { parts?: { functionCall?: unknown }[] } }[];
    };
    for (const { functionCall } of candidates.flatMap(({ content }) => content?.parts ?? [])) {
      if (isRecord(functionCall) && isRecord(functionCall.args))
        functionCall.args = JSON.stringify(functionCall.args);
    }
  });
}

/** Ollama reads earlier thoughts from `reasoning`, and ignores the usual `reasoning_content`. */
function withOllamaReasoning(body: Record<string, unknown>): Record<string, unknown> {
  const messages = (body.messages as Record<string, unknown>[]).map(({ reasoning_content, ...message }) => ({
    ...message,
    reasoning: reasoning_content,
  }));
  return { ...body, messages };
}
