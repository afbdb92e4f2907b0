import type { Database } from "./database.ts";

/** How many open messages each server has. In a table, that cost every commit a page and every turn a write. */
export class Backlogs {
  readonly #db: Database;
  /** A server is counted when it is first asked about. */
  readonly #open = new Map<string, number>();

  constructor(db: Database) {
    this.#db = db;
    db.onRollback(() => this.#open.clear());
  }

  of(server: string): number {
    let open = this.#open.get(server);
    if (open === undefined) {
      const sql = "SELECT count(*) AS open FROM open_messages WHERE server = ?";
      open = (this.#db.get(sql, server) as { open: number }).open;
      this.#open.set(server, open);
    }
    return open;
  }

  change(server: string, by: number): void {
    const open = this.#open.get(server);
    if (open !== undefined) this.#open.set(server, open + by);
  }
}
