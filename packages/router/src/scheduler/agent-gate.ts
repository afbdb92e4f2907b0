import { backoff } from "@hooman/core";

/** An agent may work in one place and not in another: on the host, say, but not in a sandbox. */
interface PlacedAgent {
  readonly agent: string;
  readonly placement: { readonly key?: string };
}

/** A message that waits tries at least every 30 s, so none waits for an outage that is this stale. */
const STALE_MS = 90_000;

interface Outage {
  readonly agent: string;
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
  outage(placed: PlacedAgent, now: number): string | undefined {
    const outage = this.#outages.size > 0 && this.#outages.get(keyOf(placed));
    return outage && now < outage.retryAt ? outage.reason : undefined;
  }

  /** Why agents could not work when they were last tried. */
  outages(now: number): { agent: string; reason: string }[] {
    for (const [key, { retryAt }] of this.#outages) if (now - retryAt > STALE_MS) this.#outages.delete(key);
    const distinct = new Map(
      [...this.#outages.values()].map(({ agent, reason }) => [agent + reason, { agent, reason }]),
    );
    return [...distinct.values()];
  }

  noteOutage(placed: PlacedAgent, reason: string, now: number): void {
    if (this.outage(placed, now)) return;
    const failures = (this.#outages.get(keyOf(placed))?.failures ?? 0) + 1;
    this.#outages.set(keyOf(placed), {
      agent: placed.agent,
      reason,
      failures,
      retryAt: now + backoff(failures),
    });
  }

  noteWorking(placed: PlacedAgent): void {
    if (this.#outages.size > 0) this.#outages.delete(keyOf(placed));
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

function keyOf({ agent, placement }: PlacedAgent): string {
  return JSON.stringify([agent, placement.key]);
}
