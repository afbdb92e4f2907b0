import { eachRecord, type Origin, type Person, type Records } from "@hooman/core";

const SHARED_REFRESH_MS = 2000;

/** The ids that are shut out. It answers from memory, since every event asks. */
export class Blocklist {
  readonly #records: Records;
  readonly #personAt: (origin: Origin) => Person;
  #ids = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(records: Records, personAt: (origin: Origin) => Person) {
    this.#records = records;
    this.#personAt = personAt;
  }

  /** With `isShared`, it goes on to follow what other daemons change. */
  async start(isShared: boolean): Promise<void> {
    await this.load();
    // A store that fails shows in the status, and the list stays as it was.
    if (isShared) this.#timer = setInterval(() => this.load().catch(() => {}), SHARED_REFRESH_MS).unref();
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** An id that is linked to a blocked one is blocked too. The terminal never is. */
  has(origin: Origin): boolean {
    if (this.#ids.size === 0 || origin.server === "local") return false;
    return this.#personAt(origin).ids.some((id) => this.#ids.has(id));
  }

  ids(): string[] {
    return [...this.#ids];
  }

  async set({ ids }: Person, blocked: boolean): Promise<void> {
    await this.#records.write(Object.fromEntries(ids.map((id) => [id, blocked ? Date.now() : null])));
    await this.load();
  }

  async load(): Promise<void> {
    this.#ids = new Set(await Array.fromAsync(eachRecord(this.#records, ""), ([id]) => id));
  }
}
