import type { PromptResponse, SessionUpdate, UsageUpdate } from "@agentclientprotocol/sdk";
import type { SessionRequest, Usage } from "@hooman/core";

/** Token counts are not yet part of stable ACP. Most agents send `usage`, and Gemini sends `quota`. */
interface TokenCounts {
  readonly usage?: Readonly<Record<string, unknown>> | null;
  readonly _meta?: { readonly quota?: { readonly token_count?: Readonly<Record<string, unknown>> } } | null;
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
    else if (inTurn && update._meta?.usage) this.#addTokens(update._meta.usage as TokenCounts["usage"]);
  }

  #noteCost({ cost }: UsageUpdate, inTurn: boolean): void {
    if (cost?.currency !== "USD" || !isAmount(cost.amount)) return;
    this.#total = cost.amount;
    if (this.#resuming && !inTurn) this.billed = cost.amount;
    this.#resuming = false;
  }

  /** Qwen sends each model call's tokens in the `_meta` of an update. */
  #addTokens(usage: TokenCounts["usage"]): void {
    const { inputTokens = 0, outputTokens = 0 } = this.#counted ?? {};
    this.#counted = {
      inputTokens: sum(inputTokens, usage?.inputTokens),
      outputTokens: sum(outputTokens, usage?.outputTokens),
    };
  }

  /** What the turn that has just ended used. */
  bill(response: PromptResponse | undefined): Usage | undefined {
    const [before, total] = [this.billed ?? 0, this.#total];
    const tokens = this.#tokens(response);
    this.#total = undefined;
    if (total === undefined) return tokens;
    this.billed = total;
    // A total that has gone down means that the agent began counting again from zero.
    return { ...tokens, usd: Number((total < before ? total : total - before).toFixed(9)) };
  }

  /** Input includes what was cached. */
  #tokens(response: PromptResponse | undefined): Usage | undefined {
    const { usage, _meta } = (response ?? {}) as TokenCounts;
    const quota = _meta?.quota?.token_count;
    const counted = this.#counted;
    this.#counted = undefined;
    if (!usage && !quota) return counted;
    return {
      inputTokens: sum(
        usage?.inputTokens ?? quota?.input_tokens,
        usage?.cachedReadTokens,
        usage?.cachedWriteTokens,
      ),
      outputTokens: sum(usage?.outputTokens ?? quota?.output_tokens),
    };
  }
}

function sum(...counts: unknown[]): number {
  return counts.filter(isAmount).reduce((total, count) => total + count, 0);
}

function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER;
}
