import { AsyncLocalStorage } from "node:async_hooks";
import { RPC_CODE } from "@hooman/core";
import {
  type JSONRPCMessage,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { RemoteEntry } from "../entry.ts";
import { ConnectionError } from "../errors.ts";
import { Bearer } from "../oauth/bearer.ts";
import type { LoginTarget } from "../oauth/login-store.ts";
import type { PoolOptions } from "../options.ts";
import type { ServerRedactor } from "../secrets.ts";
import { untilAborted } from "../until-aborted.ts";
import { classify, isBareRefusal, suggestsSse, toConnectionError } from "./http-errors.ts";
import { metered, restoreNumbers } from "./metered-body.ts";
import { endpointOf, type Network, openNetwork } from "./network.ts";
import { NotificationStream } from "./notification-stream.ts";
import { type Outgoing, STATELESS_REVISION, type Transport, type TransportListener } from "./transport.ts";

/** How long requests in flight, and a goodbye, get when the connection ends. */
const LINGER_MS = 1000;
/** How long a notification may keep the next one waiting. */
const NOTIFICATION_MS = 5000;
const RECONNECTION = {
  initialReconnectionDelay: 250,
  reconnectionDelayGrowFactor: 2,
  maxReconnectionDelay: 5000,
  maxRetries: 4,
};
const HANDSHAKE = new Set(["initialize", "notifications/initialized"]);
const PROBES = new Set(["ping", "server/discover"]);

/** The request whose response is being read. The SDK's transport does not say which stream a message came on. */
const reading = new AsyncLocalStorage<number | undefined>();

export interface RemoteSettings extends LoginTarget, Pick<PoolOptions, "env"> {
  secrets: ServerRedactor;
}

/** A transport on the SDK's two HTTP transports. */
export class HttpTransport implements Transport {
  cancelsByClosing = false;
  readonly #listener: TransportListener;
  readonly #endpoint: { url: URL; headers: Headers };
  readonly #network: Network;
  readonly #bearer: Bearer | undefined;
  readonly #mayFallBack: boolean;
  #transport: StreamableHTTPClientTransport | SSEClientTransport;
  /** Notifications go one at a time, to keep their order. Other messages wait only for the handshake. */
  #queue: Promise<unknown>;
  #ready: Promise<unknown>;
  readonly #sending = new Set<Promise<void>>();
  readonly #streams = new Map<number, AbortController>();
  /** Requests whose response was one JSON body, after which nothing more can come. */
  readonly #unstreamed = new Set<number>();
  readonly #undelivered = new Set<number>();
  #gate: Promise<void> | undefined;
  readonly #notifications: NotificationStream;
  /** Why the last fetch failed. The SSE transport passes on only its words. */
  #fetchFault: ConnectionError | undefined;
  #closing: Promise<void> | undefined;

  constructor(settings: RemoteSettings, listener: TransportListener) {
    const { entry, env, secrets } = settings;
    this.#listener = listener;
    this.#endpoint = endpointOf(entry);
    this.#network = openNetwork(env);
    this.#notifications = new NotificationStream(listener);
    this.#mayFallBack = entry.type === undefined;
    const authorization = this.#endpoint.headers.get("authorization");
    if (authorization) secrets.learn(authorization.split(" ").at(-1));
    else this.#bearer = new Bearer(settings, this.#network.fetch, secrets);
    this.#transport = this.#create(entry.type);
    this.#queue = this.#ready = this.#transport.start().catch((error) => listener.end(this.#explain(error)));
  }

  send(message: Outgoing, headers?: Record<string, string>): void {
    const id = message.method === undefined ? undefined : (message.id as number | undefined);
    if (id !== undefined) this.#streams.set(id, new AbortController());
    const isNotification = message.id === undefined;
    const sending = (isNotification ? this.#queue : this.#ready)
      .then(() => reading.run(id, () => this.#deliver(message, id, headers)))
      .catch((error) => this.#refused(message, id, error))
      .finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
    // One that hangs must not hold up all that follow.
    if (isNotification) {
      this.#queue = this.#queue.then(() => untilAborted(sending, AbortSignal.timeout(NOTIFICATION_MS)));
    }
    if (message.method === "notifications/initialized") this.#ready = sending;
  }

  abandon(id: number): void {
    this.#streams.get(id)?.abort();
    this.#streams.delete(id);
  }

  agreed(protocolVersion: string): void {
    this.#transport.setProtocolVersion(protocolVersion);
    this.cancelsByClosing = protocolVersion === STATELESS_REVISION;
  }

  pause(): () => void {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#gate = promise;
    return resolve;
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  async #shutDown(): Promise<void> {
    const transport = this.#transport;
    // Sends the queued notifications, then ends the session. The server can do without either, so failures are ignored.
    const goodbye = this.#queue.then(() =>
      "terminateSession" in transport ? transport.terminateSession() : undefined,
    );
    await untilAborted(Promise.allSettled([goodbye]), AbortSignal.timeout(LINGER_MS));
    await transport.close();
    await this.#bearer?.settled();
    await this.#network.close();
  }

  #create(type: RemoteEntry["type"]): StreamableHTTPClientTransport | SSEClientTransport {
    const { url, headers } = this.#endpoint;
    const options = { requestInit: { headers }, fetch: this.#fetch.bind(this) };
    const transport =
      type === "sse"
        ? new SSEClientTransport(url, options)
        : new StreamableHTTPClientTransport(url, { ...options, reconnectionOptions: RECONNECTION });
    transport.onmessage = (message: JSONRPCMessage) => this.#receive(message);
    transport.onerror = (error) => this.#onError(error);
    return transport;
  }

  async #deliver(message: Outgoing, id: number | undefined, headers?: Record<string, string>): Promise<void> {
    const transport = this.#transport;
    if (transport instanceof SSEClientTransport) {
      // Its answers all come on the one stream, so the response to a POST belongs to no request.
      return reading.run(undefined, () => transport.send(message as JSONRPCMessage));
    }
    if (id === undefined) return transport.send(message as JSONRPCMessage);
    const requestSignal = this.#streams.get(id)?.signal;
    if (!requestSignal) return;
    const onRequestStreamEnd = (): void =>
      this.#fail(id, new ConnectionError("ended the stream without an answer"));
    try {
      await transport.send(message as JSONRPCMessage, { headers, requestSignal, onRequestStreamEnd });
      if (this.#unstreamed.has(id)) onRequestStreamEnd();
    } catch (error) {
      if (message.method === "server/discover" && isBareRefusal(error))
        return this.#receive({ jsonrpc: "2.0", id, error: { code: RPC_CODE.methodNotFound } });
      if (message.method !== "initialize" || !this.#mayFallBack || !suggestsSse(error)) throw error;
      await reading.run(undefined, () => this.#fallBack(error));
      await this.#deliver(message, id);
    } finally {
      this.#unstreamed.delete(id);
    }
  }

  async #fallBack(firstError: unknown): Promise<void> {
    const sse = this.#create("sse");
    const streamable = this.#transport;
    const { onerror } = sse;
    sse.onerror = undefined;
    this.#transport = sse;
    try {
      await sse.start();
      sse.onerror = onerror;
    } catch {
      await sse.close();
      this.#transport = streamable;
      throw this.#fetchFault ?? firstError;
    }
  }

  async #fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    const id = reading.getStore();
    const attempt = (): Promise<Response> => (this.#bearer ?? this.#network).fetch(url, init);
    const isNotificationStream =
      init?.method === "GET" && id === undefined && !(this.#transport instanceof SSEClientTransport);
    try {
      const response = await (isNotificationStream
        ? this.#notifications.open(attempt, init.signal ?? undefined)
        : attempt());
      this.#fetchFault = undefined;
      // An acknowledgement is no message, and a pause must not hold up our notifications.
      if (response.status === 202) return response;
      if (id !== undefined && response.headers.get("content-type")?.includes("application/json")) {
        this.#unstreamed.add(id);
      }
      return metered(response, () => this.#gate);
    } catch (error) {
      this.#fetchFault = toConnectionError(error);
      throw error;
    }
  }

  #receive(message: JSONRPCMessage | Outgoing): void {
    const answered = "method" in message ? undefined : Number(message.id);
    let text: string;
    try {
      text = restoreNumbers(JSON.stringify(message));
    } catch {
      this.#fail(
        answered ?? 0,
        new ConnectionError("sent an answer that is nested more than 200 levels deep"),
      );
      return;
    }
    this.#streams.delete(answered ?? 0);
    this.#listener.receive(text, reading.getStore());
  }

  #onError(error: Error): void {
    const id = reading.getStore();
    // Left alone, an SSE stream would reconnect to a new session that nobody has initialized.
    if (error instanceof SseError) this.#listener.end(this.#explain(error));
    else if (id !== undefined && error.cause instanceof ConnectionError) this.#fail(id, error.cause);
    else if (id === undefined && error.cause) this.#listener.suspect();
  }

  #explain(error: unknown): ConnectionError {
    if (this.#fetchFault || !(error instanceof SseError)) return this.#fetchFault ?? toConnectionError(error);
    return new ConnectionError(
      error.code ? `answered with HTTP ${error.code}, and no event stream` : "closed its event stream",
    );
  }

  #refused({ method = "" }: Outgoing, id: number | undefined, error: unknown): void {
    const failure = classify(
      error,
      "sessionId" in this.#transport && this.#transport.sessionId !== undefined,
    );
    if (failure.kind === "undelivered") {
      if (id !== undefined) this.#undelivered.add(id);
      // Requests sent beside this one are being refused too, so wait to learn which of them may be sent again.
      void untilAborted(Promise.all(this.#sending), AbortSignal.timeout(LINGER_MS)).then(() =>
        this.#listener.end(failure.fault, this.#undelivered),
      );
    } else if (failure.kind === "answer") {
      if (id !== undefined) this.#receive({ jsonrpc: "2.0", id, error: failure.error });
    } else if (HANDSHAKE.has(method) || (PROBES.has(method) && failure.fault.kind !== "other")) {
      this.#listener.end(failure.fault);
    } else if (id === undefined) {
      this.#listener.suspect();
    } else {
      this.#fail(id, failure.fault);
    }
  }

  #fail(id: number, fault: ConnectionError): void {
    if (!this.#streams.has(id)) return;
    this.abandon(id);
    this.#listener.fail(id, fault);
    this.#listener.suspect();
  }
}
