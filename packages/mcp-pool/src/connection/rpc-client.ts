import {
  cutJson,
  isExactNumber,
  isRecord,
  messageOf,
  parseExactJson,
  type RequestOptions,
  RPC_CODE,
  toRpcError,
} from "@hooman/core";
import { type ConnectionError, cancelled, ServerError, Unanswered, Undelivered } from "../errors.ts";
import type { ServerRedactor } from "../secrets.ts";
import {
  type Id,
  SUBSCRIPTION_ID,
  type Transport,
  type TransportListener,
  withMeta,
} from "../transports/transport.ts";
import { answeredId } from "./answered-id.ts";
import { elicit } from "./elicitation.ts";
import { type CallOptions, OpenRequests } from "./open-requests.ts";

const PROGRESS_PREFIX = "hooman-";
const EDGE = 256;
const PUSHED_EVENT = "notifications/events/event";
const EVENT_LEVELS = 100;
const STREAMS = new Set(["subscriptions/listen", "events/stream"]);

/** Makes requests in the revision of MCP that a server speaks. */
export interface McpClient {
  request(method: string, params: unknown, options?: RequestOptions): Promise<unknown>;
}

export interface RpcClientHost {
  name: string;
  secrets: ServerRedactor;
  onNotification(method: string, params: unknown): void;
  onRequest(method: string, params: unknown): Promise<unknown> | undefined;
  onProblem(message: string): void;
  onSuspect(): void;
}

/**
 * JSON-RPC over one transport: requests with their progress and cancellation, and the server's own requests.
 * The SDK's `Client` is not used for this. It validates and rewrites what a proxy must pass on unchanged,
 * and merely loading it would cost a daemon with only local servers more memory than all the rest.
 */
export class RpcClient implements TransportListener {
  readonly transport: Transport;
  readonly requests = new OpenRequests();
  /** Why the connection is over, once it is. */
  fault: ConnectionError | undefined;
  readonly #ended = Promise.withResolvers<ConnectionError>();
  readonly ended = this.#ended.promise;
  readonly #host: RpcClientHost;
  /** The server's elicitations that it may still withdraw. */
  readonly #questions = new Map<unknown, AbortController>();
  #skipped = 0;

  constructor(host: RpcClientHost, open: (listener: TransportListener) => Transport) {
    this.#host = host;
    this.transport = open(this);
  }

  request(
    method: string,
    params: unknown,
    options?: CallOptions,
    headers?: Record<string, string>,
  ): Promise<unknown> {
    const signal = options?.signal;
    if (signal?.aborted) return Promise.reject(cancelled());
    if (this.fault)
      return Promise.reject(new Undelivered(RPC_CODE.unavailable, this.#describe(this.fault.message)));
    const onAbort = (): void => this.#cancel(id);
    const { id, response, reject } = this.requests.add({ method, options }, { signal, onAbort });
    const sent = options?.onProgress ? withMeta(params, { progressToken: PROGRESS_PREFIX + id }) : params;
    try {
      this.transport.send({ jsonrpc: "2.0", id, method, params: sent }, headers);
    } catch (error) {
      reject(new ServerError(RPC_CODE.invalidParams, `The request was not sent: ${messageOf(error)}`));
    }
    return response;
  }

  notify(method: string, params?: unknown): void {
    try {
      if (!this.fault) this.transport.send({ jsonrpc: "2.0", method, params });
    } catch (error) {
      this.#host.onProblem(`was not sent ${method}: ${messageOf(error)}`);
    }
  }

  receive(text: string, cause?: number): void {
    let message: unknown;
    try {
      message = parseExactJson(text);
    } catch (error) {
      // The server would send the same events at each try, and all later ones would wait behind them.
      if (error instanceof RangeError && this.#holdsEvents(...endsOf(text))) {
        this.receive(cutJson(text, EVENT_LEVELS, "[left out: nested too deeply]"), cause);
        return;
      }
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
    const error = new ServerError(RPC_CODE.internal, this.#describe(`sent an answer that ${reason}`));
    this.requests.get(answeredId(head, tail))?.reject(error);
    // It may be an event of any open stream. As an empty one, it is known there to be lost.
    if ((head + tail).includes(PUSHED_EVENT))
      for (const { context } of this.requests.values()) context.options?.onNotification?.(PUSHED_EVENT, {});
    // A server that logs to stdout does so on every line, and the first few make the point.
    this.#skipped++;
    if (this.#skipped > 10 && this.#skipped % 1000 !== 0) return;
    this.#host.onProblem(`sent a message that ${reason}: ${this.#host.secrets.hide(head).slice(0, 120)}`);
  }

  fail(id: number, fault: ConnectionError): void {
    this.requests.abandon(id, new Unanswered(RPC_CODE.unavailable, this.#describe(fault.message)));
  }

  suspect(): void {
    this.#host.onSuspect();
  }

  end(fault: ConnectionError, undelivered?: ReadonlySet<number>): void {
    if (this.fault) return;
    this.fault = fault;
    const reason = this.#describe(fault.message);
    for (const { id, reject } of this.requests.values()) {
      const error = undelivered?.has(id)
        ? new Undelivered(RPC_CODE.unavailable, reason)
        : new ServerError(
            RPC_CODE.unavailable,
            `${reason}. The request got no answer, and may or may not have run`,
          );
      reject(error);
    }
    this.#ended.resolve(fault);
  }

  #dispatch(message: unknown, cause: number | undefined): boolean {
    if (!isRecord(message)) return false;
    const { id, method, params } = message;
    const hasId = typeof id === "number" || typeof id === "string" || isExactNumber(id);
    if (typeof method === "string") {
      if (hasId) void this.#answer(id, method, params, cause);
      else this.#onNotification(method, params);
      return true;
    }
    if (!hasId) return false;
    const request = isExactNumber(id) ? undefined : this.requests.get(Number(id));
    if (message.error) request?.reject(this.#toError(message.error));
    else if ("result" in message) request?.resolve(this.#withoutSecrets(message.result));
    else return false;
    return true;
  }

  #onNotification(method: string, params: unknown): void {
    if (method === "notifications/progress") {
      if (!isRecord(params) || typeof params.progressToken !== "string") return;
      this.requests
        .get(Number(params.progressToken.slice(PROGRESS_PREFIX.length)))
        ?.context.options?.onProgress?.(params);
    } else if (method === "notifications/cancelled") {
      if (!isRecord(params)) return;
      this.#questions.get(params.requestId)?.abort();
      // This is how a 2026-07-28 server on stdio ends a stream of notifications, which is then opened again.
      const request = this.requests.get(params.requestId);
      if (request && STREAMS.has(request.context.method)) request.resolve({});
    } else if (method.startsWith("notifications/events/")) {
      if (!isRecord(params) || !isRecord(params._meta)) return;
      const stream = this.requests.get(params._meta[SUBSCRIPTION_ID]);
      stream?.context.options?.onNotification?.(method, numbersAsText(params) as typeof params);
    } else {
      const isLog = method === "notifications/message";
      this.#host.onNotification(
        method,
        numbersAsText(isLog ? this.#host.secrets.hideWithin(params) : params),
      );
    }
  }

  async #answer(id: Id, method: string, params: unknown, cause: number | undefined): Promise<void> {
    try {
      let work: Promise<unknown> | object | undefined = {};
      if (method === "elicitation/create") work = this.#elicit(id, params, cause);
      else if (method !== "ping") work = this.#host.onRequest(method, params);
      if (!work) throw new ServerError(RPC_CODE.methodNotFound, "Method not found");
      this.transport.send({ jsonrpc: "2.0", id, result: (await work) ?? {} });
    } catch (error) {
      const { code, message } = toRpcError(error);
      this.transport.send({ jsonrpc: "2.0", id, error: { code, message } });
    }
  }

  async #elicit(id: Id, params: unknown, cause: number | undefined): Promise<unknown> {
    const request = this.requests.behindElicitation(cause);
    if (!request) {
      this.#host.onProblem("asked a question that could not be traced to one call, so it was declined");
      return { action: "decline" };
    }
    const withdrawn = new AbortController();
    const withdraw = (): void => withdrawn.abort();
    request.response.then(withdraw, withdraw);
    this.#questions.set(id, withdrawn);
    return elicit(params, request.context.options?.onElicit, withdrawn.signal).finally(() =>
      this.#questions.delete(id),
    );
  }

  #cancel(id: number): void {
    this.requests.abandon(id, cancelled());
    if (!this.transport.cancelsByClosing) this.notify("notifications/cancelled", { requestId: id });
    this.transport.abandon?.(id);
  }

  #skipText(reason: string, text: string): void {
    this.skip(reason, ...endsOf(text));
  }

  #holdsEvents(head: string, tail: string): boolean {
    const answered = this.requests.get(answeredId(head, tail));
    return answered ? answered.context.method === "events/poll" : (head + tail).includes(PUSHED_EVENT);
  }

  /** A tool's failure is an error too, though it comes as a result. Any other result is left as it is. */
  #withoutSecrets(result: unknown): unknown {
    return isRecord(result) && result.isError ? this.#host.secrets.hideWithin(result) : result;
  }

  #toError(error: unknown): ServerError {
    const { code, message, data } = isRecord(error)
      ? error
      : { code: undefined, message: error, data: undefined };
    const { secrets } = this.#host;
    const words =
      typeof message === "string" ? secrets.hide(message) : this.#describe("failed without a reason");
    return new ServerError(
      typeof code === "number" ? code : RPC_CODE.internal,
      words,
      secrets.hideWithin(data),
    );
  }

  #describe(words: string): string {
    return `Server "${this.#host.name}" ${this.#host.secrets.hide(words)}`;
  }
}

function endsOf(text: string): [head: string, tail: string] {
  return [text.slice(0, 4 * EDGE), text.slice(-EDGE)];
}

/** A notification is read by the host, not passed on. As text, a long id stays exact in any store. */
export function numbersAsText(value: unknown): unknown {
  if (isExactNumber(value)) return value.rawJSON;
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = numbersAsText(fields[key]);
  return fields;
}
