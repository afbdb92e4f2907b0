/**
 * Durable JSON values by key. A host keeps one set for each channel server and agent, so that their
 * state lives and moves with the host's store.
 */
export interface Records {
  get(key: string): Promise<unknown>;
  /** Every record whose key starts with `prefix`, in the order of the keys. */
  list(prefix: string): Promise<[key: string, value: unknown][]>;
  /** Applies all of the changes or none, and resolves once they are on disk. `null` deletes a record. */
  write(changes: Readonly<Record<string, unknown>>): Promise<void>;
}
