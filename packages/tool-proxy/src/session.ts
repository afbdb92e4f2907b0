import { parseJson, RpcError } from "@hooman/subprocess";
import { Exchange, type Outlet, type Request } from "./exchange.ts";
import { classify, ERROR, encodeCall, encodeError, type Id, toRpcError } from "./json-rpc.ts";
import type { Policy } from "./policy.ts";
import { ResourceLinks } from "./resource-links.ts";
import type { Scope } from "./scope.ts";

/** Who is behind a token or a pipe, and what they may see and do. */
export interface Caller {
  readonly name: string;
  readonly scope: Scope;
  readonly policy: Policy;
}

export interface SessionHost {
  readonly heartbeatMs: number;
  serve(exchange: Exchange, session: Session): void;
}

/** One MCP client's state: its open requests, ours to it, and its stream of notifications. */
export class Session {
  readonly caller: Caller;
  readonly links = new ResourceLinks();
  /** What the client declared in `initialize`. */
  capabilities: unknown;
  clientName = "";
  /** What the client asked for with `logging/setLevel`. */
  logLevel: unknown;
  readonly #host: SessionHost;
  readonly #lifetime = new AbortController();
  readonly #exchanges = new Set<Exchange>();
  readonly #asked = new Map<Id, (result: unknown) => void>();
  /** Changes that came while the client had no stream, as between its first list and its GET. */
  readonly #missed = new Set<string>();
  #stream: Outlet | undefined;
  #nextId = 1;

  constructor(caller: Caller, host: SessionHost) {
    this.caller = caller;
    this.#host = host;
  }

  /** Aborts when the session closes. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The requests that wait for their answer. */
  get exchanges(): ReadonlySet<Exchange> {
    return this.#exchanges;
  }

  get idle(): boolean {
    return this.#exchanges.size === 0 && this.#stream === undefined;
  }

  /** Takes a decoded message, or a batch of them as revision 2025-03-26 allows. */
  receive(value: unknown, outlet: Outlet): void {
    if (!Array.isArray(value) || value.length === 0) {
      this.#receiveOne(value, outlet);
      return;
    }
    for (const [index, part] of splitOutlet(outlet, value.length).entries())
      this.#receiveOne(value[index], part);
  }

  /** Makes `stream` the way for notifications that belong to no request. */
  attach(stream: Outlet): void {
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
  async request(exchange: Exchange, method: string, params: object, signal: AbortSignal): Promise<unknown> {
    if (signal.aborted) return undefined;
    const id = this.#nextId++;
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const withdraw = (): void => {
      exchange.send("notifications/cancelled", { requestId: id });
      resolve(undefined);
    };
    this.#asked.set(id, resolve);
    signal.addEventListener("abort", withdraw);
    exchange.send(method, params, id);
    const result = await promise;
    signal.removeEventListener("abort", withdraw);
    this.#asked.delete(id);
    return result;
  }

  close(): void {
    for (const exchange of this.#exchanges) exchange.cancel(new Error("The session has closed."));
    this.#stream?.end();
    this.#stream = undefined;
    // A reason spares building a DOMException, whose stack trace is most of the cost of closing.
    this.#lifetime.abort("closed");
  }

  #receiveOne(value: unknown, outlet: Outlet): void {
    const message = classify(value);
    if (message.kind === "request") {
      this.#begin(message, outlet);
    } else if (message.kind === "invalid") {
      outlet.end(encodeError(message.id, new RpcError(ERROR.invalidRequest, "Not a JSON-RPC message.")), 400);
    } else {
      if (message.kind === "response") this.#asked.get(message.id)?.(message.result);
      else if (message.method === "notifications/cancelled") this.#cancel(message.params.requestId);
      outlet.end();
    }
  }

  #begin(request: Request, outlet: Outlet): void {
    const exchange: Exchange = new Exchange(request, outlet, () => this.#exchanges.delete(exchange));
    this.#exchanges.add(exchange);
    this.#host.serve(exchange, this);
    exchange.keepAlive(this.#host.heartbeatMs);
  }

  #cancel(id: unknown): void {
    for (const exchange of this.#exchanges) if (exchange.id === id) exchange.cancel();
  }
}

/** Parses a client's text. Answers for itself and returns `undefined` if that is not JSON within the limits. */
export function decode(text: string, outlet: Outlet): unknown {
  try {
    return parseJson(text);
  } catch (cause) {
    outlet.end(
      encodeError(null, new RpcError(ERROR.parse, `Parse error: ${toRpcError(cause).message}`)),
      400,
    );
    return undefined;
  }
}

/** One outlet for each message of a batch. Their answers leave together, as an array. */
function splitOutlet(outlet: Outlet, count: number): Outlet[] {
  const answers: string[] = [];
  let open = count;
  const parts = Array.from(
    { length: count },
    (): Outlet => ({
      send: (json) => outlet.send(json),
      keepAlive: () => outlet.keepAlive(),
      end(json) {
        if (json !== undefined) answers.push(json);
        if (--open === 0) outlet.end(answers.length > 0 ? `[${answers.join(",")}]` : undefined);
      },
    }),
  );
  outlet.onHangUp = () => {
    for (const part of parts) part.onHangUp?.();
  };
  return parts;
}
