/** Keeps the entries that were used last, up to a total size. */
export class Cache<Value> {
  readonly #entries = new Map<string, { value: Value; size: number }>();
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  set(key: string, value: Value, size: number): void {
    this.#delete(key);
    this.#entries.set(key, { value, size });
    this.#room -= size;
    for (const oldest of this.#entries.keys()) {
      if (this.#room >= 0) break;
      this.#delete(oldest);
    }
  }

  #delete(key: string): void {
    this.#room += this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }
}
