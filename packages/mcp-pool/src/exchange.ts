import { isRecord, parseJson } from "@hooman/subprocess";
import { answeredId } from "./answered-id.ts";
import { elicit } from "./elicitation.ts";
import { CODE, cancelled, type Fault, messageOf, ServerError, Undelivered } from "./errors.ts";
import { type Link, type LinkListener, withMeta } from "./link.ts";
import { OpenRequests } from "./open-requests.ts";
import type { Secrets } from "./secrets.ts";
import type { RequestOptions } from "./types.ts";

const PROGRESS_PREFIX = "hooman-";
const EDGE = 256;

export interface ExchangeHost {
  name: string;
  secrets: Secrets;
  onNotification(method: string, params: unknown): void;
  onRequest(method: string, params: unknown): Promise<unknown> | undefined;
  onProblem(message: string): void;
  onSuspect(): void;
}

/**
 * JSON-RPC over one link: requests with their progress and cancellation, and the server's own requests.
 * The SDK's `Client` is not used for this. It validates and rewrites what a proxy must pass on unchanged,
 * and merely loading it would cost a daemon with only local servers more memory than all the rest.
 */
export class Exchange implements LinkListener {
  readonly link: Link;
  readonly requests = new OpenRequests();
  /** Why the connection is over, once it is. */
  fault: Fault | undefined;
  readonly #ended = Promise.withResolvers<Fault>();
  readonly ended = this.#ended.promise;
  readonly #host: ExchangeHost;
  /** The server's elicitations that it may still withdraw. */
  readonly #questions = new Map<unknown, AbortController>();
  #nextId = 1;
  #skipped = 0;

  constructor(host: ExchangeHost, open: (listener: LinkListener) => Link) {
    this.#host = host;
    this.link = open(this);
  }

  request(
    method: string,
    params: unknown,
    options?: RequestOptions,
    headers?: Record<string, string>,
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (options?.signal?.aborted) throw cancelled();
      if (this.fault) throw new Undelivered(CODE.unavailable, this.#describe(this.fault.message));
      const id = this.#nextId++;
      const sent = options?.onProgress ? withMeta(params, { progressToken: PROGRESS_PREFIX + id }) : params;
      try {
        this.link.send({ jsonrpc: "2.0", id, method, params: sent }, headers);
      } catch (error) {
        throw new ServerError(CODE.invalidParams, `The request was not sent: ${messageOf(error)}`);
      }
      const onAbort = (): void => this.#cancel(id);
      this.requests.set(id, { method, options, resolve, reject, onAbort });
      options?.signal?.addEventListener("abort", onAbort);
    });
  }

  notify(method: string, params?: unknown): void {
    try {
      if (!this.fault) this.link.send({ jsonrpc: "2.0", method, params });
    } catch (error) {
      this.#host.onProblem(`was not sent ${method}: ${messageOf(error)}`);
    }
  }

  receive(text: string, cause?: number): void {
    let message: unknown;
    try {
      message = parseJson(text);
    } catch (error) {
      const reason = error instanceof RangeError ? "is nested more than 200 levels deep" : "is not JSON";
      this.#skipText(reason, text);
      return;
    }
    // Revision 2025-03-26 allows batches.
    const understood = Array.isArray(message)
      ? message.filter((part) => this.#dispatch(part, cause)).length > 0
      : this.#dispatch(message, cause);
    if (!understood) this.#skipText("is not JSON-RPC", text);
  }

  skip(reason: string, head: string, tail: string): void {
    const error = new ServerError(CODE.internal, this.#describe(`sent an answer that ${reason}`));
    this.requests.take(answeredId(head, tail) ?? 0)?.reject(error);
    // A server that logs to stdout does so on every line, and the first few make the point.
    this.#skipped++;
    if (this.#skipped > 10 && this.#skipped % 1000 !== 0) return;
    this.#host.onProblem(`sent a message that ${reason}: ${this.#host.secrets.hide(head).slice(0, 120)}`);
  }

  fail(id: number, fault: Fault): void {
    this.requests.abandon(id)?.reject(new ServerError(CODE.unavailable, this.#describe(fault.message)));
  }

  suspect(): void {
    this.#host.onSuspect();
  }

  end(fault: Fault, undelivered?: ReadonlySet<number>): void {
    if (this.fault) return;
    this.fault = fault;
    const reason = this.#describe(fault.message);
    for (const id of this.requests.keys()) {
      const error = undelivered?.has(id)
        ? new Undelivered(CODE.unavailable, reason)
        : new ServerError(
            CODE.unavailable,
            `${reason}. The request got no answer, and may or may not have run`,
          );
      this.requests.take(id)?.reject(error);
    }
    this.#ended.resolve(fault);
  }

  #dispatch(message: unknown, cause: number | undefined): boolean {
    if (!isRecord(message)) return false;
    const { id, method, params } = message;
    const hasId = typeof id === "number" || typeof id === "string";
    if (typeof method === "string") {
      if (hasId) void this.#answer(id, method, params, cause);
      else this.#hear(method, params);
      return true;
    }
    if (!hasId) return false;
    if (message.error) this.requests.take(Number(id))?.reject(this.#toError(message.error));
    else if ("result" in message) this.requests.take(Number(id))?.resolve(message.result);
    else return false;
    return true;
  }

  #hear(method: string, params: unknown): void {
    if (method === "notifications/progress") {
      if (!isRecord(params) || typeof params.progressToken !== "string") return;
      this.requests
        .get(Number(params.progressToken.slice(PROGRESS_PREFIX.length)))
        ?.options?.onProgress?.(params);
    } else if (method === "notifications/cancelled") {
      if (isRecord(params)) this.#questions.get(params.requestId)?.abort();
    } else {
      this.#host.onNotification(method, params);
    }
  }

  async #answer(
    id: number | string,
    method: string,
    params: unknown,
    cause: number | undefined,
  ): Promise<void> {
    try {
      let work: Promise<unknown> | object | undefined = {};
      if (method === "elicitation/create") work = this.#elicit(id, params, cause);
      else if (method !== "ping") work = this.#host.onRequest(method, params);
      if (!work) throw new ServerError(CODE.methodNotFound, "Method not found");
      this.link.send({ jsonrpc: "2.0", id, result: (await work) ?? {} });
    } catch (error) {
      const code = isRecord(error) && typeof error.code === "number" ? error.code : CODE.internal;
      const message = isRecord(error) ? String(error.message) : String(error);
      this.link.send({ jsonrpc: "2.0", id, error: { code, message } });
    }
  }

  async #elicit(id: number | string, params: unknown, cause: number | undefined): Promise<unknown> {
    const request = this.requests.behindElicitation(cause);
    if (!request) {
      this.#host.onProblem("asked a question that could not be traced to one call, so it was declined");
      return { action: "decline" };
    }
    const withdrawn = new AbortController();
    request.ended ??= new AbortController();
    this.#questions.set(id, withdrawn);
    const signal = AbortSignal.any([withdrawn.signal, request.ended.signal]);
    return elicit(params, request.options?.onElicit, signal).finally(() => this.#questions.delete(id));
  }

  #cancel(id: number): void {
    this.requests.abandon(id)?.reject(cancelled());
    this.notify("notifications/cancelled", { requestId: id });
    this.link.abandon?.(id);
  }

  #skipText(reason: string, text: string): void {
    this.skip(reason, text.slice(0, 4 * EDGE), text.slice(-EDGE));
  }

  #toError(error: unknown): ServerError {
    const { code, message, data } = isRecord(error)
      ? error
      : { code: undefined, message: error, data: undefined };
    const { secrets } = this.#host;
    const words =
      typeof message === "string" ? secrets.hide(message) : this.#describe("failed without a reason");
    return new ServerError(typeof code === "number" ? code : CODE.internal, words, secrets.hideWithin(data));
  }

  #describe(words: string): string {
    return `Server "${this.#host.name}" ${this.#host.secrets.hide(words)}`;
  }
}
