import { type Config, watchConfig } from "@hooman/config";
import { ControlServer, claimHome } from "@hooman/control";
import { HoomanError, messageOf } from "@hooman/core";
import { endLeftovers } from "@hooman/subprocess";
import { EventEmitter } from "eventemitter3";
import { boardOf } from "./api/dashboard.ts";
import type { Context } from "./api/operation.ts";
import { type Api, apiOn, handlersOn } from "./api/table.ts";
import { Log } from "./monitoring/log.ts";
import { logEvents } from "./monitoring/log-events.ts";
import type { DaemonEvents, DaemonOptions } from "./options.ts";
import { keepPruning } from "./retention.ts";
import { recoverKeptEvents } from "./standalone/known-channels.ts";
import { statusOf } from "./status.ts";
import { openStorage } from "./storage/open.ts";
import { connectParts, type Parts } from "./wiring/parts.ts";
import { checkPrices } from "./wiring/prices.ts";
import { checkConfig, needingRestart } from "./wiring/settings.ts";

/** The whole product. Listen to its events before you start it. */
export interface Daemon extends Pick<EventEmitter<DaemonEvents>, "on" | "once" | "off"> {
  /** What the commands and the dashboard can ask. It rejects with the code `not_running` until `start` is done. */
  readonly api: Api;
  /**
   * Claims the home, opens the store and starts the servers and the agent. If it fails, nothing is left running.
   * @throws an error with the code `already_running` if another daemon has the home.
   */
  start(): Promise<void>;
  /** Applies all of `config`, or rejects and changes nothing. Only what has changed is restarted. */
  reconfigure(config: Config): Promise<void>;
  /** Running turns get `daemon.shutdownGrace`, unless `hurry` aborts first. The rest stays stored. */
  close(hurry?: AbortSignal): Promise<void>;
}

/**
 * Makes a daemon, and starts nothing yet.
 *
 * @example
 * const daemon = createDaemon({ config: loadConfig({ env: process.env, userHome: homedir() }) });
 * daemon.on("log", ({ level, message }) => console.log(level, message));
 * await daemon.start();
 */
export function createDaemon(options: DaemonOptions): Daemon {
  checkConfig(options.config);
  return new HoomanDaemon(options);
}

class HoomanDaemon extends EventEmitter<DaemonEvents> implements Daemon {
  readonly api: Api = apiOn(() => this.#running());
  readonly #options: DaemonOptions;
  readonly #log: Log;
  readonly #closing = new AbortController();
  /** What `start` has opened, in that order. */
  readonly #opened: (() => unknown)[] = [];
  #parts: Parts | undefined;
  #context: Context | undefined;
  #configError: string | undefined;
  #started: Promise<void> | undefined;
  #closed: Promise<void> | undefined;

  constructor(options: DaemonOptions) {
    super();
    this.#options = options;
    this.#log = new Log(options, (entry) => this.emit("log", entry));
  }

  start(): Promise<void> {
    if (this.#closed) return Promise.reject(new Error("This daemon is closed. Create another."));
    this.#started ??= this.#start().catch(async (error: unknown) => {
      await this.#stop(AbortSignal.abort());
      throw error;
    });
    return this.#started;
  }

  async reconfigure(next: Config): Promise<void> {
    const { parts } = this.#running();
    const log = this.#log;
    log.hide(next.secrets);
    try {
      await checkPrices(next);
      parts.prepare(next)();
    } catch (error) {
      this.#refuse(error);
      throw error;
    }
    this.#configError = undefined;
    for (const warning of [...next.warnings, ...needingRestart(this.#options.config, next)])
      log.warn(warning);
    log.info("The new configuration is in force.");
  }

  close(hurry?: AbortSignal): Promise<void> {
    // The caller of `start` hears of its failure.
    this.#closed ??= Promise.allSettled([this.#started]).then(() => this.#stop(hurry));
    return this.#closed;
  }

  async #start(): Promise<void> {
    const { config, watch, yolo } = this.#options;
    const [log, opened] = [this.#log, this.#opened];
    await checkPrices(config);
    opened.push(claimHome(config.paths.lock));
    await endLeftovers(config.paths.state);
    const storage = await openStorage(config);
    opened.push(storage.close);
    const parts = connectParts(this.#options, storage);
    this.#parts = parts;
    const context = this.#listenTo(parts);

    for (const warning of config.warnings) log.warn(warning);
    if (yolo) log.warn("--yolo is on: every tool that no deny rule names runs without asking.");
    if (config.daemon.metrics) {
      const { serveMonitoring } = await import("./monitoring/server.ts");
      const monitoring = await serveMonitoring(config.daemon.metrics, parts, context.status);
      opened.push(monitoring.close);
      log.info("Serving /healthz and /metrics.", { url: monitoring.url });
    }
    const control = new ControlServer(handlersOn(context));
    opened.push(() => control.close());
    await storage.node?.join(() => parts.config().daemon.sessions.max, log);
    if (parts.membership)
      await (await import("./nodes/start.ts")).startMembership(
        parts.membership,
        context,
        this.#closing.signal,
      );
    await parts.start(() => control.listen(config.paths.socket));
    this.#context = context;

    void keepPruning(parts, log, this.#closing.signal);
    void parts.history.keepIndexing(log, this.#closing.signal);
    if (watch) {
      const stopWatching = watchConfig(watch, ({ config: next, error }) =>
        // A refusal has been logged, and shows in the status.
        next ? this.reconfigure(next).catch(() => {}) : this.#refuse(error),
      );
      this.#closing.signal.addEventListener("abort", stopWatching);
    }
    log.info("Hooman is running.", { home: config.paths.home, defaultAgent: config.agent });
  }

  #listenTo(parts: Parts): Context {
    const { pool, host, router, supervisor, relay, store } = parts;
    const log = this.#log;
    logEvents(parts, log);
    recoverKeptEvents(parts, log);
    router.on("stored", (message) => this.emit("stored", message));
    router.on("began", (turn, messages) => this.emit("began", turn, messages));
    router.on("update", (turn, update) => this.emit("update", turn, update));
    router.on("ended", (end, times) => this.emit("ended", end, times));
    relay.on("decision", (decision) => this.emit("decision", decision));
    host.on("delivery", (reply, delivery) => this.emit("delivery", reply, delivery));
    pool.on("state", (server) => this.emit("server", server));
    supervisor.on("state", (agent) => this.emit("agent", agent));

    const status: Context["status"] = async () => ({
      ...(await statusOf(parts)),
      configError: this.#configError,
    });
    const ended = new AbortController();
    this.#opened.push(() => ended.abort());
    const board = boardOf(parts, status, log);
    return {
      store,
      config: parts.config,
      parts,
      status,
      board,
      log,
      others: parts.membership?.others,
      ended: ended.signal,
    };
  }

  async #stop(hurry: AbortSignal | undefined): Promise<void> {
    const parts = this.#parts;
    this.#parts = undefined;
    this.#closing.abort();
    try {
      if (this.#context) this.#log.info("Stopping. What does not finish now runs at the next start.");
      await parts?.close(hurry);
    } finally {
      this.#context = undefined;
      for (const close of this.#opened.splice(0).reverse()) await close();
    }
  }

  #refuse(error: unknown): void {
    this.#configError = this.#log
      .masked(messageOf(error))
      .replaceAll(`${this.#options.config.paths.home}/`, "");
    this.#log.error(`The configuration was left as it was. ${messageOf(error)}`);
  }

  #running(): Context {
    if (this.#context) return this.#context;
    throw new HoomanError("not_running", "The daemon is not running. Await its `start` first.");
  }
}
