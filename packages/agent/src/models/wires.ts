import type { LanguageModel, ModelMessage } from "ai";
import type { Model } from "./resolve-model.ts";

type ProviderOptions = ModelMessage["providerOptions"];

/** What differs from one wire format to the next. */
interface Wire {
  readonly model: LanguageModel;
  readonly providerOptions?: ProviderOptions;
  /** Set on the instructions and the last message, where the provider caches only up to such a mark. */
  readonly cacheMark?: ProviderOptions;
}

/** A gateway may refuse an empty key where it would take none. The AI SDK leaves out a header that is undefined. */
const NO_KEY: object = { Authorization: undefined, "x-api-key": undefined, "x-goog-api-key": undefined };

/** Loads the one provider package that `model` needs. `cacheKey` is the same for requests that share a prefix. */
export async function openWire({ wire, model, connection: given }: Model, cacheKey: string): Promise<Wire> {
  const { apiKey, baseURL, query, headers } = given;
  const connection = {
    apiKey,
    baseURL,
    headers: apiKey ? headers : { ...NO_KEY, ...headers },
    fetch: fetchWith(query),
  };
  switch (wire) {
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      const cacheMark = { anthropic: { cacheControl: { type: "ephemeral" } } };
      return { model: createAnthropic(connection)(model), cacheMark };
    }
    case "responses": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // Stored responses expire, and a history that refers to them would expire with them.
      const providerOptions = { openai: { store: false, promptCacheKey: cacheKey } };
      return { model: createOpenAI(connection).responses(model), providerOptions };
    }
    case "chat": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return { model: createOpenAI(connection).chat(model) };
    }
    case "google": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      // Gemini thinks from 2.5 on, and a model that does not think refuses the setting.
      const thinks = /gemini-(?!1\.|2\.0)/.test(model);
      const providerOptions = thinks ? { google: { thinkingConfig: { includeThoughts: true } } } : undefined;
      return { model: createGoogleGenerativeAI(connection)(model), providerOptions };
    }
    case "compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return {
        model: createOpenAICompatible({ ...connection, name: "compatible", includeUsage: true })(model),
      };
    }
  }
}

/** The providers append their paths to `baseURL` as text, so its query can only be added afterwards. */
function fetchWith(query: string): typeof fetch {
  return (address, init) => {
    const url = String(address);
    return fetch(url + (url.includes("?") ? query.replace("?", "&") : query), init);
  };
}
