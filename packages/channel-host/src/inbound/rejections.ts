import type { ChannelEvent } from "@hooman/channel-protocol";

/** Twice the longest back-off. A server that has not come back with an event by then has given it up. */
const KEPT_MS = 60_000;
const MOST_BYTES = 1024 * 1024;

interface Rejected {
  readonly event: ChannelEvent;
  readonly weight: number;
}

/**
 * The events that a server was told to send again. One that does not wait for verdicts goes on meanwhile, and
 * its chats' later events would overtake these.
 */
export class Rejections<T extends Rejected> {
  readonly #now: () => number;
  #kept: { readonly item: T; readonly until: number }[] = [];
  #weight = 0;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** When it is full it keeps the oldest, which are the first in line. */
  keep(item: T): void {
    if (this.#weight >= MOST_BYTES) return;
    this.#kept.push({ item, until: this.#now() + KEPT_MS });
    this.#weight += item.weight;
  }

  /** `fresh` behind what its chats still have here. An event that is in both takes its earlier place. */
  merge(fresh: T[]): T[] {
    if (this.#kept.length === 0) return fresh;
    const now = this.#now();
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
