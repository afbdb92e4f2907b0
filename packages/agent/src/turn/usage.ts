import type { LanguageModelUsage } from "ai";
import type { Model } from "../models/resolve-model.ts";

/** A turn's tokens, as ACP's draft of `PromptResponse.usage` names them. Input includes what was cached. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
  thoughtTokens: number;
  cachedReadTokens: number;
  cachedWriteTokens: number;
}

/** What a turn has used, as far as the provider says. Nothing here is estimated. */
export class UsageCounter {
  usage: Usage | undefined;
  /** The session's running total. */
  usd: number | undefined;

  constructor(usd: number | undefined) {
    this.usd = usd;
  }

  add(counted: LanguageModelUsage, model: Model): void {
    const { inputTokens, outputTokens = 0, inputTokenDetails, outputTokenDetails, raw } = counted;
    // Only OpenRouter states a price. A table of ours would go stale unnoticed.
    if (model.kind === "openrouter" && typeof raw?.cost === "number") this.usd = (this.usd ?? 0) + raw.cost;
    if (inputTokens === undefined) return;
    const usage: Usage = {
      inputTokens,
      outputTokens,
      totalTokens: inputTokens + outputTokens,
      thoughtTokens: outputTokenDetails.reasoningTokens ?? 0,
      cachedReadTokens: inputTokenDetails.cacheReadTokens ?? 0,
      cachedWriteTokens: inputTokenDetails.cacheWriteTokens ?? 0,
    };
    for (const key of Object.keys(usage) as (keyof Usage)[]) usage[key] += this.usage?.[key] ?? 0;
    this.usage = usage;
  }
}
