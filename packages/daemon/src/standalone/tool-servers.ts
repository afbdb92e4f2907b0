import { setTimeout as sleep } from "node:timers/promises";
import { CAPABILITY } from "@hooman/channel-protocol";
import { type Config, loadConfig } from "@hooman/config";
import { hasCode, messageOf } from "@hooman/core";
import { McpPool, type ServerEntry } from "@hooman/mcp-pool";
import { connect } from "../api/client.ts";
import { serverEntries } from "../wiring/entries.ts";
import type { DenyRules } from "./deny-rules.ts";
import { isChannel, KnownChannels } from "./known-channels.ts";
import type { StandaloneOptions } from "./options.ts";

/** The pool's key for the daemon's proxy. No configured server can have it, because its slug is `local`. */
export const DAEMON = "local";

const LOOK_FOR_DAEMON_MS = 1000;

type Entries = Record<string, ServerEntry>;
type Source = "daemon" | "own" | "none";
/** The control stream `proxy.open`. It yields one entry, which is good until the stream ends. */
type Lease = AsyncIterator<{ url: string; token: string }>;

export interface ToolServerOptions extends Pick<StandaloneOptions, "load" | "program" | "warn"> {
  readonly config: Config;
  /** The daemon applies these besides its own. */
  readonly rules: DenyRules;
  /** More servers, which are connected whether or not a daemon runs. */
  readonly extra?: Entries;
}

/**
 * The configured servers, for a command other than the daemon. While a daemon runs, they are reached
 * through it. Otherwise they are connected here, except for channels, whose events are the daemon's.
 */
export class ToolServers {
  readonly pool: McpPool;
  readonly #options: ToolServerOptions;
  readonly #closing = new AbortController();
  readonly #channels: KnownChannels;
  #source: Source | undefined;
  #entries: Entries = {};
  #following: Promise<void> | undefined;

  constructor(options: ToolServerOptions) {
    const { config } = options;
    this.#options = options;
    this.#channels = new KnownChannels(config);
    this.pool = new McpPool({
      servers: {},
      env: config.environment,
      stateDirectory: config.paths.servers,
      clientInfo: { name: "hooman", version: options.program.version },
      clientCapabilities: { experimental: { [CAPABILITY.toolsOnly]: {} } },
    });
    this.pool.on("connected", (view) => {
      if (isChannel(view) && view.name in this.#entries) this.#release(view.name);
    });
    this.pool.on("notification", (server, method, params) => {
      if (server in config.servers) this.#channels.keep(server, method, params);
    });
  }

  /** Connects, and from then on follows the daemon as it starts and stops. */
  async start(): Promise<void> {
    // Hooman sets this for each of its servers. As one of them, we would otherwise serve ourselves without end.
    if (this.#options.load.env.HOOMAN_ATTACHMENTS !== undefined) return;
    const lease = await this.#choose();
    this.pool.start();
    this.#following = this.#follow(lease);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.pool.close(), this.#following]);
  }

  async #follow(first: Lease | undefined): Promise<void> {
    const { signal } = this.#closing;
    for (let lease = first; !signal.aborted; ) {
      try {
        const ended = lease?.next() ?? sleep(LOOK_FOR_DAEMON_MS, undefined, { signal });
        lease = undefined;
        await ended;
        lease = await this.#choose();
      } catch (error) {
        if (!signal.aborted) this.#options.warn(messageOf(error));
      }
    }
  }

  /** Uses the daemon's connections if one runs, and else our own. */
  async #choose(): Promise<Lease | undefined> {
    const { config, rules, warn } = this.#options;
    const before = this.#source;
    try {
      const lease = await connect(config.paths.socket).stream("proxy.open", rules, this.#closing.signal);
      const { url, token } = (await lease.next()).value;
      this.#use("daemon", {
        [DAEMON]: { url, headers: { authorization: `Bearer ${token}` }, transient: true },
      });
      return lease;
    } catch (error) {
      this.#closing.signal.throwIfAborted();
      if (hasCode(error, "not_running")) {
        if (before !== "own") this.#useOwnConnections();
      } else if (before !== "none") {
        // A daemon that is starting or stopping holds the servers, but cannot lend them.
        this.#use("none", {});
        warn(`The daemon's servers are not available for now. ${messageOf(error)}`);
      }
      return undefined;
    }
  }

  #useOwnConnections(): void {
    const { load, program, config } = this.#options;
    this.#use("own", {});
    const wanted = Object.entries(config.servers).filter(([name]) => !this.#channels.has(name));
    // Only now must these servers' variables be set. A channel's token never has to be.
    loadConfig({ ...load, needs: wanted.map(([name]) => `servers.${name}`) });
    this.#use("own", serverEntries({ ...config, servers: Object.fromEntries(wanted) }, program));
  }

  #release(channel: string): void {
    this.#channels.add(channel);
    this.#options.warn(`"${channel}" is a channel. Its tools are offered only while \`hooman daemon\` runs.`);
    // What it sent before its handshake is delivered right after "connected", and must be kept first.
    queueMicrotask(() => {
      const { [channel]: _released, ...rest } = this.#entries;
      this.#use("own", rest);
    });
  }

  #use(source: Source, entries: Entries): void {
    this.#source = source;
    this.#entries = entries;
    // A server that is left out keeps its place, so that `{index}` names the others as the daemon does.
    const places = Object.fromEntries(
      Object.keys(this.#options.config.servers).map((name) => [name, undefined]),
    );
    void this.pool.configure({ ...places, ...entries, ...this.#options.extra });
  }
}
