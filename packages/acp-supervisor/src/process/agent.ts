import type { Opening, SessionRequest } from "@hooman/core";
import { AgentFailureError, needsLogin, toFailure } from "../failure.ts";
import type { AgentHost, Equipment } from "../host.ts";
import { type AgentEntry, presetOf, staysOnHost } from "../launch/entry.ts";
import { Launcher } from "../launch/launcher.ts";
import { cannotSwitchOff } from "../launch/restrictions.ts";
import type { Limits } from "../limits.ts";
import type { Environment } from "../presets/preset.ts";
import { type ListedSession, listSessions } from "../session/list-sessions.ts";
import { applySettings, openSession } from "../session/open-session.ts";
import { directoryOf } from "../session/params.ts";
import { AcpSession } from "../session/session.ts";
import type { AgentProcess } from "./agent-process.ts";
import { InstructionTracker } from "./instruction-tracker.ts";
import { ProcessPool } from "./pool.ts";
import { type AgentStatus, StatusTracker } from "./status.ts";

export interface AgentOptions {
  readonly name: string;
  readonly env: Environment;
  readonly host: AgentHost;
  readonly limits: Limits;
  readonly owner: string | undefined;
  folder(): string;
  onState(status: AgentStatus): void;
  onStderr(line: string): void;
  onProblem(problem: string): void;
}

/** All that belongs to one entry, and is replaced with it. */
interface Generation {
  readonly entry: AgentEntry;
  readonly launcher: Launcher;
  readonly host: ProcessPool;
  /** By the sandbox's id. */
  readonly sandboxes: Map<string, ProcessPool>;
}

/** One named agent. It decides where a session's process runs, and keeps a session out of two processes. */
export class Agent {
  readonly #options: AgentOptions;
  readonly #status: StatusTracker;
  readonly #processes = new Set<AgentProcess>();
  readonly #instructionTracker = new InstructionTracker();
  readonly #refusedSessions = new Set<string>();
  #current: Generation | undefined;
  #keepWarm = false;

  constructor(options: AgentOptions) {
    this.#options = options;
    this.#status = new StatusTracker(options.name, () => this.#current?.host.main?.pid, options.onState);
  }

  get configured(): boolean {
    return this.#current !== undefined;
  }

  get status(): AgentStatus {
    return this.#status.current;
  }

  /** Running turns finish under the old entry. Without an entry, the agent starts nothing more. */
  configure(entry: AgentEntry | undefined): void {
    if (JSON.stringify(entry) === JSON.stringify(this.#current?.entry)) return;
    const old = this.#current;
    for (const pool of old ? [old.host, ...old.sandboxes.values()] : []) pool.retire();
    this.#current = undefined;
    if (entry) {
      const launcher = new Launcher({
        ...this.#options,
        entry,
        downloadLimit: this.#options.limits.download,
      });
      const host = this.#newPool(launcher, presetOf(entry));
      this.#current = { entry, launcher, host, sandboxes: new Map() };
    }
    if (old) this.#status.reset();
    if (this.#keepWarm) this.start();
  }

  start(): void {
    this.#keepWarm = true;
    this.#current?.host.keepWarm();
  }

  async open(request: SessionRequest, signal: AbortSignal): Promise<Opening> {
    if (request.resume !== undefined && this.#refusedSessions.has(request.resume))
      return { state: "gone", reason: "The model refuses this conversation's history." };
    let process: AgentProcess | undefined;
    let sandboxed = false;
    try {
      let session = await this.#reclaim(request);
      process = session?.process;
      sandboxed = process?.options.launch.inside !== undefined;
      if (!session) {
        const equipment = await this.#options.host.equip(request);
        sandboxed = !!equipment.sandbox && !!this.#current && !staysOnHost(this.#current.entry);
        try {
          process = await this.#acquire(request, equipment, signal);
        } finally {
          if (!process) equipment.release();
        }
        session = await openSession(process, request, equipment);
      }
      await applySettings(session, request);
      this.#status.opened(sandboxed);
      return { state: "open", session };
    } catch (error) {
      const preset = process?.options.launch.preset;
      let failure = toFailure(error, this.#options.name, preset);
      const fix = preset?.fixFor?.(failure.reason);
      if (fix) failure = { state: "unavailable", reason: `${fix}\n${failure.reason}` };
      if (failure.state === "unavailable") this.#status.unavailable(failure.reason, sandboxed);
      // Agents read their credentials only as they start, so the next attempt needs a new process.
      if (needsLogin(error)) process?.drain();
      return failure;
    } finally {
      process?.endWork();
    }
  }

  async listSessions(): Promise<ListedSession[]> {
    const wanted = { restrictions: {}, isolated: false, sharesDirectory: false };
    const process = await this.#current?.host.acquire(wanted, AbortSignal.timeout(this.#options.limits.open));
    return process ? listSessions(process).finally(() => process.endWork()) : [];
  }

  async close(): Promise<void> {
    this.configure(undefined);
    await Promise.all([...this.#processes].map((process) => process.stop()));
  }

  /** Returns the session to resume if it is parked and can be reused. Otherwise ends any process that holds it. */
  async #reclaim(request: SessionRequest): Promise<AcpSession | undefined> {
    const { resume, isolated, conversation } = request;
    if (resume === undefined) return undefined;
    for (const process of this.#processes) {
      const held = process.sessions.get(resume);
      // Agents in different sandboxes cannot know of each other's ids, and may choose the same.
      if (held?.conversation !== conversation) continue;
      if (!isolated && held instanceof AcpSession && held.unpark(request)) {
        process.beginWork();
        return held;
      }
      await process.evict();
    }
    return undefined;
  }

  /** Returns a ready process for the session. The caller must call `endWork` on it. */
  async #acquire(request: SessionRequest, equipment: Equipment, signal: AbortSignal): Promise<AgentProcess> {
    const { name } = this.#options;
    for (;;) {
      const current = this.#current;
      if (!current) throw new AgentFailureError("unavailable", `The agent "${name}" has been stopped.`);
      const { off, memory, directory } = equipment;
      const obstacle = off && cannotSwitchOff(current.entry, off);
      if (obstacle) throw new AgentFailureError("unavailable", obstacle);
      const sandbox = staysOnHost(current.entry) ? undefined : equipment.sandbox;
      const pool = sandbox ? this.#sandboxPool(current, sandbox.id) : current.host;
      const wanted = {
        restrictions: { off, memory, sandbox },
        isolated: request.isolated,
        sharesDirectory: directoryOf(current.entry, equipment) !== directory,
      };
      const process = await pool.acquire(wanted, signal);
      if (process) return process;
    }
  }

  #sandboxPool({ launcher, host, sandboxes }: Generation, id: string): ProcessPool {
    const known = sandboxes.get(id);
    if (known) return known;
    for (const [other, pool] of sandboxes) if (pool.unused) sandboxes.delete(other);
    const pool = this.#newPool(launcher, host.preset);
    sandboxes.set(id, pool);
    return pool;
  }

  #newPool(launcher: Launcher, preset: ProcessPool["preset"]): ProcessPool {
    const pool: ProcessPool = new ProcessPool({
      ...this.#options,
      launcher,
      preset,
      instructionTracker: this.#instructionTracker,
      refusedSessions: this.#refusedSessions,
      onToolsUsed: (used) => this.#status.toolsUsed(used),
      onSpawn: (process) => {
        this.#processes.add(process);
        void process.ended.then(() => this.#processes.delete(process));
      },
      onState: (state) => pool === this.#current?.host && this.#status.main(state),
    });
    return pool;
  }
}
