import { within } from "../clock.ts";
import type { Context } from "../context.ts";
import type { Pause, StoreChange } from "../store/store.ts";
import { serveConversation } from "./conversation.ts";
import { PauseTimer } from "./pause-timer.ts";
import { Slot, type SlotOwner } from "./slot.ts";

/** Nothing reports that the machine has slept, or that a node which was timing a pause has gone. */
const POLL_MS = 10_000;
const REMOVED = "Its channel is no longer configured.";
const CANCEL_GRACE_MS = 1500;

/** Gives free slots to waiting conversations: round-robin between servers, and first come first served within one. */
export class Scheduler implements SlotOwner {
  readonly #context: Context;
  /** In the order they last became idle. */
  readonly #held = new Map<string, Slot>();
  readonly #loops = new Set<Promise<void>>();
  /** How many conversations were in the queue when it was last read. */
  #waiting = 0;
  #lastServer = "";
  #suspension: { readonly conversations: ReadonlySet<string>; readonly over: Promise<void> } | undefined;
  #state: "new" | "resting" | "filling" | "stale" | "closed" = "new";
  #cancelPoll: (() => void) | undefined;
  readonly pauses: PauseTimer;

  constructor(context: Context) {
    this.#context = context;
    this.pauses = new PauseTimer(context);
  }

  get size(): number {
    return this.#held.size;
  }

  of(conversation: string): Slot | undefined {
    return this.#held.get(conversation);
  }

  start(): void {
    if (this.#state === "new") this.#state = "resting";
    // While the store fails, the calls of the last poll are still being retried.
    if (!this.#context.health.isRetrying) this.refresh();
    this.#cancelPoll = this.#context.clock.after(POLL_MS, () => this.start());
  }

  /** Brings the queue up to date with the time and the settings. It also lifts the pauses that have this `cause`. */
  refresh(cause?: Pause["cause"]): void {
    if (this.#is("new") || this.#is("closed")) return;
    this.setAsideRemoved();
    this.pauses.check(cause);
    this.fill();
  }

  setAsideRemoved(): void {
    const context = this.#context;
    context.health.background(async () => {
      const { servers } = context.settings;
      if (servers) await context.store.setAsideRemoved(servers, REMOVED, context.clock.now());
    });
  }

  handleChange(change: StoreChange): void {
    if (change.type === "missed") for (const slot of this.#held.values()) slot.wake();
    const slot = "conversation" in change && this.#held.get(change.conversation);
    if (slot) slot.handleChange(change);
    else this.fill();
  }

  isCrowded(): boolean {
    const free = this.#context.settings.maxSessions - this.#held.size;
    if (this.#waiting <= free) return false;
    let leaving = 0;
    for (const slot of this.#held.values()) if (slot.state === "leaving") leaving++;
    return this.#waiting > free + leaving;
  }

  becameIdle(slot: Slot): void {
    this.#held.delete(slot.conversation);
    this.#held.set(slot.conversation, slot);
    this.#makeRoom();
  }

  /** Reads the queue and fills the free slots. Calls made meanwhile cause one more pass, however many they are. */
  fill(): void {
    if (this.#state === "filling") this.#state = "stale";
    if (this.#state === "resting") this.#track(this.#keepFilling());
  }

  async suspend<T>(conversations: ReadonlySet<string>, work: () => Promise<T>): Promise<T> {
    while (this.#suspension) await this.#suspension.over;
    const { promise: over, resolve } = Promise.withResolvers<void>();
    this.#suspension = { conversations, over };
    try {
      const slots = [...this.#held.values()].filter(({ conversation }) => conversations.has(conversation));
      for (const slot of slots) {
        slot.leave("suspended");
        slot.cancel("shutdown");
      }
      await Promise.all(slots.map(({ freed }) => freed.promise));
      return await work();
    } finally {
      this.#suspension = undefined;
      resolve();
    }
  }

  /** Gives running turns `grace` to finish, then cancels them. Their messages run again at the next start. */
  async close(grace: number, hurry?: AbortSignal): Promise<void> {
    const { clock } = this.#context;
    this.#state = "closed";
    this.#cancelPoll?.();
    this.pauses.close();
    for (const slot of this.#held.values()) slot.leave("shutdown");
    await within(clock, grace, this.#settled(), hurry);
    for (const slot of this.#held.values()) slot.cancel("shutdown");
    await within(clock, CANCEL_GRACE_MS, this.#settled());
  }

  async #settled(): Promise<void> {
    while (this.#loops.size > 0) await Promise.all(this.#loops);
  }

  async #keepFilling(): Promise<void> {
    do {
      this.#state = "filling";
      await this.#fillOnce();
    } while (this.#is("stale"));
    if (this.#is("filling")) this.#state = "resting";
  }

  #is(state: string): boolean {
    return this.#state === state;
  }

  async #fillOnce(): Promise<void> {
    const { store, health, settings } = this.#context;
    // Twice the slots: enough to fill each one, and to know whether its holder should then make room.
    const queue = await health.retry(() => store.queued(2 * settings.maxSessions));
    this.#waiting = [...queue.values()].reduce((sum, count) => sum + count, 0);
    const servers = this.#nextServers(queue, this.#is("closed") ? 0 : settings.maxSessions - this.#held.size);
    // An empty claim needs no retry: every change to the queue triggers another pass.
    await Promise.all(
      servers.map(async (server) => {
        const conversation = await health.retry(() => store.claim(server));
        this.#waiting--;
        if (conversation !== undefined) this.#track(this.#serve(conversation));
      }),
    );
    this.#makeRoom();
  }

  /** The server that each of `free` slots goes to. */
  #nextServers(queue: Map<string, number>, free: number): string[] {
    const servers: string[] = [];
    while (servers.length < free && queue.size > 0) {
      const names = [...queue.keys()].sort();
      const server = names.find((name) => name > this.#lastServer) ?? names[0] ?? "";
      const left = (queue.get(server) ?? 0) - 1;
      if (left > 0) queue.set(server, left);
      else queue.delete(server);
      servers.push(server);
      this.#lastServer = server;
    }
    return servers;
  }

  #makeRoom(): void {
    for (const slot of this.#held.values()) {
      if (slot.state !== "idle" || slot.background.keepFor > 0) continue;
      if (!this.isCrowded()) return;
      slot.leave("made room");
    }
  }

  async #serve(conversation: string): Promise<void> {
    const { store, health, events } = this.#context;
    const slot = new Slot(this.#context, this, conversation);
    this.#held.set(conversation, slot);
    if (this.#is("closed")) slot.leave("shutdown");
    try {
      if (this.#suspension?.conversations.has(conversation)) await this.#suspension.over;
      await serveConversation(this.#context, slot);
    } finally {
      this.#held.delete(conversation);
      slot.freed.resolve();
      events.emit("phase", conversation, "disposed", slot.leftBecause);
      await health.retry(() => store.release(conversation));
      this.fill();
    }
  }

  #track(work: Promise<void>): void {
    const loop = work
      .catch((error: unknown) => {
        // Only a store that still fails at shutdown ends up here, and its turns run again at the next start.
        if (!this.#is("closed")) throw error;
      })
      .finally(() => this.#loops.delete(loop));
    this.#loops.add(loop);
  }
}
