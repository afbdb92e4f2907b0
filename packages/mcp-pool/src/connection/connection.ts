import { isRecord, messageOf, type Tool } from "@hooman/core";
import { ConnectionError } from "../errors.ts";
import { CLIENT_INFO, type PoolOptions } from "../options.ts";
import { ToolWatch, type ToolWatchHost } from "../tools/tool-watch.ts";
import type { Transport, TransportListener } from "../transports/transport.ts";
import { handshake, type ServerDescription } from "./handshake.ts";
import { Heartbeat } from "./heartbeat.ts";
import { type McpClient, RpcClient, type RpcClientHost } from "./rpc-client.ts";

const HEARTBEAT_MS = 30_000;
const SLOW_MS = 30_000;
/** How many characters of notifications are held back until the handshake ends. Reading cannot pause instead, since its answer may come after them. */
const MAX_EARLY = 64 * 1024 * 1024;

export interface ConnectionHost extends Omit<RpcClientHost, "onSuspect">, ToolWatchHost {
  options: PoolOptions;
  isRemote: boolean;
  wantsEvents: boolean;
  readonly handshakeMs: number;
  tools(): readonly Tool[];
  onSlow(): void;
  onConnected(description: ServerDescription, rpc: RpcClient): void;
}

/** One connection to a server, from its start to its end. */
export class Connection {
  readonly #host: ConnectionHost;
  readonly #rpc: RpcClient;
  #client: McpClient | undefined;
  #tools: ToolWatch | undefined;
  #heartbeat: Heartbeat | undefined;
  #resume: (() => void) | undefined;
  readonly #early: [method: string, params: unknown][] = [];
  #earlySize = 0;

  constructor(host: ConnectionHost, open: (listener: TransportListener) => Transport) {
    this.#host = host;
    const onNotification = (method: string, params: unknown): void => this.#onNotification(method, params);
    this.#rpc = new RpcClient({ ...host, onNotification, onSuspect: () => this.#heartbeat?.check() }, open);
  }

  /** The way to make requests, from the end of the handshake to the end of the connection. */
  get client(): McpClient | undefined {
    return this.#rpc.fault ? undefined : this.#client;
  }

  /** Connects, and resolves with the reason when the connection is over. */
  async run(): Promise<ConnectionError> {
    try {
      await this.#connect();
    } catch (error) {
      this.#rpc.end(
        error instanceof ConnectionError
          ? error
          : new ConnectionError(`refused the handshake: ${messageOf(error)}`),
      );
    }
    const fault = await this.#rpc.ended;
    this.#tools?.stop();
    this.#heartbeat?.stop();
    return fault;
  }

  notify(method: string, params: unknown): void {
    if (this.client) this.#rpc.notify(method, params);
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) {
      if (this.client) this.#resume ??= this.#rpc.transport.pause();
    } else {
      this.#resume?.();
      this.#resume = undefined;
    }
  }

  /** Resolves when nothing of it is left, so that a successor never runs beside it. */
  close(): Promise<void> {
    this.#rpc.end(new ConnectionError("was stopped"));
    return this.#rpc.transport.close();
  }

  async #connect(): Promise<void> {
    const host = this.#host;
    const { clientInfo = CLIENT_INFO, clientCapabilities, heartbeatMs } = host.options;
    const identity = { clientInfo, capabilities: { elicitation: {}, ...clientCapabilities } };
    const giveUp = (): void =>
      this.#rpc.end(new ConnectionError("never answered the handshake", "unanswered"));
    const slow = setTimeout(host.onSlow, SLOW_MS);
    const lost = setTimeout(giveUp, host.handshakeMs);
    const { description, client } = await handshake(this.#rpc, { ...host, identity }).finally(() => {
      clearTimeout(slow);
      clearTimeout(lost);
    });

    this.#client = client;
    this.#tools = new ToolWatch(client, host);
    this.#heartbeat = new Heartbeat(this.#rpc, client, {
      intervalMs: heartbeatMs ?? HEARTBEAT_MS,
      isRemote: host.isRemote,
      capabilities: description.capabilities,
      isPaused: () => this.#resume !== undefined,
    });
    host.onConnected(description, this.#rpc);
    for (const [method, params] of this.#early.splice(0)) host.onNotification(method, params);
    if (description.capabilities.tools) this.#tools.refresh();
    else host.onTools([]);
  }

  #onNotification(method: string, params: unknown): void {
    if (method === "notifications/tools/list_changed") {
      this.#tools?.refresh();
    } else if (method === "notifications/subscriptions/acknowledged") {
      // A stream of changes has opened. Those before it were announced to nobody.
      const kinds = isRecord(params) ? params.notifications : undefined;
      if (isRecord(kinds) && kinds.toolsListChanged) this.#tools?.refresh();
    } else if (this.#client) {
      this.#host.onNotification(method, params);
    } else if (this.#earlySize <= MAX_EARLY) {
      this.#early.push([method, params]);
      this.#earlySize += JSON.stringify(this.#early.at(-1)).length;
      if (this.#earlySize > MAX_EARLY)
        this.#host.onProblem("sent over 64 MiB before its handshake; the rest is dropped");
    }
  }
}
