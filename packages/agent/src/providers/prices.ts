import { type Model, type Models, resolveModel } from "./resolve-model.ts";

/** The tokens of one request. `input` includes those that were read from the cache or written to it. */
interface Tokens {
  readonly input: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  readonly output: number;
}

const NO_TOKENS: Tokens = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

/** Models that only their vendor runs, so that a gateway to them has the vendor's price. */
const CLOSED_WEIGHTS = /^(claude-|gemini-|grok-|gpt-\d|o\d)/;

/** What a request costs in USD, by the model's own `price` or else the table. Undefined if neither has it. */
export async function costOf(model: Model, tokens: Tokens): Promise<number | undefined> {
  const { input, cacheRead, cacheWrite, output } = tokens;
  const { price, kind, connection } = model;
  if (price) {
    const fresh = (input - cacheRead - cacheWrite) * price.input;
    const cached =
      cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
    return (fresh + cached + output * price.output) / 1e6;
  }
  if (kind === "ollama") return 0;
  const isVendors = CLOSED_WEIGHTS.test(model.model);
  // A local server has no price, and the table takes memory.
  if (kind === "openai-compatible" && connection.baseURL.startsWith("http:") && !isVendors) return undefined;
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  // The address goes before the kind, since many services speak another vendor's format.
  const provider =
    findProvider({ providerApiUrl: connection.baseURL }) ??
    (kind === "openai-compatible" ? undefined : findProvider({ providerId: kind }));
  if (!provider && !isVendors) return undefined;
  const usage = {
    input_tokens: input,
    cache_read_tokens: cacheRead,
    cache_write_tokens: cacheWrite,
    output_tokens: output,
  };
  return calcPrice(usage, model.model, { providerId: provider?.id })?.total_price;
}

/** The entries of `llms` whose cost could not be counted. OpenRouter states each cost itself. */
export async function unpricedModels(models: Models): Promise<string[]> {
  const unpriced: string[] = [];
  for (const { name } of models.llms) {
    const model = usable(models, name);
    if (model && model.kind !== "openrouter" && (await costOf(model, NO_TOKENS)) === undefined)
      unpriced.push(name);
  }
  return unpriced;
}

function usable(models: Models, name: string): Model | undefined {
  try {
    return resolveModel(models, name);
  } catch {
    // An entry that is set up wrongly costs nothing, and its fault is told when it is chosen.
    return undefined;
  }
}
