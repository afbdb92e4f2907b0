import { setTimeout as sleep } from "node:timers/promises";
import { describeError, PermanentError, RetryLater } from "../errors.ts";
import type { Host } from "../host/host.ts";
import { noteRecent, readRecent } from "../host/recent.ts";
import { KeyedMutex } from "../keyed-mutex.ts";
import { retry } from "../retry.ts";

const PREFIX = "inbox/";
const MOST_WAITING = 10_000;
/** Telegram forwards up to a hundred messages at once, after a comment. */
const LONGEST_BURST = 101;

export interface InboxEntry<Item> {
  /** The same each time the platform delivers this item. A repeat within two days is dropped. */
  readonly id: string;
  /** The items of one session are handled in order, and sessions do not wait for one another. */
  readonly session: string;
  /** Plain JSON. */
  readonly item: Item;
}

export interface InboxOptions<Item> {
  /**
   * Turns an item, or a burst of them, into an event: it downloads, looks things up and awaits `emit`.
   * It is called again with the same items, also after a restart, until it resolves or throws a
   * `PermanentError`. `failures` lets it settle for less, such as a note in place of a file.
   */
  handle(items: [Item, ...Item[]], failures: number): Promise<void>;
  /** Merges items that belong together, such as the photos of an album. */
  readonly burst?: {
    /** How long to wait for another item after this one. With 0, nothing joins it. */
    waitMs(last: Item): number;
    joins(last: Item, next: Item): boolean;
  };
}

interface Stored<Item> extends InboxEntry<Item> {
  readonly order: number;
  /** The number of items in the burst that starts with this item, once that is decided. */
  size?: number;
}
type Queue<Item> = [Stored<Item>, ...Stored<Item>[]];

/** Keeps what a platform has delivered, so that the platform can be answered before the slow work. */
export class Inbox<Item> {
  readonly #host: Host;
  readonly #options: InboxOptions<Item>;
  readonly #sessions = new Map<string, Queue<Item>>();
  readonly #waiting = new Set<string>();
  readonly #intake = new KeyedMutex();
  #order = 0;

  constructor(host: Host, options: InboxOptions<Item>) {
    this.#host = host;
    this.#options = options;
  }

  /** Resolves once the entry is on disk. From then on it is handled whatever happens. */
  add(entry: InboxEntry<Item>): Promise<void> {
    const { records } = this.#host;
    return this.#intake.run("", async () => {
      if (this.#waiting.has(entry.id) || (await readRecent(records, PREFIX + entry.id))) return;
      if (this.#waiting.size >= MOST_WAITING) throw new RetryLater(5000, { message: "The inbox is full." });
      const stored = { ...entry, order: ++this.#order };
      await records.write({ [PREFIX + entry.id]: stored });
      this.#enter(stored);
    });
  }

  /** Resumes the items that an earlier process left unhandled. The channel calls this before it listens. */
  async restore(): Promise<void> {
    const left = (await this.#host.records.list(PREFIX)).map(([, stored]) => stored as Stored<Item>);
    for (const stored of left.sort((a, b) => a.order - b.order)) {
      this.#order = Math.max(this.#order, stored.order);
      if (!this.#waiting.has(stored.id)) this.#enter(stored);
    }
  }

  #enter(stored: Stored<Item>): void {
    this.#waiting.add(stored.id);
    if (this.#sessions.get(stored.session)?.push(stored)) return;
    const line: Queue<Item> = [stored];
    this.#sessions.set(stored.session, line);
    this.#drain(line).catch((error) => this.#host.log(`The inbox has stopped: ${describeError(error)}`));
  }

  async #drain(line: Queue<Item>): Promise<void> {
    const { session } = line[0];
    while (line.length > 0) {
      const size = await this.#measureBurst(line);
      const burst = line.slice(0, size) as Queue<Item>;
      await this.#handle(burst);
      const changes = burst.map(({ id }) => ({ [PREFIX + id]: null, ...noteRecent(PREFIX + id) }));
      await this.#write(Object.assign({}, ...changes));
      for (const { id } of line.splice(0, size)) this.#waiting.delete(id);
    }
    this.#sessions.delete(session);
  }

  async #measureBurst(line: Queue<Item>): Promise<number> {
    const [first] = line;
    const { burst } = this.#options;
    if (first.size || !burst?.waitMs(first.item)) return first.size ?? 1;
    let size = 1;
    for (let last = first; size < LONGEST_BURST && burst.waitMs(last.item) > 0; size++) {
      if (!line[size]) await sleep(burst.waitMs(last.item), undefined, { signal: this.#host.signal });
      const next = line[size];
      if (!next || !burst.joins(last.item, next.item)) break;
      last = next;
    }
    // The size is stored: a burst that grew after a restart would keep its id, and the host would drop it as a repeat.
    await this.#write({ [PREFIX + first.id]: { ...first, size } });
    return size;
  }

  async #handle(burst: Queue<Item>): Promise<void> {
    const items = burst.map(({ item }) => item) as [Item, ...Item[]];
    const report = (error: unknown): void => this.#host.log(`${burst[0].id}: ${describeError(error)}`);
    try {
      await retry((failures) => this.#options.handle(items, failures), this.#host.signal, report);
    } catch (error) {
      if (!(error instanceof PermanentError)) throw error;
      report(error);
    }
  }

  #write(changes: Record<string, unknown>): Promise<void> {
    return retry(() => this.#host.records.write(changes), this.#host.signal);
  }
}
