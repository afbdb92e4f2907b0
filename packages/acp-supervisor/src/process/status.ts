import type { PoolState } from "./pool.ts";

const NO_TOOLS =
  "It has answered without ever connecting to Hooman's tools, so it cannot use your MCP servers, ask a question or send a file. It may not support MCP over ACP.";

export interface AgentStatus {
  readonly name: string;
  /** An `idle` agent has no process for sessions on the host, and gets one when it is needed. */
  readonly state: "idle" | "starting" | "ready" | "down";
  /** Why it is down, which may be only in sandboxes. */
  readonly detail?: string;
  /** What is wrong with it although it works. */
  readonly warning?: string;
  readonly pid?: number;
}

/** Sums up one agent's state. A failure in a sandbox stands until a session opens in one, whatever the host does. */
export class StatusTracker {
  readonly #name: string;
  readonly #pid: () => number | undefined;
  readonly #onChange: (status: AgentStatus) => void;
  #host: PoolState = { state: "idle" };
  #sandboxFailure: string | undefined;
  #toolsUsed: boolean | undefined;
  #reported: string;

  constructor(name: string, pid: () => number | undefined, onChange: (status: AgentStatus) => void) {
    this.#name = name;
    this.#pid = pid;
    this.#onChange = onChange;
    this.#reported = this.#summary();
  }

  get current(): AgentStatus {
    return { name: this.#name, ...this.#state(), pid: this.#pid() };
  }

  /** An agent that is down stays so while it is being tried again. */
  main(state: PoolState): void {
    if (this.#host.state !== "down" || state.state === "ready" || state.state === "down") this.#host = state;
    this.#report();
  }

  opened(sandboxed: boolean): void {
    if (sandboxed) this.#sandboxFailure = undefined;
    else if (this.#host.state === "down") this.#host = { state: "ready" };
    this.#report();
  }

  unavailable(detail: string, sandboxed: boolean): void {
    if (sandboxed) this.#sandboxFailure = detail;
    else this.#host = { state: "down", detail };
    this.#report();
  }

  /** Whether a session that finished a turn had connected to the proxy. One that had settles it. */
  toolsUsed(used: boolean): void {
    if (this.#toolsUsed === true || this.#toolsUsed === used) return;
    this.#toolsUsed = used;
    this.#report();
  }

  /** The entry has been replaced, so nothing that was learnt of it holds. */
  reset(): void {
    this.#sandboxFailure = this.#toolsUsed = undefined;
    this.main({ state: "idle" });
  }

  #state(): Omit<AgentStatus, "name"> {
    const { state, detail } =
      this.#sandboxFailure && this.#host.state !== "down"
        ? ({ state: "down", detail: this.#sandboxFailure } as const)
        : this.#host;
    return { state, detail, warning: this.#toolsUsed === false ? NO_TOOLS : undefined };
  }

  #summary(): string {
    return JSON.stringify(this.#state());
  }

  #report(): void {
    const summary = this.#summary();
    if (summary === this.#reported) return;
    this.#reported = summary;
    this.#onChange(this.current);
  }
}
