import type { RequestOptions } from "./types.ts";

/** A server may still ask on behalf of a request for this long after we cancelled it. */
const AFTERMATH_MS = 10_000;
const MAY_ELICIT = new Set(["tools/call", "prompts/get", "resources/read"]);

interface OpenRequest {
  method: string;
  options: RequestOptions | undefined;
  resolve(result: unknown): void;
  reject(error: Error): void;
  onAbort(): void;
  /** Made by its first elicitation, and aborted when the request ends. */
  ended?: AbortController;
}

/** The requests of one connection that await an answer. */
export class OpenRequests extends Map<number, OpenRequest> {
  #lastAbandoned = Number.NEGATIVE_INFINITY;

  /** Removes a request, for the caller to settle. */
  take(id: number): OpenRequest | undefined {
    const request = this.get(id);
    if (!request) return undefined;
    this.delete(id);
    request.options?.signal?.removeEventListener("abort", request.onAbort);
    request.ended?.abort();
    return request;
  }

  /** Removes a request that the server may still be working on. */
  abandon(id: number): OpenRequest | undefined {
    const request = this.take(id);
    if (request && MAY_ELICIT.has(request.method)) this.#lastAbandoned = performance.now();
    return request;
  }

  /** Whether the server is at work on something that may take any time. */
  get isBusy(): boolean {
    return this.#calls().length > 0;
  }

  /**
   * The request behind an elicitation. Only streamable HTTP names it; elsewhere it must be the only one
   * possible, since a wrong guess would put one person's question to another.
   */
  behindElicitation(cause: number | undefined): OpenRequest | undefined {
    if (cause !== undefined) return this.get(cause);
    const calls = this.#calls();
    return calls.length === 1 && performance.now() - this.#lastAbandoned > AFTERMATH_MS
      ? calls[0]
      : undefined;
  }

  #calls(): OpenRequest[] {
    return [...this.values()].filter(({ method }) => MAY_ELICIT.has(method));
  }
}
