import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { replyErrorSchema, valueAt } from "@hooman/channel-protocol";
import { backoff, type Delivery, type Outbox, type PendingReply } from "@hooman/core";
import { reasonOf } from "../inbound/read-event.ts";
import { Countdowns } from "./countdowns.ts";

interface OutboxWorkerOptions {
  readonly server: string;
  readonly outbox: Outbox;
  readonly replyTimeout: number;
  now(): number;
  isConnected(): boolean;
  send(reply: PendingReply, signal: AbortSignal): Promise<void>;
  settled(reply: PendingReply, delivery: Delivery): void;
  report(problem: string): void;
}

const CHATS_AT_ONCE = 32;
const HOUR_MS = 60 * 60 * 1000;
/**
 * A reply is given up after 24 hours. The last of them is counted on the monotonic clock, so that neither sleep
 * nor a jump of the clock can end a reply that has hardly been tried.
 */
const LAST_HOUR_FROM_MS = 23 * HOUR_MS;
/** A due time that this process did not set may come from before the clock went back. */
const LONGEST_INHERITED_WAIT_MS = 30_000;

/** Delivers one server's stored replies: each chat's in order, and several chats at once. */
export class OutboxWorker {
  readonly #options: OutboxWorkerOptions;
  readonly #closing = new AbortController();
  readonly #attempts = new Map<string, { readonly abort: AbortController; readonly ended: Promise<void> }>();
  #stale = false;
  #polling: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  readonly #waits = new Countdowns(() => this.wake());
  readonly #lastHours = new Countdowns(() => this.wake());

  constructor(options: OutboxWorkerOptions) {
    this.#options = options;
    setMaxListeners(CHATS_AT_ONCE + 1, this.#closing.signal);
  }

  /** Checks the outbox for replies that are due. Calls in quick succession share one query. */
  readonly wake = (): void => {
    this.#stale = true;
    this.#polling ??= Promise.resolve().then(() => this.#poll());
  };

  /** Resolves once nothing is being sent and nothing is due. */
  async idle(): Promise<void> {
    while (this.#polling || this.#attempts.size > 0) {
      await Promise.all([this.#polling, ...[...this.#attempts.values()].map(({ ended }) => ended)]);
    }
  }

  /** Aborts the attempts in progress. Their replies stay in the outbox unchanged. */
  async close(): Promise<void> {
    this.#closing.abort();
    for (const { abort } of this.#attempts.values()) abort.abort();
    await this.idle();
    clearTimeout(this.#timer);
    this.#waits.clear();
    this.#lastHours.clear();
  }

  async #poll(): Promise<void> {
    const { server, outbox } = this.#options;
    while (this.#stale && !this.#closing.signal.aborted) {
      this.#stale = false;
      // An attempt may end during the read, which could then show its reply as still waiting.
      const busy = new Set(this.#attempts.keys());
      if (busy.size >= CHATS_AT_ONCE) break;
      const replies = await this.#retryStore(() => outbox.nextReplies(server, CHATS_AT_ONCE));
      if (replies && !this.#closing.signal.aborted) this.#start(replies.filter(({ id }) => !busy.has(id)));
    }
    this.#polling = undefined;
  }

  #start(replies: readonly PendingReply[]): void {
    const now = this.#options.now();
    const connected = this.#options.isConnected();
    let next = Number.POSITIVE_INFINITY;
    for (const reply of replies) {
      const lastHourAt = reply.storedAt + LAST_HOUR_FROM_MS;
      if (lastHourAt > now) next = Math.min(next, lastHourAt);
      const ready = this.#hasExpired(reply) || (connected && this.#isDue(reply, now));
      if (ready && this.#attempts.size < CHATS_AT_ONCE) {
        const abort = new AbortController();
        this.#attempts.set(reply.id, { abort, ended: this.#deliver(reply, abort) });
      }
    }
    clearTimeout(this.#timer);
    if (Number.isFinite(next)) this.#timer = setTimeout(this.wake, Math.min(next - now, HOUR_MS));
  }

  /** By either clock: a wait also passes while the machine sleeps, and while the time of day is set back. */
  #isDue({ id, dueAt, failures }: PendingReply, now: number): boolean {
    return (
      failures === 0 ||
      dueAt <= now ||
      this.#waits.isOver(id, Math.min(dueAt - now, LONGEST_INHERITED_WAIT_MS))
    );
  }

  #hasExpired({ id, storedAt }: PendingReply): boolean {
    return this.#options.now() >= storedAt + LAST_HOUR_FROM_MS && this.#lastHours.isOver(id, HOUR_MS);
  }

  async #deliver(reply: PendingReply, abort: AbortController): Promise<void> {
    const delivery = await this.#attempt(reply, abort);
    if (delivery.state === "delivered" || !this.#closing.signal.aborted) {
      // Until the store has this, the reply counts as busy, so a failing store causes no second copy.
      await this.#retryStore(() => this.#options.outbox.settleReply(reply.id, delivery));
      this.#options.settled(reply, delivery);
    }
    if (delivery.state !== "postponed")
      for (const each of [this.#waits, this.#lastHours]) each.delete(reply.id);
    this.#attempts.delete(reply.id);
    this.wake();
  }

  async #attempt(reply: PendingReply, abort: AbortController): Promise<Delivery> {
    const { now, send, replyTimeout } = this.#options;
    if (this.#hasExpired(reply))
      return { state: "set-aside", error: "the channel did not take it within 24 hours" };
    const timer = setTimeout(() => abort.abort(), replyTimeout);
    try {
      await send(reply, abort.signal);
      return { state: "delivered" };
    } catch (cause) {
      const error = abort.signal.aborted ? `no answer within ${replyTimeout / 1000} s` : reasonOf(cause);
      const advice = replyErrorSchema.safeParse(valueAt(cause, ["data"])).data;
      if (advice?.permanent) return { state: "set-aside", error };
      const wait = Math.min(
        Math.max(advice?.retry_after_ms ?? 0, backoff(reply.failures + 1)),
        LAST_HOUR_FROM_MS,
      );
      this.#waits.restart(reply.id, wait);
      return { state: "postponed", dueAt: Math.ceil(now() + wait), error };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Repeats a call to the store until it works, or the worker closes. */
  async #retryStore<T>(call: () => Promise<T>): Promise<T | undefined> {
    const { signal } = this.#closing;
    for (let failures = 1; ; failures++) {
      try {
        return await call();
      } catch (error) {
        if (failures === 1) this.#options.report(`Replies have to wait for the store: ${reasonOf(error)}`);
        // An abort only ends the wait early.
        await sleep(backoff(failures), undefined, { signal }).catch(() => {});
        if (signal.aborted) return undefined;
      }
    }
  }
}
