import { backoff } from "@hooman/core";

interface Outage {
  readonly reason: string;
  readonly failures: number;
  /** By the monotonic clock, as is each `now` below. */
  readonly retryAt: number;
}

/** Decides when a turn has to wait: its agent is unavailable, or it needs the one isolated process and that is in use. */
export class AgentGate {
  readonly #outages = new Map<string, Outage>();
  #isolationBusy = false;

  /** Why the agent cannot work. Undefined once a retry is due, so waiting turns share one back-off. */
  outage(agent: string, now: number): string | undefined {
    const outage = this.#outages.get(agent);
    return outage && now < outage.retryAt ? outage.reason : undefined;
  }

  /** Why the agent could not work when it was last tried. */
  lastOutage(agent: string): string | undefined {
    return this.#outages.get(agent)?.reason;
  }

  get outages(): { agent: string; reason: string }[] {
    return Array.from(this.#outages, ([agent, { reason }]) => ({ agent, reason }));
  }

  noteOutage(agent: string, reason: string, now: number): void {
    if (this.outage(agent, now)) return;
    const failures = (this.#outages.get(agent)?.failures ?? 0) + 1;
    this.#outages.set(agent, { reason, failures, retryAt: now + backoff(failures) });
  }

  noteWorking(agent: string): void {
    this.#outages.delete(agent);
  }

  /** New settings may have fixed an agent, so each is tried again at once. */
  forgetOutages(): void {
    this.#outages.clear();
  }

  get isolationBusy(): boolean {
    return this.#isolationBusy;
  }

  async runIsolated<T>(work: () => Promise<T>): Promise<T> {
    this.#isolationBusy = true;
    try {
      return await work();
    } finally {
      this.#isolationBusy = false;
    }
  }
}
