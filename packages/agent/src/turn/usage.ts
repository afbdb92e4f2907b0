import type { LanguageModelV4Usage } from "@ai-sdk/provider";
import { costOf } from "../providers/prices.ts";
import type { Model } from "../providers/resolve-model.ts";

/** A turn's tokens, as ACP's draft of `PromptResponse.usage` names them. */
export interface Usage {
  /** Without what was read from the cache or written to it. */
  inputTokens: number;
  cachedReadTokens: number;
  cachedWriteTokens: number;
  /** With the thoughts. */
  outputTokens: number;
  thoughtTokens: number;
  /** Every token, once. */
  totalTokens: number;
}

/** What a turn has used, by the provider's own count of tokens. */
export class UsageCounter {
  total: Usage | undefined;
  /** The session's running cost. */
  usd: number | undefined;

  constructor(usd: number | undefined) {
    this.usd = usd;
  }

  async add({ inputTokens, outputTokens, raw }: LanguageModelV4Usage, model: Model): Promise<void> {
    const { total: input, cacheRead = 0, cacheWrite = 0 } = inputTokens;
    const { total: output = 0, reasoning = 0 } = outputTokens;
    const tokens = { input: Math.max(input ?? 0, cacheRead + cacheWrite), cacheRead, cacheWrite, output };
    const stated = model.kind === "openrouter" && !model.price ? raw?.cost : undefined;
    const cost = typeof stated === "number" ? stated : await costOf(model, tokens);
    if (cost) this.usd = (this.usd ?? 0) + cost;
    if (input === undefined) return;
    const usage: Usage = {
      inputTokens: Math.max(0, input - cacheRead - cacheWrite),
      cachedReadTokens: cacheRead,
      cachedWriteTokens: cacheWrite,
      outputTokens: output,
      thoughtTokens: reasoning,
      totalTokens: input + output,
    };
    for (const key of Object.keys(usage) as (keyof Usage)[]) usage[key] += this.total?.[key] ?? 0;
    this.total = usage;
  }
}
