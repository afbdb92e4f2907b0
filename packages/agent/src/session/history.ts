import type { ListSessionsRequest, ListSessionsResponse } from "@agentclientprotocol/sdk";
import type { Records } from "@hooman/core";
import { RPC_CODE } from "@hooman/core";
import type { FilePart, ModelMessage } from "ai";
import { fail } from "../errors.ts";
import type { SessionConfig } from "./session-config.ts";

const SESSIONS_PER_PAGE = 100;

/** One message. A tool's message holds one result, with its images beside it. */
export type Entry = ModelMessage & { readonly files?: readonly FilePart[] };

/** A session's metadata. It must stay small, because every write includes it. */
interface Header {
  readonly cwd: string;
  readonly title?: string;
  readonly updatedAt?: string;
  /** The number of the oldest entry that is kept, and of the one to come. */
  readonly first: number;
  readonly next: number;
  /** The provider's own count of the tokens in all that comes before the entry numbered `upTo`. */
  readonly measured?: { readonly tokens: number; readonly upTo: number };
  /** The tools that the model has found by search. */
  readonly found?: readonly string[];
  /** The running cost, if the provider states one. */
  readonly usd?: number;
}

export type Metadata = Pick<Header, "title" | "measured" | "found" | "usd">;

/**
 * A session's messages, with a record for each, so that a step writes only what is new. Each method
 * is one atomic write, and changes nothing here if that fails. Only the running turn may call them.
 */
export class History {
  readonly #records: Records;
  readonly id: string;
  #header: Header;
  #entries: readonly Entry[] = [];

  /** Nothing is stored until the first write. */
  constructor(records: Records, id: string, cwd: string) {
    this.#records = records;
    this.id = id;
    this.#header = { cwd, first: 0, next: 0 };
  }

  static async read(records: Records, id: string, cwd: string): Promise<History | undefined> {
    const history = new History(records, id, cwd);
    return (await history.reload()) ? history : undefined;
  }

  static async erase(records: Records, id: string): Promise<void> {
    const { first = 0, next = 0 } = ((await records.get(`session/${id}`)) ?? {}) as Partial<Header>;
    await records.write(deleting([`session/${id}`, `choices/${id}`, ...entryKeys(id, first, next)]));
  }

  /** The latest first. An editor opens many sessions that nobody uses, and those are listed only while `open`. */
  static async list(
    records: Records,
    { cwd, cursor }: ListSessionsRequest,
    open: ReadonlyMap<string, unknown>,
  ): Promise<ListSessionsResponse> {
    const from = Number(cursor ?? 0);
    if (!(from >= 0)) fail("That cursor is not one that session/list gave.", RPC_CODE.invalidParams);
    const all = ((await records.list("session/")) as [string, Header][])
      .map(([key, header]) => ({ ...header, sessionId: key.slice("session/".length) }))
      .filter(({ sessionId, next }) => next > 0 || open.has(sessionId))
      .map(({ sessionId, cwd, title, updatedAt = "" }) => ({ sessionId, cwd, title, updatedAt }))
      .filter((session) => !cwd || session.cwd === cwd)
      .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
    const to = from + SESSIONS_PER_PAGE;
    return { sessions: all.slice(from, to), nextCursor: to < all.length ? String(to) : undefined };
  }

  get header(): Header {
    return this.#header;
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** Loads the stored session, which another process may have changed. Resolves to false if there is none. */
  async reload(): Promise<boolean> {
    const header = (await this.#records.get(`session/${this.id}`)) as Header | undefined;
    if (!header) return false;
    const { cwd, next, updatedAt } = this.#header;
    if (header.next === next && header.updatedAt === updatedAt) return true;
    // One request each: with a few images, all of them would not fit in one protocol message.
    const keys = entryKeys(this.id, header.first, header.next);
    this.#entries = (await Promise.all(keys.map((key) => this.#records.get(key)))) as Entry[];
    this.#header = { ...header, cwd };
    return true;
  }

  append(added: readonly Entry[], metadata: Metadata = {}): Promise<void> {
    return this.#commit([...this.#entries, ...added], metadata);
  }

  /** Entries for which `change` returns the same object are not written again. */
  update(change: (entry: Entry, number: number) => Entry, metadata: Metadata = {}): Promise<void> {
    const { first } = this.#header;
    return this.#commit(
      this.#entries.map((entry, index) => change(entry, first + index)),
      metadata,
    );
  }

  dropLast(): Promise<void> {
    return this.#commit(this.#entries.slice(0, -1), {});
  }

  /** Puts `summary` in the place of the oldest `count` entries. */
  replaceOldest(count: number, summary: Entry, metadata: Metadata): Promise<void> {
    const first = this.#header.first + count - 1;
    return this.#commit([summary, ...this.#entries.slice(count)], {
      ...metadata,
      first,
      measured: undefined,
    });
  }

  /** The config has its own record, so it can be saved while a turn is writing the history. */
  saveConfig(config: Partial<SessionConfig>): Promise<void> {
    return this.#records.write({ [`choices/${this.id}`]: config });
  }

  async loadConfig(): Promise<Partial<SessionConfig>> {
    return (await this.#records.get(`choices/${this.id}`)) ?? {};
  }

  async #commit(entries: readonly Entry[], patch: Partial<Header>): Promise<void> {
    const before = this.#header;
    const first = patch.first ?? before.first;
    const next = first + entries.length;
    const header = { ...before, ...patch, next, updatedAt: new Date().toISOString() };
    const gone = [...entryKeys(this.id, before.first, first), ...entryKeys(this.id, next, before.next)];
    const changes: Record<string, unknown> = { ...deleting(gone), [`session/${this.id}`]: header };
    for (const [index, entry] of entries.entries()) {
      if (entry !== this.#entries[first + index - before.first])
        changes[entryKey(this.id, first + index)] = entry;
    }
    await this.#records.write(changes);
    this.#header = header;
    this.#entries = entries;
  }
}

function entryKey(id: string, number: number): string {
  return `entry/${id}/${number}`;
}

function entryKeys(id: string, from: number, to: number): string[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => entryKey(id, from + index));
}

function deleting(keys: string[]): Record<string, null> {
  return Object.fromEntries(keys.map((key) => [key, null]));
}
