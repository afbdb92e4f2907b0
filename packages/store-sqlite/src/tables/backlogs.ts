import type { Database } from "../database/database.ts";

const COUNT = `SELECT count(*) AS open FROM line CROSS JOIN messages USING (conversation)
  WHERE line.server = ? AND id >= head AND open`;

/** How many open messages each server has. It is kept in memory, because a table would add a page to every commit. */
export class Backlogs {
  readonly #db: Database;
  /** A server is counted when it is first asked about. */
  readonly #open = new Map<string, number>();
  /** Changes when another connection commits. */
  #version: unknown;

  constructor(db: Database) {
    this.#db = db;
    db.onRollback(() => this.#open.clear());
  }

  isFull(server: string, limit: number): boolean {
    if (this.#of(server) < limit) return false;
    // Another connection may have dropped messages, so count again if one has committed.
    const version = this.#db.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
    if (version !== this.#version) this.#open.clear();
    this.#version = version;
    return this.#of(server) >= limit;
  }

  change(server: string, by: number): void {
    const open = this.#open.get(server);
    if (open !== undefined) this.#open.set(server, open + by);
  }

  #of(server: string): number {
    const open = this.#open.get(server) ?? (this.#db.get(COUNT, server) as { open: number }).open;
    this.#open.set(server, open);
    return open;
  }
}
