import type { Memory, MemoryStore } from "./memory-store.ts";

/** The notes of several scopes as one collection. New notes go to the first scope. */
export class Notebook {
  readonly #store: MemoryStore;
  readonly #scopes: readonly string[];

  constructor(store: MemoryStore, scopes: string | readonly string[]) {
    this.#store = store;
    this.#scopes = [scopes].flat();
  }

  /** Replaces the notes with the same key in every scope. */
  async store(memory: Memory): Promise<void> {
    const [own = "", ...others] = this.#scopes;
    await this.#store.store(own, memory);
    await Promise.all(others.map((scope) => this.#store.forget(scope, memory.key)));
  }

  /** Each scope's best match, then each one's second best, and so on. */
  async recall(query: string, limit: number): Promise<Memory[]> {
    const lists = await Promise.all(this.#scopes.map((scope) => this.#store.recall(scope, query, limit)));
    return lists
      .flatMap((list) => list.map((memory, rank) => ({ memory, rank })))
      .sort((a, b) => a.rank - b.rank || b.memory.updatedAt - a.memory.updatedAt)
      .slice(0, limit)
      .map(({ memory }) => memory);
  }

  /** The notes of the first `limit` keys after `after`. Two scopes may each have a note with the same key. */
  async list(limit: number, after?: string): Promise<Memory[]> {
    const lists = await Promise.all(this.#scopes.map((scope) => this.#store.list(scope, limit, after)));
    // The order of UTF-8 bytes is that of code points, which the stores page by.
    const sorted = lists.flat().sort((a, b) => Buffer.compare(Buffer.from(a.key), Buffer.from(b.key)));
    return [...Map.groupBy(sorted, ({ key }) => key).values()].slice(0, limit).flat();
  }

  async forget(key: string): Promise<boolean> {
    return (await Promise.all(this.#scopes.map((scope) => this.#store.forget(scope, key)))).includes(true);
  }
}
