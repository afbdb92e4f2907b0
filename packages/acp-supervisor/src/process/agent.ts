import { setTimeout as sleep } from "node:timers/promises";
import { aborted } from "node:util";
import type { SessionRequest } from "@hooman/core";
import { backoff } from "@hooman/core";
import { AgentFailureError, needsLogin, toFailure } from "../failure.ts";
import type { AgentHost } from "../host.ts";
import type { Limits } from "../limits.ts";
import { recognise } from "../presets/index.ts";
import type { Preset } from "../presets/preset.ts";
import type { Opening } from "../runtime.ts";
import { applySettings, openSession } from "../session/open-session.ts";
import { AcpSession } from "../session/session.ts";
import { AgentProcess } from "./agent-process.ts";
import { InstructionTracker } from "./instruction-tracker.ts";
import { type AgentEntry, type Environment, planLaunch } from "./launch.ts";

/** A process that has run this long before it dies starts the back-off afresh. */
const STABLE_AFTER_MS = 30_000;

export interface AgentStatus {
  readonly name: string;
  /** An `idle` agent has no process, and gets one when it is needed. */
  readonly state: "idle" | "starting" | "ready" | "down";
  /** Why it is down. */
  readonly detail?: string;
  readonly pid?: number;
}

export interface AgentOptions {
  readonly name: string;
  readonly env: Environment;
  readonly host: AgentHost;
  readonly limits: Limits;
  readonly owner: string | undefined;
  onState(status: AgentStatus): void;
  onStderr(line: string): void;
  onProblem(problem: string): void;
}

/** One named agent. It decides which process a session lives in, and replaces the processes that end. */
export class Agent {
  status: AgentStatus;
  readonly #options: AgentOptions;
  readonly #processes = new Set<AgentProcess>();
  readonly #instructionTracker = new InstructionTracker();
  #entry: AgentEntry | undefined;
  /** The preset that a custom command matched, by the name that it reported. */
  #recognised: Preset | undefined;
  #shared: AgentProcess | undefined;
  #failures = 0;
  #backoff: { readonly until: number; readonly failure: AgentFailureError } | undefined;
  #restart: NodeJS.Timeout | undefined;
  #keepWarm = false;
  /** A process of this entry has answered `initialize`. */
  #hasStarted = false;

  constructor(options: AgentOptions) {
    this.#options = options;
    this.status = { name: options.name, state: "idle" };
  }

  get configured(): boolean {
    return this.#entry !== undefined;
  }

  /** Running turns finish under the old entry. Without an entry, the agent starts nothing more. */
  configure(entry: AgentEntry | undefined): void {
    if (JSON.stringify(entry) === JSON.stringify(this.#entry)) return;
    this.#entry = entry;
    this.#recognised = this.#backoff = undefined;
    this.#failures = 0;
    this.#hasStarted = false;
    clearTimeout(this.#restart);
    for (const process of this.#processes) process.retire();
    if (this.#keepWarm) this.start();
  }

  start(): void {
    this.#keepWarm = true;
    if (this.#entry && this.#shared?.phase !== "serving") this.#spawn(this.#entry, true);
  }

  async open(request: SessionRequest, signal: AbortSignal): Promise<Opening> {
    let process: AgentProcess | undefined;
    try {
      let session = await this.#reclaim(request);
      process = session?.process;
      if (!session) {
        const equipment = await this.#options.host.equip(request);
        process = await this.#acquireProcess(request, signal).catch((error) => {
          equipment.release();
          throw error;
        });
        session = await openSession(process, request, equipment);
      }
      await applySettings(session, request);
      if (process === this.#shared && this.status.state === "down") this.#report({ state: "ready" });
      return { state: "open", session };
    } catch (error) {
      const failure = toFailure(error, this.#options.name, process?.options.launch.preset);
      // Agents read their credentials only as they start, so the next attempt needs a new process.
      if (needsLogin(error)) process?.drain();
      if (failure.state === "unavailable") this.#report({ state: "down", detail: failure.reason });
      if (process !== this.#shared) process?.drain();
      return failure;
    } finally {
      process?.endWork();
    }
  }

  async close(): Promise<void> {
    this.configure(undefined);
    await Promise.all([...this.#processes].map((process) => process.stop()));
  }

  /** Returns the session to resume if it is parked and can be reused. Otherwise ends any process that holds it. */
  async #reclaim(request: SessionRequest): Promise<AcpSession | undefined> {
    const { resume, isolated } = request;
    if (resume === undefined) return undefined;
    for (const process of this.#processes) {
      const held = process.sessions.get(resume);
      if (!held) continue;
      if (!isolated && held instanceof AcpSession && held.unpark(request)) {
        process.beginWork();
        return held;
      }
      await process.evict();
    }
    return undefined;
  }

  /** Returns a ready process for the request. The caller must call `endWork` on it. */
  async #acquireProcess(request: SessionRequest, signal: AbortSignal): Promise<AgentProcess> {
    if (signal.aborted) throw new AgentFailureError("failed", "The session was no longer wanted.");
    const entry = this.#entry;
    if (!entry)
      throw new AgentFailureError("unavailable", `The agent "${this.#options.name}" has been stopped.`);
    let process = this.#shared?.phase === "serving" ? this.#shared : undefined;
    const wait = process || !this.#backoff ? 0 : this.#backoff.until - performance.now();
    if (wait > 0 && this.#backoff?.failure.state === "unavailable") throw this.#backoff.failure;
    if (wait > 0 && !request.isolated) {
      await sleep(Math.min(wait, 1000));
      return this.#acquireProcess(request, signal);
    }
    if (request.isolated || !process) {
      // opencode 1.19 sets up its database at its first start, and exits if another process does so too.
      const first = this.#hasStarted
        ? undefined
        : [...this.#processes].find(({ usable, started }) => usable && !started);
      if (first) {
        await this.#untilStarted(first, entry, request, signal);
        return this.#acquireProcess(request, signal);
      }
      process = this.#spawn(entry, !request.isolated);
    }
    const { launch } = process.options;
    const dedicated = request.isolated || (launch.preset?.toolsPerDirectory && entry.cwd !== undefined);
    if (dedicated && process === this.#shared) this.#shared = undefined;
    process.beginWork();
    if (!process.started) await this.#untilStarted(process, entry, request, signal);
    if (process.phase === "serving" && !signal.aborted) {
      if (dedicated) process.dedicated = true;
      return process;
    }
    if (dedicated) process.drain();
    process.endWork();
    return this.#acquireProcess(request, signal);
  }

  /** Rejects if it fails to start, unless that is because its entry has been replaced. */
  async #untilStarted(
    process: AgentProcess,
    entry: AgentEntry,
    request: SessionRequest,
    signal: AbortSignal,
  ): Promise<void> {
    try {
      await Promise.race([process.ready, aborted(signal, request)]);
    } catch (error) {
      if (entry === this.#entry) throw error;
    }
  }

  #spawn(entry: AgentEntry, shared: boolean): AgentProcess {
    const { limits } = this.#options;
    // A machine that is merely slow gets more time on each attempt.
    const timeoutFactor = Math.min(this.#failures + 1, 4);
    const startedAt = performance.now();
    const process: AgentProcess = new AgentProcess({
      ...this.#options,
      instructionTracker: this.#instructionTracker,
      launch: planLaunch(this.#options, entry, this.#recognised),
      limits: { ...limits, start: limits.start * timeoutFactor },
      onEnd: (failure) => this.#onEnd(process, failure, performance.now() - startedAt),
    });
    this.#processes.add(process);
    if (shared) {
      clearTimeout(this.#restart);
      this.#shared = process;
      if (this.status.state !== "down") this.#report({ state: "starting" });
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
      this.#recognised = preset;
      process.retire();
    } else if (process === this.#shared) this.#report({ state: "ready" });
  }

  #onEnd(process: AgentProcess, failure: AgentFailureError | undefined, age: number): void {
    if (process.completedTurn || (age > STABLE_AFTER_MS && failure?.state !== "unavailable"))
      this.#failures = 0;
    if (process !== this.#shared) {
      if (failure) this.#options.onProblem(failure.message);
      return;
    }
    this.#shared = undefined;
    const delay = failure ? backoff(++this.#failures) : 0;
    this.#backoff = failure && { until: performance.now() + delay, failure };
    if (failure) this.#report({ state: "down", detail: failure.message });
    else if (this.status.state !== "down") this.#report({ state: "idle" });
    if (this.#keepWarm && this.#entry) this.#restart = setTimeout(() => this.start(), delay);
  }

  #report({ state, detail }: Pick<AgentStatus, "state" | "detail">): void {
    const changed = state !== this.status.state || detail !== this.status.detail;
    this.status = { name: this.#options.name, state, detail, pid: this.#shared?.pid };
    if (changed) this.#options.onState(this.status);
  }
}
