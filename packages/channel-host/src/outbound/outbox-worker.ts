import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { replyErrorSchema, valueAt } from "@hooman/channel-protocol";
import { backoff, type Delivery, type Outbox, type PendingReply } from "@hooman/core";
import { reasonOf } from "../inbound/read-event.ts";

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
const GIVE_UP_AFTER_MS = 24 * 60 * 60 * 1000;

/** Delivers one server's stored replies: each chat's in order, and several chats at once. */
export class OutboxWorker {
  readonly #options: OutboxWorkerOptions;
  readonly #closing = new AbortController();
  readonly #attempts = new Map<string, { readonly abort: AbortController; readonly ended: Promise<void> }>();
  #stale = false;
  #polling: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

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
      // While the server is disconnected nothing is sent, so the only thing to wait for is the reply's expiry.
      const dueAt = connected ? reply.dueAt : reply.storedAt + GIVE_UP_AFTER_MS;
      if (dueAt > now) next = Math.min(next, dueAt);
      else if (this.#attempts.size < CHATS_AT_ONCE) {
        const abort = new AbortController();
        this.#attempts.set(reply.id, { abort, ended: this.#deliver(reply, abort) });
      }
    }
    clearTimeout(this.#timer);
    if (Number.isFinite(next)) this.#timer = setTimeout(this.wake, Math.min(next - now, GIVE_UP_AFTER_MS));
  }

  async #deliver(reply: PendingReply, abort: AbortController): Promise<void> {
    const delivery = await this.#attempt(reply, abort);
    if (delivery.state === "delivered" || !this.#closing.signal.aborted) {
      // Until the store has this, the reply counts as busy, so a failing store causes no second copy.
      await this.#retryStore(() => this.#options.outbox.settleReply(reply.id, delivery));
      this.#options.settled(reply, delivery);
    }
    this.#attempts.delete(reply.id);
    this.wake();
  }

  async #attempt(reply: PendingReply, abort: AbortController): Promise<Delivery> {
    const { now, isConnected, send, replyTimeout } = this.#options;
    const deadline = reply.storedAt + GIVE_UP_AFTER_MS;
    // A reply that grew old while the host itself was down still gets one attempt.
    if (now() >= deadline && (reply.failures > 0 || !isConnected())) {
      return { state: "set-aside", error: "the channel did not take it within 24 hours" };
    }
    const timer = setTimeout(() => abort.abort(), replyTimeout);
    try {
      await send(reply, abort.signal);
      return { state: "delivered" };
    } catch (cause) {
      const error = abort.signal.aborted ? `no answer within ${replyTimeout / 1000} s` : reasonOf(cause);
      const advice = replyErrorSchema.safeParse(valueAt(cause, ["data"])).data;
      if (advice?.permanent || now() >= deadline) return { state: "set-aside", error };
      const wait = Math.max(advice?.retry_after_ms ?? 0, backoff(reply.failures + 1));
      return { state: "postponed", dueAt: Math.min(Math.ceil(now() + wait), deadline), error };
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
