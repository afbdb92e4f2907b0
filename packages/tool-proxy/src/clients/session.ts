import { PendingRequests, parseExactJson, RPC_CODE, RpcError, toRpcError } from "@hooman/core";
import type { Scope } from "../catalogue/scope.ts";
import type { Policy } from "../policy.ts";
import { classify, encodeCall, encodeError } from "../protocol/json-rpc.ts";
import { ResourceLinks } from "../resources/resource-links.ts";
import { IncomingRequest, type Request, type Responder } from "./incoming-request.ts";

/** Who is behind a token or a pipe, and what they may see and do. */
export interface CallerContext {
  readonly name: string;
  readonly scope: Scope;
  readonly policy: Policy;
}

export interface SessionHost {
  readonly heartbeatMs: number;
  serve(incoming: IncomingRequest, session: Session): void;
}

/** One MCP client's state: its open requests, ours to it, and its stream of notifications. */
export class Session {
  readonly caller: CallerContext;
  readonly links = new ResourceLinks();
  /** What the client declared in `initialize`. */
  capabilities: unknown;
  clientName = "";
  /** What the client asked for with `logging/setLevel`. */
  logLevel: unknown;
  readonly #host: SessionHost;
  readonly #lifetime = new AbortController();
  readonly #requests = new Set<IncomingRequest>();
  readonly #asked = new PendingRequests();
  /** Changes that came while the client had no stream, as between its first list and its GET. */
  readonly #missed = new Set<string>();
  #stream: Responder | undefined;

  constructor(caller: CallerContext, host: SessionHost) {
    this.caller = caller;
    this.#host = host;
  }

  /** Aborts when the session closes. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The requests that wait for their answer. */
  get requests(): ReadonlySet<IncomingRequest> {
    return this.#requests;
  }

  get idle(): boolean {
    return this.#requests.size === 0 && this.#stream === undefined;
  }

  /** Takes a decoded message, or a batch of them as revision 2025-03-26 allows. */
  receive(value: unknown, responder: Responder): void {
    if (!Array.isArray(value) || value.length === 0) {
      this.#receiveOne(value, responder);
      return;
    }
    for (const [index, part] of splitResponder(responder, value.length).entries())
      this.#receiveOne(value[index], part);
  }

  /** Makes `stream` the way for notifications that belong to no request. */
  attach(stream: Responder): void {
    this.#stream?.end();
    this.#stream = stream;
    stream.onHangUp = () => {
      if (this.#stream === stream) this.#stream = undefined;
    };
    for (const method of this.#missed) this.notify(method);
    this.#missed.clear();
  }

  notify(method: string, params?: object): void {
    if (this.#stream) this.#stream.send(encodeCall(method, params));
    else if (params === undefined) this.#missed.add(method);
  }

  /** Sends a request to the client. Resolves to `undefined` if it fails or `signal` aborts. */
  async request(
    incoming: IncomingRequest,
    method: string,
    params: object,
    signal: AbortSignal,
  ): Promise<unknown> {
    if (signal.aborted) return undefined;
    const onAbort = (): void => {
      incoming.send("notifications/cancelled", { requestId: id });
      resolve(undefined);
    };
    const { id, response, resolve } = this.#asked.add(undefined, { signal, onAbort });
    incoming.send(method, params, id);
    return response;
  }

  close(): void {
    for (const incoming of this.#requests) incoming.close();
    this.#stream?.end();
    this.#stream = undefined;
    // A reason spares building a DOMException, whose stack trace is most of the cost of closing.
    this.#lifetime.abort("closed");
  }

  #receiveOne(value: unknown, responder: Responder): void {
    const message = classify(value);
    if (message.kind === "request") {
      this.#begin(message, responder);
    } else if (message.kind === "invalid") {
      responder.end(
        encodeError(message.id, new RpcError(RPC_CODE.invalidRequest, "Not a JSON-RPC message.")),
        400,
      );
    } else {
      if (message.kind === "response") this.#asked.get(message.id)?.resolve(message.result);
      else if (message.method === "notifications/cancelled") this.#cancel(message.params.requestId);
      responder.end();
    }
  }

  #begin(request: Request, responder: Responder): void {
    const incoming: IncomingRequest = new IncomingRequest(request, responder, () =>
      this.#requests.delete(incoming),
    );
    this.#requests.add(incoming);
    this.#host.serve(incoming, this);
    incoming.keepAlive(this.#host.heartbeatMs);
  }

  #cancel(id: unknown): void {
    for (const incoming of this.#requests)
      if (JSON.stringify(incoming.id) === JSON.stringify(id)) incoming.cancel();
  }
}

/** Parses a client's text. Answers for itself and returns `undefined` if that is not JSON within the limits. */
export function decode(text: string, responder: Responder): unknown {
  try {
    return parseExactJson(text);
  } catch (cause) {
    responder.end(
      encodeError(null, new RpcError(RPC_CODE.parse, `Parse error: ${toRpcError(cause).message}`)),
      400,
    );
    return undefined;
  }
}

/** One responder for each message of a batch. Their answers leave together, as an array. */
function splitResponder(responder: Responder, count: number): Responder[] {
  const answers: string[] = [];
  let open = count;
  const parts = Array.from(
    { length: count },
    (): Responder => ({
      headers: responder.headers,
      send: (json) => responder.send(json),
      keepAlive: () => responder.keepAlive(),
      end(json) {
        if (json !== undefined) answers.push(json);
        if (--open === 0) responder.end(answers.length > 0 ? `[${answers.join(",")}]` : undefined);
      },
    }),
  );
  responder.onHangUp = () => {
    for (const part of parts) part.onHangUp?.();
  };
  return parts;
}
