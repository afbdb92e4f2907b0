import {
  backoff,
  messageOf,
  type RequestOptions,
  RPC_CODE,
  type ServerState,
  type ServerView,
  type Tool,
} from "@hooman/core";
import type { EventEmitter } from "eventemitter3";
import { Connection, type ConnectionHost } from "./connection/connection.ts";
import type { ServerDescription } from "./connection/handshake.ts";
import type { RpcClient } from "./connection/rpc-client.ts";
import type { EventEntry, ServerEntry } from "./entry.ts";
import { ConnectionError, cancelled, ServerError, Undelivered } from "./errors.ts";
import type { EventChannel } from "./events/event-channel.ts";
import { LoginStore } from "./oauth/login-store.ts";
import { CLIENT_INFO, type PoolEvents, type PoolOptions } from "./options.ts";
import { ServerRedactor } from "./secrets.ts";
import { ToolCache } from "./tools/tool-cache.ts";
import { openStdio } from "./transports/stdio.ts";
import type { Transport, TransportListener } from "./transports/transport.ts";
import { untilAborted } from "./until-aborted.ts";

/** A connection that lasted this long resets the back-off. */
const STEADY_MS = 10_000;
/** How long a request waits for a server that is starting, and for a restart that is about to begin. */
const WAIT_MS = { start: 15_000, restart: 1000 };
/** The first start of a child may download it, as `npx` and `docker` do. */
const HANDSHAKE_MS = { first: 15 * 60_000, later: 5 * 60_000 };
const LOGIN_MS = { poll: 1000, retry: 5 * 60_000 };

/** Keeps one server connected. A single loop opens and closes its connections, so there are never two. */
export class SupervisedServer {
  readonly name: string;
  readonly entry: ServerEntry;
  index = 0;
  readonly #options: PoolOptions;
  readonly #events: EventEmitter<PoolEvents>;
  readonly #secrets: ServerRedactor;
  readonly #cache: ToolCache;
  readonly #logins: LoginStore | undefined;
  readonly #listed = Promise.withResolvers<void>();
  /** Resolves once its tools are known, from disk or from itself, or it has failed. */
  readonly listed = this.#listed.promise;
  readonly #pauses = new Set<symbol>();
  #status: { state: ServerState; detail?: string } = { state: "starting" };
  #description: ServerDescription | undefined;
  #connection: Connection | undefined;
  /** Only for an entry with `events`. */
  #channel: EventChannel | undefined;
  /** Resolves when the attempt under way, or else the next one, has connected or failed. */
  #attempt = Promise.withResolvers<void>();
  #retryWait: { until: number; end(): void } | undefined;
  #loop: Promise<void> | undefined;
  #isStopped = false;
  /** How many handshakes in a row got no answer. Each doubles the time for the next. */
  #unanswered = 0;
  /** A call is waiting for a remote server, so the next attempt skips the back-off. */
  #isAwaited = false;

  /** With a `user`, it connects under their own login. */
  constructor(
    name: string,
    entry: ServerEntry,
    options: PoolOptions & { user?: string },
    events: EventEmitter<PoolEvents>,
    cache: ToolCache = new ToolCache(options.stateDirectory, name, entry),
  ) {
    this.name = name;
    this.entry = entry;
    this.#options = options;
    this.#events = events;
    this.#secrets = new ServerRedactor(entry);
    this.#logins = "url" in entry ? new LoginStore({ ...options, name, entry }) : undefined;
    this.#cache = cache;
    if (this.#cache.isKnown) this.#listed.resolve();
  }

  view(): ServerView {
    const { tools, instructions } = this.#cache;
    return { name: this.name, index: this.index, ...this.#status, ...this.#description, instructions, tools };
  }

  /** Spawns before it returns, unless a `predecessor` of the same name has yet to end. */
  start(predecessor?: Promise<void>): void {
    this.#loop ??= predecessor ? predecessor.then(() => this.#supervise()) : this.#supervise();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#retryWait?.end();
    await Promise.all([this.#connection?.close(), this.#loop, this.#channel?.stop()]);
    this.#setStatus("down", "was stopped");
    this.#endAttempt();
    this.#listed.resolve();
  }

  request(method: string, params: unknown, options?: RequestOptions): Promise<unknown> {
    const client = this.#connection?.client;
    if (!client) return this.#requestWhenConnected(method, params, options);
    const answer = client.request(method, params, options);
    if (!("url" in this.entry)) return answer;
    return answer.catch((error) => {
      if (error instanceof Undelivered) return this.#requestWhenConnected(method, params, options);
      throw error;
    });
  }

  notify(method: string, params: unknown): void {
    if (!this.#channel?.hearHost(method, params)) this.#connection?.notify(method, params);
  }

  pause(): () => void {
    const pause = Symbol();
    this.#pauses.add(pause);
    this.#connection?.setPaused(true);
    return () => {
      this.#pauses.delete(pause);
      this.#connection?.setPaused(this.#pauses.size > 0);
    };
  }

  async #requestWhenConnected(method: string, params: unknown, options?: RequestOptions): Promise<unknown> {
    // Trying an address early costs little. Restarting a child early would defeat the back-off.
    const isRemote = "url" in this.entry;
    this.#isAwaited = isRemote && !this.#connection?.client;
    if (isRemote) this.#retryWait?.end();
    const isNear =
      isRemote || !this.#retryWait || this.#retryWait.until - performance.now() < WAIT_MS.restart;
    if (isNear && !this.#isStopped && !this.#connection?.client) {
      const patience = AbortSignal.timeout(WAIT_MS.start);
      await untilAborted(untilAborted(this.#attempt.promise, patience), options?.signal ?? patience);
    }
    if (options?.signal?.aborted) throw cancelled();
    const client = this.#connection?.client;
    if (client) return client.request(method, params, options);
    throw new ServerError(
      RPC_CODE.unavailable,
      `Server "${this.name}" ${this.#status.detail ?? "is still starting"}`,
    );
  }

  async #supervise(): Promise<void> {
    for (let failures = 1; !this.#isStopped; failures++) {
      const began = performance.now();
      const loggedInAt = this.#logins && (await this.#logins.loggedInAt());
      const fault = await this.#connect().catch(
        (error) => new ConnectionError(`could not start: ${messageOf(error)}`),
      );
      this.#unanswered = fault.kind === "unanswered" ? this.#unanswered + 1 : 0;
      const wasConnected = this.#status.state === "connected";
      const advice = wasConnected ? "" : (this.#channel?.adviceOn(fault) ?? "");
      this.#setStatus(fault.kind === "login" ? "needs-login" : "down", fault.message + advice);
      this.#listed.resolve();
      if (wasConnected) this.#events.emit("disconnected", this.name);
      else this.#endAttempt();
      if (wasConnected && performance.now() - began > STEADY_MS) failures = 1;
      const waited = this.#waitToRetry(
        fault.kind === "login" ? LOGIN_MS.retry : backoff(failures),
        loggedInAt,
      );
      await Promise.all([this.#connection?.close(), waited]);
    }
  }

  async #connect(): Promise<ConnectionError> {
    const { name, entry } = this;
    const onStderr = (line: string): boolean => this.#events.emit("stderr", name, this.#secrets.hide(line));
    if (entry.events?.length) {
      this.#channel ??= await this.#openChannel(entry.events);
      if (this.#isStopped) return new ConnectionError("was stopped");
    }
    let open: (listener: TransportListener) => Transport;
    if ("url" in entry) {
      // The SDK is large, so only those who have a remote server load it.
      const { HttpTransport } = await import("./transports/http.ts");
      if (this.#isStopped) return new ConnectionError("was stopped");
      open = (listener) =>
        new HttpTransport({ ...this.#options, name, entry, secrets: this.#secrets }, listener);
    } else {
      open = (listener) => openStdio(entry, this.#options, listener, onStderr);
    }
    this.#connection = new Connection(this.#host(), open);
    return this.#connection.run();
  }

  async #openChannel(events: readonly EventEntry[]): Promise<EventChannel> {
    const { name } = this;
    // It needs the SDK, which is large.
    const { EventChannel } = await import("./events/event-channel.ts");
    return new EventChannel(events, {
      clientInfo: this.#options.clientInfo ?? CLIENT_INFO,
      notify: (method, params) => this.#events.emit("notification", name, method, params),
      request: (method, params) => this.#options.onRequest?.(name, method, params),
      report: (problem) => this.#report(problem),
      hide: (text) => this.#secrets.hide(text),
    });
  }

  #host(): ConnectionHost {
    const { name } = this;
    const isFirstStart = !("url" in this.entry || this.#cache.isKnown);
    return {
      name,
      options: this.#options,
      secrets: this.#secrets,
      isRemote: "url" in this.entry,
      wantsEvents: this.#channel !== undefined,
      handshakeMs:
        (isFirstStart ? HANDSHAKE_MS.first : HANDSHAKE_MS.later) * 2 ** Math.min(this.#unanswered, 5),
      tools: () => this.#cache.tools,
      onRequest: (method, params) => this.#options.onRequest?.(name, method, params),
      onNotification: (method, params) => {
        if (!this.#channel?.isReserved(method)) this.#events.emit("notification", name, method, params);
      },
      onProblem: (message) => this.#report(message),
      onSlow: () => this.#setStatus("starting", "has not answered the handshake yet"),
      onConnected: (description, rpc) => this.#onConnected(description, rpc),
      onTools: (tools) => this.#onTools(tools),
      onFailure: (message) => {
        this.#report(message);
        this.#listed.resolve();
      },
    };
  }

  #onConnected(description: ServerDescription, rpc: RpcClient): void {
    this.#description = this.#channel?.describe(description) ?? description;
    const isChanged = this.#cache.update(this.#cache.tools, description.instructions);
    this.#connection?.setPaused(this.#pauses.size > 0);
    this.#setStatus("connected");
    this.#endAttempt();
    this.#events.emit("connected", this.view());
    this.#channel?.connect(rpc, description);
    if (isChanged) this.#events.emit("catalogue", this.name);
  }

  #onTools(tools: Tool[]): boolean {
    const isChanged = this.#cache.update(tools, this.#cache.instructions);
    try {
      this.#cache.save();
    } catch (error) {
      this.#report(`has a tool list that could not be saved: ${messageOf(error)}`);
    }
    if (isChanged) this.#events.emit("catalogue", this.name);
    this.#listed.resolve();
    return isChanged;
  }

  /** Waits out the back-off. A stop, a call to a remote server or a new login cuts it short. */
  async #waitToRetry(ms: number, loggedInAt: number | undefined): Promise<void> {
    if (this.#isStopped || this.#isAwaited) return;
    const { promise, resolve: end } = Promise.withResolvers<void>();
    const timer = setTimeout(end, ms);
    const unwatch = this.#logins?.watch(loggedInAt, LOGIN_MS.poll, end);
    this.#retryWait = { until: performance.now() + ms, end };
    await promise;
    this.#retryWait = undefined;
    clearTimeout(timer);
    unwatch?.();
  }

  #endAttempt(): void {
    this.#isAwaited = false;
    this.#attempt.resolve();
    this.#attempt = Promise.withResolvers();
  }

  #setStatus(state: ServerState, words?: string): void {
    const detail = words && this.#secrets.hide(words).slice(0, 500);
    if (state === this.#status.state && detail === this.#status.detail) return;
    this.#status = { state, detail };
    if (!this.#isStopped) this.#events.emit("state", this.view());
  }

  #report(message: string): void {
    this.#events.emit("problem", this.name, this.#secrets.hide(message));
  }
}
