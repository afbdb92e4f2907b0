import { setTimeout as sleep } from "node:timers/promises";
import { aborted } from "node:util";
import { backoff } from "@hooman/core";
import { AgentFailureError } from "../failure.ts";
import type { Launch } from "../launch/plan.ts";
import type { Restrictions } from "../launch/restrictions.ts";
import { recognise } from "../presets/index.ts";
import type { Preset } from "../presets/preset.ts";
import { AgentProcess, type ProcessOptions } from "./agent-process.ts";

/** A process that has run this long before it dies starts the back-off afresh. */
const STABLE_AFTER_MS = 30_000;

export interface PoolState {
  readonly state: "idle" | "starting" | "ready" | "down";
  readonly detail?: string;
}

export interface PoolOptions extends Omit<ProcessOptions, "launch" | "onEnd" | "transient"> {
  readonly preset: Preset | undefined;
  onSpawn(process: AgentProcess): void;
  /** Of the main process, which serves the sessions that need nothing special of it. */
  onState(state: PoolState): void;
}

export interface ProcessRequest {
  readonly restrictions: Restrictions;
  /** The process must serve nobody else. */
  readonly isolated: boolean;
  /** Other conversations may work in the same directory. */
  readonly sharesDirectory: boolean;
}

/**
 * The processes of one agent in one place, which is the host or a sandbox. Sessions share a process if they
 * need the same command line and environment.
 */
export class ProcessPool {
  /** The entry's, or the one that a custom command matched by the name that it reported. */
  preset: Preset | undefined;
  readonly #options: PoolOptions;
  readonly #processes = new Set<AgentProcess>();
  /** By `Launcher.variant`. The main process is under the empty string. */
  readonly #shared = new Map<string, AgentProcess>();
  #failures = 0;
  #backoff: { readonly until: number; readonly failure: AgentFailureError } | undefined;
  #restart: NodeJS.Timeout | undefined;
  #keepWarm = false;
  /** One of its processes has answered `initialize`. */
  #hasStarted = false;
  #retired = false;
  #waiting = 0;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.preset = options.preset;
  }

  get main(): AgentProcess | undefined {
    return this.#shared.get("");
  }

  /** Nothing would be lost if it were dropped. */
  get unused(): boolean {
    const backingOff = this.#backoff && performance.now() < this.#backoff.until + STABLE_AFTER_MS;
    return this.#processes.size === 0 && this.#waiting === 0 && !backingOff;
  }

  /** Starts the main process, and starts it again whenever it ends. */
  keepWarm(): void {
    this.#keepWarm = true;
    if (this.#retired || this.main?.available) return;
    try {
      this.#spawn(this.#options.launcher.onHost(this.preset, {}), "");
    } catch (error) {
      this.#options.onState({ state: "down", detail: (error as Error).message });
    }
  }

  /** Running turns finish where they are, and nothing more starts. */
  retire(): void {
    this.#retired = true;
    clearTimeout(this.#restart);
    for (const process of this.#processes) process.retire();
  }

  /** Returns a ready process, on which the caller must call `endWork`, or nothing if the pool has been retired. */
  async acquire(request: ProcessRequest, signal: AbortSignal): Promise<AgentProcess | undefined> {
    this.#waiting++;
    try {
      while (!this.#retired) {
        if (signal.aborted) throw new AgentFailureError("failed", "The session was no longer wanted.");
        const process = await this.#attempt(request, signal);
        if (process) return process;
      }
      return undefined;
    } finally {
      this.#waiting--;
    }
  }

  /** Returns nothing if things changed while it waited. */
  async #attempt(request: ProcessRequest, signal: AbortSignal): Promise<AgentProcess | undefined> {
    const { restrictions, isolated } = request;
    const { preset } = this;
    const { launcher } = this.#options;
    const variant = launcher.variant(preset, restrictions);
    const shared = (): AgentProcess | undefined =>
      this.#shared.get(variant)?.available ? this.#shared.get(variant) : undefined;

    const wait = shared() || !this.#backoff ? 0 : this.#backoff.until - performance.now();
    if (wait > 0 && this.#backoff?.failure.state === "unavailable") throw this.#backoff.failure;
    if (wait > 0 && !isolated) return sleep(Math.min(wait, 1000), undefined);

    let process = isolated ? undefined : shared();
    if (!process) {
      const { sandbox } = restrictions;
      const launch = sandbox
        ? await Promise.race([launcher.inSandbox(preset, restrictions, sandbox), aborted(signal, request)])
        : launcher.onHost(preset, restrictions);
      if (!launch || this.#retired || preset !== this.preset || (!isolated && shared())) return undefined;
      // opencode 1.19 sets up its database at its first start, and exits if another process does so too.
      const first =
        !this.#hasStarted && [...this.#processes].find(({ usable, started }) => usable && !started);
      if (first) return this.#untilStarted(first, request, signal);
      process = this.#spawn(launch, isolated ? undefined : variant);
    }

    // An unknown agent may keep MCP servers by directory too, as Kilo 7.7 does.
    const dedicated = isolated || (request.sharesDirectory && (!preset || preset.toolsPerDirectory));
    if (dedicated && process === this.#shared.get(variant)) this.#shared.delete(variant);
    process.beginWork();
    try {
      if (!process.started) await this.#untilStarted(process, request, signal);
    } catch (error) {
      process.endWork();
      throw error;
    }
    if (process.phase === "serving" && !signal.aborted) {
      if (dedicated) process.dedicate();
      return process;
    }
    if (dedicated) process.drain();
    process.endWork();
    return undefined;
  }

  /** Rejects if it fails to start, unless that is because the pool has been retired. */
  async #untilStarted(process: AgentProcess, waiter: object, signal: AbortSignal): Promise<undefined> {
    try {
      await Promise.race([process.ready, aborted(signal, waiter)]);
    } catch (error) {
      if (!this.#retired && process.failed) throw error;
    }
  }

  /** Without a `variant`, the process is not shared. */
  #spawn(launch: Launch, variant: string | undefined): AgentProcess {
    const { limits, onSpawn, onState } = this.#options;
    // A machine that is merely slow gets more time on each attempt.
    const timeoutFactor = Math.min(this.#failures + 1, 4);
    const startedAt = performance.now();
    const process: AgentProcess = new AgentProcess({
      ...this.#options,
      launch,
      transient: variant !== "",
      limits: { ...limits, start: limits.start * timeoutFactor },
      onEnd: (failure) => this.#onEnd(process, variant, failure, performance.now() - startedAt),
    });
    this.#processes.add(process);
    onSpawn(process);
    if (variant !== undefined) this.#shared.set(variant, process);
    if (variant === "") {
      clearTimeout(this.#restart);
      onState({ state: "starting" });
    }
    process.ready.then(
      ({ agentInfo }) => this.#onReady(process, agentInfo?.name),
      () => {}, // `onEnd` has the same reason.
    );
    void process.ended.then(() => this.#processes.delete(process));
    return process;
  }

  #onReady(process: AgentProcess, reportedName: string | undefined): void {
    this.#hasStarted ||= process.usable;
    const preset = process.usable && !process.options.launch.preset && recognise(reportedName);
    if (preset) {
      // The preset's variables make the agent ask for permission, and only a new process can be given them.
      this.preset = preset;
      process.retire();
    } else if (process === this.main) this.#options.onState({ state: "ready" });
  }

  #onEnd(
    process: AgentProcess,
    variant: string | undefined,
    failure: AgentFailureError | undefined,
    age: number,
  ): void {
    if (process.completedTurn || (age > STABLE_AFTER_MS && failure?.state !== "unavailable"))
      this.#failures = 0;
    const shared = variant !== undefined && this.#shared.get(variant) === process;
    if (failure && !(shared && variant === "")) this.#options.onProblem(failure.message);
    if (!shared) return;
    this.#shared.delete(variant);
    const delay = failure ? backoff(++this.#failures) : 0;
    this.#backoff = failure && { until: performance.now() + delay, failure };
    if (variant !== "") return;
    this.#options.onState(failure ? { state: "down", detail: failure.message } : { state: "idle" });
    if (this.#keepWarm && !this.#retired) this.#restart = setTimeout(() => this.keepWarm(), delay);
  }
}
