import type { Meta } from "@hooman/channel-protocol";
import type { Records } from "@hooman/core";
import type { LocalItem, Said } from "./wire.ts";

/** A terminal that follows a session, or only the one thread that it started. */
export interface Listener {
  readonly session: string;
  readonly thread?: string;
  send(item: LocalItem): void;
}

const UNREAD_KEY = "unread";
/** Past this the oldest goes, so that a schedule whose reports nobody reads cannot fill the store. */
const MAX_UNREAD = 100;

export function hears({ session, thread }: Listener, meta: Meta): boolean {
  return session === meta.session && (thread === undefined || thread === meta.thread);
}

/** The terminals that listen, and what was said while none did. */
export class Audience {
  readonly #listeners = new Set<Listener>();
  readonly #records: Records | undefined;
  #unread: Promise<Said[]> | undefined;

  constructor(records: Records | undefined) {
    this.#records = records;
  }

  of(meta: Meta): Listener[] {
    return [...this.#listeners].filter((listener) => hears(listener, meta));
  }

  /** Adds a listener until `signal` aborts, and first gives it what it has missed. */
  async join(listener: Listener, signal: AbortSignal): Promise<void> {
    const unread = await this.#loadUnread();
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
    const before = unread.length;
    for (const item of unread.splice(0)) {
      if (hears(listener, item.meta)) listener.send(item);
      else unread.push(item);
    }
    if (unread.length < before) await this.#records?.write({ [UNREAD_KEY]: unread });
  }

  /** Gives `item` to those who listen now, or else keeps it for the next one who does. */
  async deliver(item: Said): Promise<void> {
    const unread = await this.#loadUnread();
    const listeners = this.of(item.meta);
    for (const listener of listeners) listener.send(item);
    if (listeners.length > 0) return;
    if (!unread.some(({ type, reply_id }) => type === item.type && reply_id === item.reply_id))
      unread.push(item);
    if (unread.length > MAX_UNREAD) unread.shift();
    await this.#records?.write({ [UNREAD_KEY]: unread });
  }

  #loadUnread(): Promise<Said[]> {
    this.#unread ??= Promise.resolve(this.#records?.get(UNREAD_KEY)).then(
      (stored) => (stored ?? []) as Said[],
      (error) => {
        this.#unread = undefined;
        throw error;
      },
    );
    return this.#unread;
  }
}
