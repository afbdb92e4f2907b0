import type { ChannelEvent } from "@hooman/core";

/** Twice the longest back-off. A server that has not come back with an event by then has given it up. */
const KEPT_MS = 60_000;
const MOST_BYTES = 1024 * 1024;

interface Rejected {
  readonly event: ChannelEvent;
  readonly weight: number;
}

/**
 * Remembers the events that a server was told to resend. A server that does not wait for acks keeps sending
 * meanwhile, and without this its later events would be stored before the rejected ones.
 */
export class Rejections<T extends Rejected> {
  #kept: { readonly item: T; readonly until: number }[] = [];
  #weight = 0;

  /** When the memory is full, new rejections are dropped: the oldest matter most for the order. */
  keep(item: T): void {
    if (this.#weight >= MOST_BYTES) return;
    this.#kept.push({ item, until: performance.now() + KEPT_MS });
    this.#weight += item.weight;
  }

  /** Puts the rejected events of `fresh`'s chats in front of it. A resent event takes its original position. */
  merge(fresh: T[]): T[] {
    if (this.#kept.length === 0) return fresh;
    const now = performance.now();
    const chats = new Set(fresh.map(({ event }) => event.origin.session));
    const alive = this.#kept.filter(({ until }) => until > now);
    const { earlier = [], others = [] } = Object.groupBy(alive, ({ item }) =>
      chats.has(item.event.origin.session) ? "earlier" : "others",
    );
    this.#kept = others;
    this.#weight = others.reduce((sum, { item }) => sum + item.weight, 0);
    const unplaced = new Set(fresh);
    const byId = new Map(fresh.map((item) => [item.event.id, item]));
    const placed = earlier.map(({ item }) => {
      const again = byId.get(item.event.id);
      return again && unplaced.delete(again) ? again : item;
    });
    return [...placed, ...unplaced];
  }
}
