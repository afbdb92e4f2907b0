import type { AgentFailure } from "@hooman/core";
import { classify } from "./model-errors.ts";

/**
 * Some agents wait out a rate limit inside the turn, for an hour if they are told to. The person would hear
 * nothing, and the turn would time out. This gives up on such a turn, so that the host can do the waiting.
 */
export class RetryWatch {
  /** How many errors the agent has said that it retries, since it last made progress. */
  errors = 0;
  readonly #patience: number;
  readonly #giveUp: (failure: AgentFailure) => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(patience: number, giveUp: (failure: AgentFailure) => void) {
    this.#patience = patience;
    this.#giveUp = giveUp;
  }

  noteError(text: string): void {
    const error = classify({ text });
    // No wait mends these, so the agent is left to end the turn with its own error.
    if (error && error.kind !== "limited") return;
    this.errors++;
    const failure = { state: "limited", reason: text, retryAfterMs: error?.retryAfterMs } as const;
    if ((failure.retryAfterMs ?? 0) > this.#patience) this.#giveUp(failure);
    else this.#timer ??= setTimeout(() => this.#giveUp(failure), this.#patience);
  }

  /** Gives up unless `reset` is called within `ms`. */
  expectProgress(ms: number): void {
    const reason = "The model has not answered for a long time, and is probably limiting its requests.";
    this.#timer ??= setTimeout(() => this.#giveUp({ state: "limited", reason }), ms);
  }

  /** Call it when the model answers, and when the turn ends. */
  reset(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.errors = 0;
  }
}
