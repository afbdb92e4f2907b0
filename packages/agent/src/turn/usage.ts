import type { LanguageModelV4Usage } from "@ai-sdk/provider";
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

/** What a turn has used, as far as the provider says. Nothing here is estimated. */
export class UsageCounter {
  total: Usage | undefined;
  /** The session's running cost. */
  usd: number | undefined;

  constructor(usd: number | undefined) {
    this.usd = usd;
  }

  add({ inputTokens, outputTokens, raw }: LanguageModelV4Usage, model: Model): void {
    // Only OpenRouter states a price. A table of ours would go stale unnoticed.
    if (model.kind === "openrouter" && typeof raw?.cost === "number") this.usd = (this.usd ?? 0) + raw.cost;
    const { total: input, cacheRead = 0, cacheWrite = 0 } = inputTokens;
    const { total: output = 0, reasoning = 0 } = outputTokens;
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
