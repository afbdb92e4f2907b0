import type { Inspection, MessageSummary, Router, Store } from "@hooman/router";
import type { Card, Exchange, Interest, Lane, Snapshot, Status } from "./snapshot.ts";
import { sparingly } from "./sparingly.ts";
import { NOTHING_USED, type Tracked, Tracker } from "./tracker.ts";

const MOST_CARDS = 50;
const MOST_EXCHANGES = 10;
const PREVIEW_LENGTH = 240;
const TEXT_LENGTH = 4000;

/** Cuts text to about `length` characters, and takes its secrets out. */
export interface Mask {
  excerpt(text: string, length: number): string;
  ending(text: string, length: number): string;
}

export interface BoardOptions {
  readonly router: Pick<Router, "on">;
  readonly store: Pick<Store, "describe" | "transcript"> & Pick<Inspection, "listMessages">;
  status(): Promise<Status>;
  mask(): Mask;
  log?(): Snapshot["log"];
  readonly now?: () => number;
}

/** What the router does not report, and has to be read from the store. */
interface StoreView {
  readonly at: number;
  readonly status: Status;
  /** The latest message of each conversation among the newest waiting messages. */
  readonly waiting: readonly MessageSummary[];
  readonly queues: ReadonlyMap<string, Queue>;
}

interface Queue {
  readonly length: number;
  readonly since: number;
  readonly paused: boolean;
}

/** The daemon's end of the dashboard. Until it is asked for a snapshot, it reads nothing and sets no timer. */
export class Board {
  readonly #options: BoardOptions;
  readonly #now: () => number;
  readonly #tracker: Tracker;
  readonly #storeView = sparingly(() => this.#readStore());

  /** Create it before the router starts. */
  constructor(options: BoardOptions) {
    this.#options = options;
    this.#now = options.now ?? Date.now;
    this.#tracker = new Tracker(options.router, this.#now);
  }

  /** Gives the function that takes one watcher's snapshots. A store that fails shows in their status. */
  watch({ follow, log }: Interest = {}): () => Promise<Snapshot> {
    const history = sparingly(async () => (follow === undefined ? [] : this.#history(follow)));
    return async () => {
      const stored = await this.#storeView();
      const finished = await history();
      return {
        now: this.#now(),
        status: stored.status,
        usage: this.#tracker.usage,
        lanes: this.#lanes(stored),
        followed:
          follow === undefined
            ? undefined
            : { conversation: follow, exchanges: [...finished, ...this.#running(follow)] },
        log: log ? this.#options.log?.() : undefined,
      };
    };
  }

  async #readStore(): Promise<StoreView> {
    const at = this.#now();
    const status = await this.#options.status();
    const none = { at, status, waiting: [], queues: new Map() };
    if (!status.messages?.waiting) return none;
    try {
      const latest = await this.#options.store.listMessages({ states: ["waiting"], limit: MOST_CARDS });
      const waiting = [...new Map(latest.reverse().map((one) => [one.conversation, one])).values()];
      const busy = this.#held().busy.slice(0, MOST_CARDS);
      const shown = new Set([...busy, ...waiting].map(({ conversation }) => conversation));
      const queues = [...shown].map(async (key) => [key, await this.#queueOf(key)] as const);
      return { at, status, waiting, queues: new Map(await Promise.all(queues)) };
    } catch (error) {
      return { ...none, status: { ...status, storeError: (error as Error).message } };
    }
  }

  async #queueOf(conversation: string): Promise<Queue> {
    const { open, pausedUntil = 0 } = await this.#options.store.describe(conversation);
    const waiting = open.filter(({ state }) => state === "waiting");
    return {
      length: waiting.reduce((sum, { count }) => sum + count, 0),
      since: waiting.reduce((oldest, { since }) => Math.min(oldest, since), this.#now()),
      paused: pausedUntil > this.#now(),
    };
  }

  /** Those that await a person come first, since only they need someone to look. */
  #held(): { busy: Tracked[]; idle: Tracked[] } {
    const {
      person = [],
      idle = [],
      working = [],
    } = Object.groupBy(this.#tracker.held.values(), ({ activity }) =>
      activity === "person" || activity === "idle" ? activity : "working",
    );
    return { busy: [...person, ...working], idle: idle.sort((a, b) => b.since - a.since) };
  }

  #lanes({ at, status, waiting, queues }: StoreView): Snapshot["lanes"] {
    const { held, disposed } = this.#tracker;
    const mask = this.#options.mask();
    const { busy, idle } = this.#held();
    const lane = (all: readonly Tracked[], more: readonly Card[] = []): Lane => {
      const cards = all.slice(0, MOST_CARDS).map((one) => cardOf(one, queues.get(one.conversation), mask));
      return { cards: [...cards, ...more].slice(0, MOST_CARDS), omitted: all.length - cards.length };
    };
    // What was read from the store may be seconds old, and a conversation may have had its turn since.
    const inLine = waiting
      .filter(({ conversation }) => !held.has(conversation) && (disposed.get(conversation)?.since ?? 0) <= at)
      .map((message) => waitingCard(message, queues.get(message.conversation), mask));
    const back = new Set(inLine.map(({ conversation }) => conversation));
    const partial =
      Math.max(status.messages?.waiting ?? 0, inLine.length > 0 ? busy.length + inLine.length : 0) >
      MOST_CARDS;
    return {
      inProgress: { ...lane(busy, inLine), partial },
      idle: lane(idle),
      disposed: lane([...disposed.values()].filter(({ conversation }) => !back.has(conversation)).reverse()),
    };
  }

  async #history(conversation: string): Promise<Exchange[]> {
    const mask = this.#options.mask();
    // A store that fails is reported in the status.
    const exchanges = await this.#options.store.transcript(conversation, 0, MOST_EXCHANGES).catch(() => []);
    return exchanges.map(({ user, content, answer }) => ({
      user: user?.slice(0, PREVIEW_LENGTH),
      content: mask.excerpt(content, TEXT_LENGTH),
      answer: answer && mask.excerpt(answer, TEXT_LENGTH),
    }));
  }

  #running(conversation: string): Exchange[] {
    const tracked = this.#tracker.held.get(conversation);
    if (!tracked?.running) return [];
    const mask = this.#options.mask();
    const { origin, content } = tracked.running.event;
    return [
      {
        user: origin.user?.slice(0, PREVIEW_LENGTH),
        content: mask.excerpt(content, TEXT_LENGTH),
        tools: tracked.tools.map((title) => mask.excerpt(title, PREVIEW_LENGTH)),
        answer: mask.ending(tracked.answer, TEXT_LENGTH),
      },
    ];
  }
}

function cardOf(tracked: Tracked, queue: Queue | undefined, mask: Mask): Card {
  const { conversation, activity, detail, since, running, answer, usage, context } = tracked;
  return {
    conversation,
    activity,
    detail: detail && mask.excerpt(detail, PREVIEW_LENGTH),
    since,
    message: running?.id,
    preview: answer
      ? { by: "agent", text: mask.ending(answer, PREVIEW_LENGTH) }
      : running && { by: "sender", text: mask.excerpt(running.event.content, PREVIEW_LENGTH) },
    queue: activity === "idle" || activity === "disposed" ? 0 : (queue?.length ?? 0),
    usage,
    context,
  };
}

function waitingCard(message: MessageSummary, queue: Queue | undefined, mask: Mask): Card {
  const { conversation, reason, receivedAt, preview } = message;
  return {
    conversation,
    activity: queue?.paused ? "paused" : "waiting",
    detail: reason && mask.excerpt(reason, PREVIEW_LENGTH),
    since: queue?.since ?? receivedAt,
    // The store has cut it, perhaps in the middle of a secret, so it is masked like a text that still grows.
    preview: { by: "sender", text: mask.ending(preview, 2 * PREVIEW_LENGTH) },
    queue: queue?.length ?? 1,
    usage: NOTHING_USED,
  };
}
