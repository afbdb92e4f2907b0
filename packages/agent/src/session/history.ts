import type { ListSessionsRequest, ListSessionsResponse, SessionInfo } from "@agentclientprotocol/sdk";
import type { Records } from "@hooman/core";
import { eachRecord, RPC_CODE } from "@hooman/core";
import { FileBudget } from "../content/old-files.ts";
import { fail } from "../errors.ts";
import type { Message } from "../models/messages.ts";
import { LARGEST_LIMITS } from "../providers/file-limits.ts";
import type { SessionConfig } from "./session-config.ts";

const SESSIONS_PER_PAGE = 100;
/** Few, because one message can hold 20 MB of files. */
const MESSAGES_PER_PAGE = 4;

/** A session's metadata. It must stay small, because every write includes it. */
interface Header {
  readonly cwd: string;
  readonly title?: string;
  readonly updatedAt?: string;
  /** The number of the oldest message that is kept, and of the one to come. */
  readonly first: number;
  readonly next: number;
  /** The provider's own count of the tokens in all that comes before the message numbered `upTo`. */
  readonly measured?: { readonly tokens: number; readonly upTo: number };
  /** The tools that the model has found by search. */
  readonly found?: readonly string[];
  /** The running cost, if it is known. */
  readonly usd?: number;
  /** The model that stands in for the chosen one, once the client has been told so. */
  readonly fallback?: string;
  /** The date that the instructions give, and the latest one that the model has been told. */
  readonly began?: string;
  readonly today?: string;
}

export type Metadata = Pick<Header, "title" | "measured" | "found" | "usd" | "fallback" | "began" | "today">;

/**
 * A session's messages, with a record for each, so that a step writes only what is new. Each method
 * is one atomic write, and changes nothing here if that fails. Only the running turn may call them.
 */
export class History {
  readonly #records: Records;
  readonly id: string;
  #header: Header;
  #messages: readonly Message[] = [];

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
    await records.write(deleting([`session/${id}`, `choices/${id}`, ...messageKeys(id, first, next)]));
  }

  /** The latest first. An editor opens many sessions that nobody uses, and those are listed only while `open`. */
  static async list(
    records: Records,
    { cwd, cursor }: ListSessionsRequest,
    open: ReadonlyMap<string, unknown>,
  ): Promise<ListSessionsResponse> {
    const from = Number(cursor ?? 0);
    if (!(from >= 0)) fail("That cursor is not one that session/list gave.", RPC_CODE.invalidParams);
    const all: (SessionInfo & { updatedAt: string })[] = [];
    for await (const [key, header] of eachRecord(records, "session/")) {
      const { cwd: itsCwd, title, next, updatedAt = "" } = header as Header;
      const sessionId = key.slice("session/".length);
      if ((next > 0 || open.has(sessionId)) && (!cwd || itsCwd === cwd))
        all.push({ sessionId, cwd: itsCwd, title, updatedAt });
    }
    all.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
    const to = from + SESSIONS_PER_PAGE;
    return { sessions: all.slice(from, to), nextCursor: to < all.length ? String(to) : undefined };
  }

  get header(): Header {
    return this.#header;
  }

  get messages(): readonly Message[] {
    return this.#messages;
  }

  /** Loads the stored session, which another process may have changed. Resolves to false if there is none. */
  async reload(): Promise<boolean> {
    const header = (await this.#records.get(`session/${this.id}`)) as Header | undefined;
    if (!header) return false;
    const { cwd, next, updatedAt } = this.#header;
    if (header.next === next && header.updatedAt === updatedAt) return true;
    this.#messages = await this.#load(header);
    this.#header = { ...header, cwd };
    return true;
  }

  append(added: readonly Message[], metadata: Metadata = {}): Promise<void> {
    return this.#commit([...this.#messages, ...added], metadata);
  }

  /** Only the messages that are new objects are written. */
  replace(messages: readonly Message[], metadata: Metadata = {}): Promise<void> {
    return this.#commit(messages, metadata);
  }

  dropLast(count: number, metadata: Metadata): Promise<void> {
    return this.#commit(this.#messages.slice(0, this.#messages.length - count), metadata);
  }

  /** Puts `summary` in the place of the oldest `count` messages. */
  replaceOldest(count: number, summary: Message, metadata: Metadata): Promise<void> {
    const first = this.#header.first + count - 1;
    return this.#commit([summary, ...this.#messages.slice(count)], {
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

  /** From the newest back, so that more files than any request takes are never in memory together. */
  async #load({ first, next }: Header): Promise<Message[]> {
    const keys = messageKeys(this.id, first, next).reverse();
    const budget = new FileBudget(LARGEST_LIMITS);
    const messages: Message[] = [];
    while (keys.length > 0) {
      const page = keys.splice(0, MESSAGES_PER_PAGE);
      const stored = await Promise.all(page.map((key) => this.#records.get(key)));
      for (const [index, key] of page.entries()) {
        const message = budget.fit(stored[index] as Message);
        if (message !== stored[index]) await this.#records.write({ [key]: message });
        messages.push(message);
      }
    }
    return messages.reverse();
  }

  async #commit(messages: readonly Message[], patch: Partial<Header>): Promise<void> {
    const before = this.#header;
    const first = patch.first ?? before.first;
    const next = first + messages.length;
    const header = { ...before, ...patch, next, updatedAt: new Date().toISOString() };
    const gone = [...messageKeys(this.id, before.first, first), ...messageKeys(this.id, next, before.next)];
    const changes: Record<string, unknown> = { ...deleting(gone), [`session/${this.id}`]: header };
    for (const [index, message] of messages.entries()) {
      if (message !== this.#messages[first + index - before.first])
        changes[messageKey(this.id, first + index)] = message;
    }
    await this.#records.write(changes);
    this.#header = header;
    this.#messages = messages;
  }
}

function messageKey(id: string, number: number): string {
  return `entry/${id}/${number}`;
}

function messageKeys(id: string, from: number, to: number): string[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => messageKey(id, from + index));
}

function deleting(keys: string[]): Record<string, null> {
  return Object.fromEntries(keys.map((key) => [key, null]));
}
