import { setTimeout as sleep } from "node:timers/promises";
import type { StatusParams } from "@hooman/channel-protocol";
import { backoff, messageOf } from "@hooman/core";
import type { EventSubscription } from "@modelcontextprotocol/client/ext/events";
import type { RpcClient } from "../connection/rpc-client.ts";
import type { EventEntry } from "../entry.ts";
import { channelEvent, subscriptionKey } from "./channel-event.ts";
import { Cursor } from "./cursor.ts";
import type { ChannelLink, Handover } from "./handover.ts";
import { openEventsClient } from "./sdk-client.ts";
import { subscribe } from "./subscribe.ts";

/** A subscription that lasted this long resets the back-off. */
const STEADY_MS = 10_000;
/** A refusal seldom passes at once, so the back-off starts at about a second. */
const FIRST_FAILURE = 4;
/** How much of the events that the server cannot replay is held while the store catches up. */
const MAX_HELD_BYTES = 32 * 1024 * 1024;
/** What a held event costs beyond its text. */
const OVERHEAD_BYTES = 1024;

/** One entry of `events`: keeps it subscribed, and takes its events to the host in order. */
export class Subscription {
  /** Unknown until the first answer on each connection. */
  health: StatusParams | undefined;
  readonly #entry: EventEntry;
  readonly #key: string;
  readonly #link: ChannelLink;
  readonly #handover: Handover;
  readonly #cursor: Cursor;
  readonly #onHealth: () => void;
  #loop = Promise.resolve();
  /** Resolves with whether the host is done with the last event that was taken. */
  #stored = Promise.resolve(true);
  #heldBytes = 0;
  #lastGap: string | undefined;
  #wasWithoutCursor = false;
  #hadUnnamed = false;

  constructor(entry: EventEntry, link: ChannelLink, handover: Handover, onHealth: () => void) {
    this.#entry = entry;
    this.#key = subscriptionKey(entry);
    this.#link = link;
    this.#handover = handover;
    this.#cursor = new Cursor(link, this.#key);
    this.#onHealth = onHealth;
  }

  /** Stays subscribed until the connection ends. It begins once the events of the last connection are taken. */
  follow(rpc: RpcClient): void {
    this.health = undefined;
    this.#loop = this.#loop.then(() => this.#keepSubscribed(rpc));
  }

  async stopped(): Promise<void> {
    await this.#loop;
    await this.#stored;
    await this.#cursor.move(null);
  }

  async #keepSubscribed(rpc: RpcClient): Promise<void> {
    const ended = new AbortController();
    const { signal } = ended;
    void rpc.ended.then(() => ended.abort());
    for (let failures = FIRST_FAILURE; !rpc.fault; failures++) {
      const began = performance.now();
      await this.#subscribeOnce(rpc, signal).catch((error: unknown) => {
        if (!rpc.fault) this.#setHealth("down", `No ${this.#quotedName} events arrive: ${sentence(error)}`);
      });
      if (performance.now() - began > STEADY_MS) failures = FIRST_FAILURE;
      // An abort only ends the wait early.
      await sleep(backoff(failures), undefined, { signal }).catch(() => {});
    }
  }

  async #subscribeOnce(rpc: RpcClient, ended: AbortSignal): Promise<void> {
    let live: EventSubscription | undefined;
    let trouble: string | undefined;
    let isReviewDue = false;

    /** Heartbeats and empty polls move the cursor too. A subscription is well only once its place is on disk. */
    const review = async (): Promise<void> => {
      isReviewDue = false;
      if (live) await this.#advance(live);
      if (!live || rpc.fault) return;
      const gap = this.#lastGap ? ` (some may have been missed before ${this.#lastGap})` : "";
      if (trouble) this.#setHealth("degraded", `${this.#quotedName} events are late: ${sentence(trouble)}`);
      else this.#setHealth("ok", `${this.#quotedName} events by ${live.deliveryMode}${gap}`);
    };
    const observe = (reason?: string): void => {
      trouble = reason;
      // The SDK has yet to read what has just arrived.
      if (!isReviewDue) setImmediate(review);
      isReviewDue = true;
    };
    const { events, close } = await openEventsClient(rpc, this.#link.clientInfo, observe, () =>
      this.#noteGap("sent an event that cannot be read among"),
    );
    ended.addEventListener("abort", close);
    try {
      live = await subscribe(events, this.#entry, await this.#cursor.read(), () => this.#noteGap());
      if (live.cursor === null && this.#wasWithoutCursor) this.#noteGap();
      void review();
      await this.#take(live);
    } finally {
      if (live) this.#wasWithoutCursor = live.cursor === null;
      live = undefined;
      ended.removeEventListener("abort", close);
      await close();
    }
  }

  /** The SDK's cursor covers every event that has been taken, so it counts only once they are all stored. */
  async #advance({ cursor }: EventSubscription): Promise<void> {
    if (await this.#stored) await this.#cursor.move(cursor);
  }

  async #take(subscription: EventSubscription): Promise<void> {
    const occurrences = subscription[Symbol.asyncIterator]();
    for (;;) {
      // Asking for the next event is what moves the SDK's cursor past the last.
      const next = occurrences.next();
      void this.#advance(subscription);
      const { done, value } = await next;
      if (done) return;
      const { event, bytes, isUnnamed } = channelEvent(this.#entry, this.#key, value);
      if (isUnnamed) this.#noteUnnamed();
      const weight = bytes + OVERHEAD_BYTES;
      this.#heldBytes += weight;
      this.#stored = this.#stored
        .then(() => this.#handover.offer(event))
        .finally(() => (this.#heldBytes -= weight));
      // What the server cannot replay is safer here: the SDK drops the oldest once 1,000 events wait.
      if (!subscription.cursor && !value.cursor && this.#heldBytes < MAX_HELD_BYTES) continue;
      if (!(await this.#stored)) return;
    }
  }

  #noteGap(cause = "cannot replay all of"): void {
    this.#lastGap = `${new Date().toISOString().slice(0, 19)}Z`;
    this.#link.report(`${cause} its ${this.#quotedName} events, so some may have been missed`);
  }

  #noteUnnamed(): void {
    if (this.#hadUnnamed) return;
    this.#hadUnnamed = true;
    const lack = `no text or number at "${this.#entry.session}"`;
    this.#link.report(
      `sent a ${this.#quotedName} event with ${lack}. Each such event gets a conversation of its own. Check "session" in its entry`,
    );
  }

  #setHealth(state: StatusParams["state"], detail: string): void {
    this.health = { state, detail: this.#link.hide(detail).slice(0, 1000) };
    this.#onHealth();
  }

  get #quotedName(): string {
    return JSON.stringify(this.#entry.name);
  }
}

function sentence(reason: unknown): string {
  return messageOf(reason).replace(/(?<![.?!])$/, ".");
}
