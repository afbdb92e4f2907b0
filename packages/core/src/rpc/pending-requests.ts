/** A request that waits for its answer. Settling it takes it off the list. */
export interface PendingRequest<Context = void> {
  readonly id: number;
  readonly context: Context;
  readonly response: Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export interface Cancellation {
  readonly signal: AbortSignal | undefined;
  /** Called if the signal aborts before the answer has come. It is expected to settle the request. */
  onAbort(): void;
}

/**
 * Numbers the requests of one JSON-RPC connection, and matches answers to them.
 *
 * @example
 * const { id, response } = pending.add();
 * send({ jsonrpc: "2.0", id, method: "ping" });
 * // When a message arrives:
 * pending.get(message.id)?.resolve(message.result);
 */
export class PendingRequests<Context = void> {
  readonly #requests = new Map<unknown, PendingRequest<Context>>();
  #nextId = 1;

  get size(): number {
    return this.#requests.size;
  }

  /** `context` is whatever the owner wants at hand when the answer comes. */
  add(context: Context, cancellation?: Cancellation): PendingRequest<Context> {
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const leaving = (settle: (value: unknown) => void) => (value: unknown) => {
      this.#requests.delete(id);
      cancellation?.signal?.removeEventListener("abort", cancellation.onAbort);
      settle(value);
    };
    const request = { id, context, response: promise, resolve: leaving(resolve), reject: leaving(reject) };
    this.#requests.set(id, request);
    cancellation?.signal?.addEventListener("abort", cancellation.onAbort);
    return request;
  }

  get(id: unknown): PendingRequest<Context> | undefined {
    return this.#requests.get(id);
  }

  values(): PendingRequest<Context>[] {
    return [...this.#requests.values()];
  }

  rejectAll(error: unknown): void {
    for (const request of this.values()) request.reject(error);
  }
}
