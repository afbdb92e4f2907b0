import { isRecord } from "@hooman/subprocess/json";
import { Fault, messageOf } from "./errors.ts";
import { Exchange, type ExchangeHost } from "./exchange.ts";
import { type Dialect, type Hello, handshake } from "./handshake.ts";
import { Heartbeat } from "./heartbeat.ts";
import type { Link, LinkListener } from "./link.ts";
import { ToolWatch, type ToolWatchHost } from "./tool-watch.ts";
import type { PoolOptions, Tool } from "./types.ts";

const HEARTBEAT_MS = 30_000;
const SLOW_MS = 30_000;
/** A child may take any time to start, as when `npx` downloads it. A request over HTTP can simply be lost. */
const REMOTE_HANDSHAKE_MS = 5 * 60_000;
/** Reading cannot pause during the handshake, whose answer may be behind the flood. In characters of JSON. */
const MAX_EARLY = 64 * 1024 * 1024;

export interface ConnectionHost extends Omit<ExchangeHost, "onSuspect">, ToolWatchHost {
  options: PoolOptions;
  isRemote: boolean;
  tools(): readonly Tool[];
  onSlow(): void;
  onConnected(hello: Hello): void;
}

/** One connection to a server, from its start to its end. */
export class Connection {
  readonly #host: ConnectionHost;
  readonly #exchange: Exchange;
  #dialect: Dialect | undefined;
  #tools: ToolWatch | undefined;
  #heartbeat: Heartbeat | undefined;
  #resume: (() => void) | undefined;
  readonly #early: [method: string, params: unknown][] = [];
  #earlySize = 0;

  constructor(host: ConnectionHost, open: (listener: LinkListener) => Link) {
    this.#host = host;
    const onNotification = (method: string, params: unknown): void => this.#hear(method, params);
    this.#exchange = new Exchange(
      { ...host, onNotification, onSuspect: () => this.#heartbeat?.check() },
      open,
    );
  }

  /** The way to make requests, from the end of the handshake to the end of the connection. */
  get dialect(): Dialect | undefined {
    return this.#exchange.fault ? undefined : this.#dialect;
  }

  /** Connects, and resolves with the reason when the connection is over. */
  async run(): Promise<Fault> {
    try {
      await this.#connect();
    } catch (error) {
      this.#exchange.end(
        error instanceof Fault ? error : new Fault(`refused the handshake: ${messageOf(error)}`),
      );
    }
    const fault = await this.#exchange.ended;
    this.#tools?.stop();
    this.#heartbeat?.stop();
    return fault;
  }

  notify(method: string, params: unknown): void {
    if (this.dialect) this.#exchange.notify(method, params);
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) {
      if (this.dialect) this.#resume ??= this.#exchange.link.pause();
    } else {
      this.#resume?.();
      this.#resume = undefined;
    }
  }

  /** Resolves when nothing of it is left, so that a successor never runs beside it. */
  close(): Promise<void> {
    this.#exchange.end(new Fault("was stopped"));
    return this.#exchange.link.close();
  }

  async #connect(): Promise<void> {
    const host = this.#host;
    const { clientInfo = { name: "hooman", version: "0" }, clientCapabilities, heartbeatMs } = host.options;
    const identity = { clientInfo, capabilities: { elicitation: {}, ...clientCapabilities } };
    const giveUp = (): void => this.#exchange.end(new Fault("never answered the handshake"));
    const slow = setTimeout(host.onSlow, SLOW_MS);
    const lost = host.isRemote ? setTimeout(giveUp, REMOTE_HANDSHAKE_MS) : undefined;
    const { hello, dialect } = await handshake(this.#exchange, identity, host.tools).finally(() => {
      clearTimeout(slow);
      clearTimeout(lost);
    });

    this.#dialect = dialect;
    this.#tools = new ToolWatch(dialect, host);
    this.#heartbeat = new Heartbeat(this.#exchange, dialect, {
      intervalMs: heartbeatMs ?? HEARTBEAT_MS,
      mustAnswer: host.isRemote,
      isPaused: () => this.#resume !== undefined,
    });
    host.onConnected(hello);
    for (const [method, params] of this.#early.splice(0)) host.onNotification(method, params);
    if (hello.capabilities.tools) this.#tools.refresh();
    else host.onTools([]);
  }

  #hear(method: string, params: unknown): void {
    if (method === "notifications/tools/list_changed") {
      this.#tools?.refresh();
    } else if (method === "notifications/subscriptions/acknowledged") {
      // A stream of changes has opened. Those before it were announced to nobody.
      const kinds = isRecord(params) ? params.notifications : undefined;
      if (isRecord(kinds) && kinds.toolsListChanged) this.#tools?.refresh();
    } else if (this.#dialect) {
      this.#host.onNotification(method, params);
    } else if (this.#earlySize <= MAX_EARLY) {
      this.#early.push([method, params]);
      this.#earlySize += JSON.stringify(this.#early.at(-1)).length;
      if (this.#earlySize > MAX_EARLY)
        this.#host.onProblem("sent over 64 MiB before its handshake; the rest is dropped");
    }
  }
}
