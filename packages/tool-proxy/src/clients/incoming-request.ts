import { isRecord, toRpcError } from "@hooman/core";
import type { HttpHeaders } from "../protocol/headers.ts";
import { encodeCall, encodeError, encodeResult, type Id, type Params } from "../protocol/json-rpc.ts";
import {
  handshakeResult,
  isStateless,
  META,
  statelessError,
  statelessResult,
} from "../protocol/revisions.ts";

/** The way back to a client for one message of its own: an HTTP response, or a shared pipe. */
export interface Responder {
  /** Sends a message that comes before the answer. */
  send(json: string): void;
  /** Shows that the connection is alive. */
  keepAlive(): void;
  /** Ends with the answer, if there is one. `status` is for HTTP. */
  end(json?: string, status?: number): void;
  /** The headers of an HTTP request, by their lower-case names. */
  readonly headers?: HttpHeaders;
  /** Set by the receiver, and called if the client hangs up before the end. */
  onHangUp?: () => void;
}

export interface Request {
  readonly id: Id;
  readonly method: string;
  readonly params: Params;
}

const NO_META: Params = Object.freeze({});

/** One request of a client, from its arrival to its answer, in either era of the protocol. */
export class IncomingRequest {
  readonly id: Id;
  readonly method: string;
  readonly params: Params;
  readonly meta: Params;
  /** It belongs to revision 2026-07-28 or later. */
  readonly stateless: boolean;
  /** Ends the work behind the request. A retry that resumes earlier work takes over its controller. */
  work = new AbortController();
  readonly headers: HttpHeaders | undefined;
  readonly #onEnd: () => void;
  #responder: Responder | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #progress: { progress: number } | undefined;

  constructor({ id, method, params }: Request, responder: Responder, onEnd: () => void) {
    this.id = id;
    this.method = method;
    this.params = params;
    this.meta = isRecord(params._meta) ? params._meta : NO_META;
    this.stateless = isStateless(this.meta);
    this.headers = responder.headers;
    this.#responder = responder;
    this.#onEnd = onEnd;
    // With an arrow function here, V8 13 would keep the call's arguments in memory until a full collection.
    responder.onHangUp = this.cancel.bind(this, undefined);
  }

  /**
   * Shows signs of life until the answer. Agents give up on a call after a minute without headers, comments or
   * progress; which of the three counts differs by agent. The first beat comes early, so that the headers are out.
   */
  keepAlive(heartbeatMs: number): void {
    if (this.#responder === undefined) return;
    // Unreferenced for speed: Node would otherwise build and drop a list of timers on every call.
    this.#heartbeat = setTimeout(() => {
      this.#heartbeat = setInterval(() => this.#beat(), heartbeatMs);
      this.#beat();
    }, heartbeatMs / 10).unref();
  }

  get wantsProgress(): boolean {
    return this.meta.progressToken !== undefined;
  }

  /** Sends a notification, or with an `id` a request, that belongs to this one. */
  send(method: string, params?: object, id?: Id): void {
    this.#responder?.send(encodeCall(method, params, id));
  }

  /** Reports progress. A value must exceed the one before it, so one that does not is nudged past it. */
  progress(params: object): void {
    if (!this.wantsProgress) return;
    const last = this.#progress?.progress;
    const given = ("progress" in params && Number(JSON.stringify(params.progress))) || 0;
    const progress =
      last === undefined || given > last ? given : last + Math.max(1e-6, Math.abs(last) * 1e-12);
    this.#progress = { ...params, progress };
    this.send("notifications/progress", { ...this.#progress, progressToken: this.meta.progressToken });
  }

  /** Answers with a result: an object, or an object's JSON. */
  answer(result: Params | string): void {
    this.answerVerbatim(this.stateless ? statelessResult(this.method, result) : handshakeResult(result));
  }

  answerVerbatim(resultJson: string): void {
    this.#end(encodeResult(this.id, resultJson));
  }

  fail(cause: unknown, status?: number): void {
    const error = toRpcError(cause);
    this.#end(encodeError(this.id, this.stateless ? statelessError(error) : error), status);
  }

  /** Stops the work. The client gets `cause` as an error, or nothing if it has cancelled or gone. */
  cancel(cause?: Error): void {
    if (this.#responder === undefined) return;
    if (cause) this.fail(cause);
    else this.#end();
    this.work.abort(cause ?? new Error("The client cancelled the request."));
  }

  /** Ends it because its session has closed. For a stream of notifications, that is no failure. */
  close(): void {
    if (this.method !== "subscriptions/listen") {
      this.cancel(new Error("The session has closed."));
    } else {
      this.answer({ _meta: { [META.subscription]: this.id } });
      this.work.abort("closed");
    }
  }

  #beat(): void {
    this.#responder?.keepAlive();
    this.progress(this.#progress ?? {});
  }

  #end(json?: string, status?: number): void {
    const responder = this.#responder;
    if (responder === undefined) return;
    this.#responder = undefined;
    responder.end(json, status);
    clearTimeout(this.#heartbeat);
    this.#onEnd();
  }
}
