import { type PendingRequest, PendingRequests, type RequestOptions } from "@hooman/core";

/** A server may still send an elicitation for a request this long after we gave up on it. */
const LATE_ELICITATION_MS = 10_000;
const MAY_ELICIT = new Set(["tools/call", "prompts/get", "resources/read"]);

export interface CallOptions extends RequestOptions {
  /** Takes the notifications of a request that opens a stream. */
  onNotification?(method: string, params: Record<string, unknown>): void;
}

interface Call {
  readonly method: string;
  readonly options: CallOptions | undefined;
}

/** The requests of one connection that await an answer, and which of them caused an elicitation. */
export class OpenRequests extends PendingRequests<Call> {
  #lastAbandoned = Number.NEGATIVE_INFINITY;

  /** Fails a request that the server may still be working on. */
  abandon(id: number, error: Error): void {
    const request = this.get(id);
    if (request && MAY_ELICIT.has(request.context.method)) this.#lastAbandoned = performance.now();
    request?.reject(error);
  }

  /**
   * The request behind an elicitation. Only streamable HTTP names it; elsewhere it must be the only one
   * possible, since a wrong guess would put one person's question to another.
   */
  behindElicitation(cause: number | undefined): PendingRequest<Call> | undefined {
    if (cause !== undefined) return this.get(cause);
    const calls = this.calls();
    const isCertain = calls.length === 1 && performance.now() - this.#lastAbandoned > LATE_ELICITATION_MS;
    return isCertain ? calls[0] : undefined;
  }

  /** The requests that may take any time. */
  calls(): PendingRequest<Call>[] {
    return this.values().filter(({ context }) => MAY_ELICIT.has(context.method));
  }
}
