import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AgentRuntime, messageOf, type SessionRequest } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import type { AgentHost } from "./host.ts";
import type { AgentEntry } from "./launch/entry.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import type { Environment } from "./presets/preset.ts";
import { Agent } from "./process/agent.ts";
import type { AgentStatus } from "./process/status.ts";
import type { Opening } from "./runtime.ts";
import type { ListedSession } from "./session/list-sessions.ts";

export interface SupervisorOptions {
  readonly agents: Readonly<Record<string, AgentEntry>>;
  /** Your own environment. An agent gets only the basics from it, and its preset's vendor variables. */
  readonly env: Environment;
  readonly host: AgentHost;
  /**
   * A private directory. It marks the processes as yours, for `endLeftovers` of `@hooman/subprocess`, and
   * holds the settings files of presets. Without it, those go in a temporary directory.
   */
  readonly owner?: string;
  readonly limits?: Partial<Limits>;
}

export interface SupervisorEvents {
  state: [status: AgentStatus];
  stderr: [agent: string, line: string];
  /** Something went wrong and has been dealt with. */
  problem: [agent: string, problem: string];
}

/**
 * Runs ACP agents and their sessions. Nothing starts until `start` or `open` asks for it, and whatever
 * goes wrong comes back as an `AgentFailure` rather than an exception.
 */
export class AcpSupervisor extends EventEmitter<SupervisorEvents> implements AgentRuntime {
  readonly #options: SupervisorOptions;
  readonly #agents = new Map<string, Agent>();
  #temporary: string | undefined;

  constructor(options: SupervisorOptions) {
    super();
    this.#options = options;
    this.configure(options.agents);
  }

  /** Spawns the agent now and keeps it running, so that the first message does not wait for it. */
  start(agent: string): void {
    this.#agents.get(agent)?.start();
  }

  /** Replaces the set of agents. Only those that changed restart, once their running turns have ended. */
  configure(agents: Readonly<Record<string, AgentEntry>>): void {
    const entries = new Map(Object.entries(agents));
    for (const name of new Set([...this.#agents.keys(), ...entries.keys()])) {
      (this.#agents.get(name) ?? this.#add(name)).configure(entries.get(name));
    }
  }

  status(): AgentStatus[] {
    return [...this.#agents.values()].filter((agent) => agent.configured).map((agent) => agent.status);
  }

  /**
   * Makes one attempt to open a session. Aborting `signal` ends the wait for a process. An agent that has
   * been asked already is awaited, so that no session is open without its caller knowing.
   */
  async open(request: SessionRequest, signal: AbortSignal): Promise<Opening> {
    const agent = this.#agents.get(request.agent);
    if (agent?.configured) return agent.open(request, signal);
    return { state: "unavailable", reason: `No agent is named "${request.agent}". Add it under \`agents\`.` };
  }

  /** The sessions that the agent has on the host. There are none if it cannot list them just now. */
  async listSessions(agent: string): Promise<ListedSession[]> {
    try {
      return (await this.#agents.get(agent)?.listSessions()) ?? [];
    } catch (error) {
      this.emit("problem", agent, `Its sessions could not be listed: ${messageOf(error)}`);
      return [];
    }
  }

  /** Ends every process, and all that they started. */
  async close(): Promise<void> {
    await Promise.all([...this.#agents.values()].map((agent) => agent.close()));
    if (this.#temporary) rmSync(this.#temporary, { recursive: true, force: true });
    this.#temporary = undefined;
  }

  #settingsFolder(): string {
    if (this.#options.owner !== undefined) return join(this.#options.owner, "agents");
    this.#temporary ??= mkdtempSync(join(tmpdir(), "hooman-agents-"));
    return this.#temporary;
  }

  #add(name: string): Agent {
    const { env, host, owner, limits } = this.#options;
    const agent = new Agent({
      name,
      env,
      host,
      owner,
      folder: () => this.#settingsFolder(),
      limits: { ...DEFAULT_LIMITS, ...limits },
      onState: (status) => this.emit("state", status),
      onStderr: (line) => this.emit("stderr", name, line),
      onProblem: (problem) => this.emit("problem", name, problem),
    });
    this.#agents.set(name, agent);
    return agent;
  }
}
