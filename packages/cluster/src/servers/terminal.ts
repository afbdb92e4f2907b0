// The `local` channel is held by one node like any other. A terminal on any node reaches it there.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { LocalChannel, Method, Stream } from "@hooman/control";
import { hasCode, type RequestOptions, RPC_CODE, RpcError } from "@hooman/core";
import type { PoolEvents, ServerView } from "@hooman/mcp-pool";
import { EventEmitter } from "eventemitter3";
import type { Cluster } from "../cluster.ts";
import { TERMINAL } from "./placement.ts";
import type { Runner, SharedPool } from "./shared-servers.ts";

const RETRY_MS = 200;

export type SharedTerminal = SharedPool<true> & Pick<LocalChannel, "methods" | "streams">;

/** Stands in for a `LocalChannel`. `open` makes the real one, each time that this node comes to hold it. */
export function shareTerminal(cluster: Cluster, open: () => LocalChannel): SharedTerminal {
  const shared = cluster.share(new TerminalRunner(open), () => TERMINAL);
  void shared.configure({ [TERMINAL]: true });

  /** A terminal's calls are safe to repeat, so they follow the channel when it moves. */
  async function persist(method: string, params: unknown, options: RequestOptions): Promise<unknown> {
    for (;;) {
      try {
        return await shared.request(TERMINAL, method, params, options);
      } catch (error) {
        if (!hasCode(error, RPC_CODE.unavailable)) throw error;
        await sleep(RETRY_MS, undefined, { signal: options.signal });
      }
    }
  }

  const { methods, streams } = open();
  const method =
    (name: string): Method =>
    (params, signal) =>
      persist(name, params, { signal });
  const stream =
    (name: string): Stream =>
    (params, send, signal) =>
      new Promise((resolve, reject) => {
        const onProgress = ({ item }: { item?: unknown }): void =>
          item === undefined ? resolve() : send(item);
        persist(name, params, { signal, onProgress }).catch(reject);
      });
  return Object.assign(shared, {
    methods: Object.fromEntries(Object.keys(methods).map((name) => [name, method(name)])),
    streams: Object.fromEntries(Object.keys(streams).map((name) => [name, stream(name)])),
  });
}

/** Runs the channel, and takes its control methods as requests. A stream's items are a request's progress. */
class TerminalRunner extends EventEmitter<PoolEvents> implements Runner<true> {
  readonly #open: () => LocalChannel;
  #running: { channel: LocalChannel; ending: AbortController } | undefined;

  constructor(open: () => LocalChannel) {
    super();
    this.#open = open;
  }

  async configure(entries: Readonly<Record<string, true>>): Promise<void> {
    if (TERMINAL in entries === (this.#running !== undefined)) return;
    if (this.#running) {
      this.#running.channel.off("connected", this.#connected).off("notification", this.#notified);
      this.#running.ending.abort();
      this.#running = undefined;
      return;
    }
    this.#running = { channel: this.#open(), ending: new AbortController() };
    setMaxListeners(0, this.#running.ending.signal);
    this.#running.channel.on("connected", this.#connected).on("notification", this.#notified).start();
  }

  readonly #connected = (view: ServerView): void => void this.emit("connected", view);
  readonly #notified = (...args: PoolEvents["notification"]): void => void this.emit("notification", ...args);

  list(): ServerView[] {
    return this.#running?.channel.list() ?? [];
  }

  async request(
    server: string,
    method: string,
    params?: unknown,
    options: RequestOptions = {},
  ): Promise<unknown> {
    const moved = new RpcError(RPC_CODE.unavailable, "The local channel has moved to another node");
    if (!this.#running) throw moved;
    const { channel, ending } = this.#running;
    const signal = AbortSignal.any([ending.signal, ...(options.signal ? [options.signal] : [])]);
    const { promise: cutOff, reject } = Promise.withResolvers<never>();
    const cut = (): void => reject(moved);
    const answer = async (): Promise<unknown> => {
      const stream = channel.streams[method];
      if (!stream)
        return (channel.methods[method] ?? (() => channel.request(server, method, params)))(params, signal);
      await stream(params, (item) => options.onProgress?.({ item }), signal);
      options.onProgress?.({});
      return cutOff;
    };
    signal.addEventListener("abort", cut);
    return Promise.race([answer(), cutOff]).finally(() => signal.removeEventListener("abort", cut));
  }

  notify(server: string, method: string, params?: unknown): void {
    this.#running?.channel.notify(server, method, params);
  }

  pause(server: string): () => void {
    return this.#running?.channel.pause(server) ?? (() => {});
  }

  async whenListed(): Promise<void> {}
}
