/**
 * Durable JSON values by key. A host keeps one set for each channel server and agent, so that their
 * state lives and moves with the host's store.
 */
export interface Records {
  get(key: string): Promise<unknown>;
  /**
   * The records whose keys start with `prefix`, in the order of the keys: one page of them, or without `page` all.
   * A page of large records is cut short, so only an empty page marks the end.
   */
  list(prefix: string, page?: RecordsPage): Promise<[key: string, value: unknown][]>;
  /** Applies all of the changes or none, and resolves once they are on disk. `null` deletes a record. */
  write(changes: Readonly<Record<string, unknown>>): Promise<void>;
}

export interface RecordsPage {
  /** The last key of the previous page. */
  readonly after?: string;
  readonly limit: number;
}

const PAGE_LIMIT = 500;

/** Every record whose key starts with `prefix`, read a page at a time. */
export async function* eachRecord(
  records: Pick<Records, "list">,
  prefix: string,
): AsyncGenerator<[key: string, value: unknown]> {
  for (let after: string | undefined; ; ) {
    const page = await records.list(prefix, { after, limit: PAGE_LIMIT });
    const last = page.at(-1)?.[0];
    // An implementation that ignores `page` gives the same records again.
    if (last === undefined || last === after) return;
    yield* page;
    after = last;
  }
}
