import type { Records } from "@hooman/core";
import { noteRecent, readRecent } from "../host/recent.ts";

const PREFIX = "message/";

/** The content that replaces a message which its sender has deleted. */
export const DELETION_NOTE = "[The sender has deleted this message. Do not act on it.]";

/** For the edit of a message that is no longer remembered, which a host may take for a new one. */
export function markEdit(content: string): string {
  return `[The sender has edited an earlier message. It now reads:]\n${content}`;
}

/** The messages that made up one event, in order. The event has the id of the first. */
export type Burst<Item> = [Item, ...Item[]];

/**
 * Remembers which messages made up each recent event. An edit replaces a whole event, so the edit of one
 * caption has to bring the rest of its album along.
 */
export class RecentMessages<Item extends object> {
  readonly #records: Records;
  readonly #idOf: (item: Item) => string;
  readonly #keptMs: number | undefined;

  /** Items are plain JSON. They are kept for two days, unless `keptMs` says otherwise. */
  constructor(records: Records, idOf: (item: Item) => string, keptMs?: number) {
    this.#records = records;
    this.#idOf = idOf;
    this.#keptMs = keptMs;
  }

  async remember(burst: Burst<Item>): Promise<void> {
    const eventId = this.#idOf(burst[0]);
    const notes = burst.map((item, index) =>
      noteRecent(PREFIX + this.#idOf(item), index === 0 ? burst : eventId, this.#keptMs),
    );
    await this.#records.write(Object.assign({}, ...notes));
  }

  /** The burst that holds the message with this id, and the message as it was. */
  async find(id: string): Promise<{ burst: Burst<Item>; item: Item } | undefined> {
    const note = await readRecent(this.#records, PREFIX + id);
    const found = typeof note === "string" ? await readRecent(this.#records, PREFIX + note) : note;
    const burst = found as Burst<Item> | undefined;
    const item = burst?.find((each) => this.#idOf(each) === id);
    return burst && item && { burst, item };
  }

  /** The burst that `edited` belongs to, with it in place of its earlier version. */
  async revise(edited: Item): Promise<{ burst: Burst<Item>; previous?: Item }> {
    const found = await this.find(this.#idOf(edited));
    if (!found) return { burst: [edited] };
    const burst = found.burst.map((item) => (item === found.item ? edited : item));
    return { burst: burst as Burst<Item>, previous: found.item };
  }
}
