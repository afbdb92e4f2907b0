import type { PromptResponse, SessionUpdate, UsageUpdate } from "@agentclientprotocol/sdk";
import type { SessionRequest, Usage } from "@hooman/core";
import type { Preset } from "../presets/preset.ts";

type Counts = Readonly<Record<string, unknown>>;

/** Token counts are not yet part of stable ACP. Most agents send `usage`, and Gemini sends `quota`. */
interface TokenCounts {
  readonly usage?: Counts | null;
  readonly _meta?: { readonly quota?: { readonly token_count?: Counts } } | null;
}

/** Works out each turn's share of a session's cost, which agents report as a running total. */
export class UsageMeter {
  /** The total up to the last turn. */
  billed: number | undefined;
  #total: number | undefined;
  #counted: Usage | undefined;
  /** A total that comes before a resumed session's first turn says where the agent counts from. */
  #resuming: boolean;

  constructor({ resume, cost }: SessionRequest) {
    this.#resuming = resume !== undefined;
    this.billed = cost;
  }

  update(update: SessionUpdate, inTurn: boolean): void {
    if (update.sessionUpdate === "usage_update") this.#noteCost(update, inTurn);
    else if (inTurn && update._meta?.usage) this.#addTokens(update._meta.usage as Counts);
  }

  #noteCost({ cost }: UsageUpdate, inTurn: boolean): void {
    if (cost?.currency !== "USD" || !isAmount(cost.amount)) return;
    this.#total = cost.amount;
    if (this.#resuming && !inTurn) this.billed = cost.amount;
    this.#resuming = false;
  }

  /** Qwen sends each model call's tokens in the `_meta` of an update. */
  #addTokens(usage: Counts): void {
    const { inputTokens, outputTokens } = tokensIn(usage, false);
    this.#counted = {
      inputTokens: sum(this.#counted?.inputTokens, inputTokens),
      outputTokens: sum(this.#counted?.outputTokens, outputTokens),
    };
  }

  /** What the turn that has just ended used. */
  bill(response: PromptResponse | undefined, preset: Preset | undefined): Usage | undefined {
    const [before, total] = [this.billed ?? 0, this.#total];
    const tokens = this.#tokens(response, preset);
    this.#total = undefined;
    if (total === undefined) return tokens;
    this.billed = total;
    // A total that has gone down means that the agent began counting again from zero.
    return { ...tokens, usd: Number((total < before ? total : total - before).toFixed(9)) };
  }

  #tokens(response: PromptResponse | undefined, preset: Preset | undefined): Usage | undefined {
    const { usage, _meta } = (response ?? {}) as TokenCounts;
    const quota = _meta?.quota?.token_count;
    const counted = this.#counted;
    this.#counted = undefined;
    if (usage) return tokensIn(usage, preset?.countsThoughtsApart === true);
    return quota ? { inputTokens: sum(quota.input_tokens), outputTokens: sum(quota.output_tokens) } : counted;
  }
}

/**
 * All input and all output, each token once. Agents disagree on whether `inputTokens` includes the cache, as it
 * does for Gemini and Qwen, and on whether `outputTokens` includes reasoning. Their total tells which they mean.
 */
function tokensIn(usage: Counts, thoughtsApart: boolean): Usage {
  const [input, output, thoughts] = [
    sum(usage.inputTokens),
    sum(usage.outputTokens),
    sum(usage.thoughtTokens),
  ];
  const cached = sum(usage.cachedReadTokens, usage.cachedWriteTokens);
  const total = sum(usage.totalTokens);
  const includesCache = total > 0 && input >= cached && total < input + cached + output;
  const inputTokens = includesCache ? input : input + cached;
  const addsThoughts = thoughtsApart || thoughts > output || total >= inputTokens + output + thoughts;
  return { inputTokens, outputTokens: addsThoughts ? output + thoughts : output };
}

function sum(...counts: unknown[]): number {
  return counts.filter(isAmount).reduce((total, count) => total + count, 0);
}

function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER;
}
