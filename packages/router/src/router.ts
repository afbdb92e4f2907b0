import type { AgentRuntime, ChannelEvent, Receipt } from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { type Clock, systemClock } from "./clock.ts";
import type { Context } from "./context.ts";
import type { RouterEvents } from "./events.ts";
import { Intake } from "./intake/intake.ts";
import { ReturnTokens } from "./intake/return-tokens.ts";
import { Escalations } from "./replies/escalations.ts";
import { AgentGate } from "./scheduler/agent-gate.ts";
import { Scheduler } from "./scheduler/scheduler.ts";
import { DEFAULT_SETTINGS, type RouterSettings } from "./settings.ts";
import { StoreHealth } from "./store/health.ts";
import type { Store } from "./store/store.ts";
import type { Turn } from "./turn.ts";

export interface RouterOptions extends Partial<RouterSettings> {
  readonly store: Store;
  readonly runtime: AgentRuntime;
  readonly clock?: Clock;
}

export interface RouterStatus {
  readonly slots: { readonly used: number; readonly max: number };
  /** The agents that could not work when they were last tried, if any. Their messages wait. */
  readonly outages?: readonly { readonly agent: string; readonly reason: string }[];
  readonly storeError?: string;
}

/**
 * Gives each conversation a session, and runs its messages one at a time, in order.
 *
 * Events go in through `receive`. Replies come out through the store, which is an `Outbox`.
 */
export class Router extends EventEmitter<RouterEvents> {
  readonly returns: ReturnTokens;
  readonly #context: Context;
  readonly #scheduler: Scheduler;
  readonly #intake: Intake;
  readonly #stopWatching: readonly (() => void)[];

  constructor({ store, runtime, clock = systemClock, ...settings }: RouterOptions) {
    super();
    const health = new StoreHealth(clock, (error) => this.emit("store", error));
    const gate = new AgentGate();
    this.#context = {
      store,
      health,
      runtime,
      gate,
      escalations: new Escalations(clock),
      clock,
      events: this,
      settings: { ...DEFAULT_SETTINGS, ...settings },
    };
    this.returns = new ReturnTokens(store);
    this.#scheduler = new Scheduler(this.#context);
    this.#intake = new Intake(this.#context, this.#scheduler, this.returns);
    const stopWatchingQueue = store.watch((change) => {
      this.#scheduler.handleChange(change);
      if (change.type !== "stopped") return;
      for (const { id, origin } of change.unanswered)
        this.emit("progress", { replyId: id, origin, state: "done", failed: true });
    });
    const stopWatchingReplies = store.watchReplies((server) => {
      if (this.#context.settings.servers?.includes(server) === false) this.#scheduler.setAsideRemoved();
    });
    this.#stopWatching = [stopWatchingQueue, stopWatchingReplies];
  }

  /** Begins to run turns, those left by an earlier run first. Events are accepted before this too. */
  start(): void {
    this.#scheduler.start();
  }

  /** Stores an event, or answers it if it is a chat command. Never rejects. */
  receive(event: ChannelEvent): Promise<Receipt> {
    return this.#intake.receive(event);
  }

  /** The key of the conversation that an event belongs to. */
  conversationOf(event: ChannelEvent): string {
    return this.#intake.conversationOf(event);
  }

  /** The conversation's running turn. Without one, nothing may be done in its name. */
  turnOf(conversation: string): Turn | undefined {
    return this.#scheduler.of(conversation)?.turn;
  }

  /**
   * Runs `decide` for a request that is made in the conversation's name. If that comes from background work between
   * turns, a turn is begun for it first. Otherwise it runs at once.
   */
  attend<T>(conversation: string, decide: () => T | Promise<T>): T | Promise<T> {
    const slot = this.#scheduler.of(conversation);
    const attended = slot?.turn ? undefined : slot?.background.attend();
    return attended ? attended.then(decide) : decide();
  }

  /** Whether the conversation's agent still runs something in the background. */
  worksInBackground(conversation: string): boolean {
    return (this.#scheduler.of(conversation)?.background.keepFor ?? 0) > 0;
  }

  /** Runs `work` while these conversations have no session here. A turn that this cuts off runs again afterwards. */
  suspend<T>(conversations: ReadonlySet<string>, work: () => Promise<T>): Promise<T> {
    return this.#scheduler.suspend(conversations, work);
  }

  status(): RouterStatus {
    const { settings, health, gate } = this.#context;
    const outages = gate.outages(this.#context.clock.monotonic());
    return {
      slots: { used: this.#scheduler.size, max: settings.maxSessions },
      outages: outages.length > 0 ? outages : undefined,
      storeError: health.error?.message,
    };
  }

  /** Running turns keep the settings that they started with. What waits for an agent or a model is tried at once. */
  configure(settings: Partial<RouterSettings>): void {
    this.#context.settings = { ...this.#context.settings, ...settings };
    this.#context.gate.forgetOutages();
    this.#scheduler.refresh("model");
  }

  /**
   * Gives running turns `grace` milliseconds, or until `hurry` aborts. What has not finished by then runs
   * at the next start.
   */
  async close(grace = 0, hurry?: AbortSignal): Promise<void> {
    await this.#scheduler.close(grace, hurry);
    this.#context.health.close();
    for (const stop of this.#stopWatching) stop();
  }
}
