import type { AgentRuntime } from "@hooman/core";
import type { EventEmitter } from "eventemitter3";
import type { Clock } from "./clock.ts";
import type { RouterEvents } from "./events.ts";
import type { Escalations } from "./replies/escalations.ts";
import type { AgentGate } from "./scheduler/agent-gate.ts";
import type { RouterSettings } from "./settings.ts";
import type { StoreHealth } from "./store/health.ts";
import type { Store } from "./store/store.ts";

/** What the parts of one router share. */
export interface Context {
  readonly store: Store;
  readonly health: StoreHealth;
  readonly runtime: AgentRuntime;
  readonly gate: AgentGate;
  readonly escalations: Escalations;
  readonly clock: Clock;
  readonly events: Pick<EventEmitter<RouterEvents>, "emit">;
  /** Replaced as a whole when the router is reconfigured. */
  settings: RouterSettings;
}
