import type { EndPausesOptions, Pause, StoreChange } from "@hooman/router";
import { type Database, LIMIT, Watchers } from "../database/database.ts";

const CLAIMABLE = "paused_until = 0 AND conversation NOT IN held";
const COUNTED = `SELECT server, (SELECT count(*) FROM (SELECT 1 FROM line WHERE server = one.server AND ${CLAIMABLE} ${LIMIT})) AS count
  FROM line AS one`;
// From one server to the next is one step in the index, however long their lines are.
const FIRST_SERVER = `${COUNTED} ORDER BY server LIMIT 1`;
const NEXT_SERVER = `${COUNTED} WHERE server > ? ORDER BY server LIMIT 1`;

/** The conversations that wait for a slot, and those that have one. Its table is `line`. */
export class Queue {
  readonly watchers: Watchers<StoreChange>;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    this.watchers = new Watchers(db);
    // Leases end with the process, and roll back with the transaction that made them.
    db.run("CREATE TEMP TABLE held (conversation TEXT PRIMARY KEY) WITHOUT ROWID");
  }

  join(conversation: string, server: string, message: number, liftsLoopPause: boolean): void {
    this.#db.run(
      `INSERT INTO line (conversation, server, head) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET head = min(head, ?3), paused_until = iif(?4 AND pause_cause = 'loop', 0, paused_until)
       WHERE ?3 < head OR (?4 AND paused_until)`,
      conversation,
      server,
      message,
      Number(liftsLoopPause),
    );
  }

  count(limit: number): Map<string, number> {
    const counts = new Map<string, number>();
    let row = this.#db.get<{ server: string; count: number }>(FIRST_SERVER, limit);
    for (; row; row = this.#db.get(NEXT_SERVER, limit, row.server))
      if (row.count > 0) counts.set(row.server, row.count);
    return counts;
  }

  claim(server: string): string | undefined {
    const conversation = this.#db.get<{ conversation: string }>(
      `SELECT conversation FROM line WHERE server = ? AND ${CLAIMABLE} ORDER BY ticket LIMIT 1`,
      server,
    )?.conversation;
    if (conversation !== undefined) this.#db.run("INSERT INTO held VALUES (?)", conversation);
    return conversation;
  }

  release(conversation: string): void {
    this.#db.run("DELETE FROM held WHERE conversation = ?", conversation);
    if (this.leaveIfDone(conversation)) return;
    this.#db.run(
      "UPDATE line SET ticket = (SELECT max(ticket) + 1 FROM line) WHERE conversation = ?",
      conversation,
    );
  }

  /** Takes the conversation out of the queue if nothing of it is open. Returns whether it did. */
  leaveIfDone(conversation: string): boolean {
    const left = this.#db.run(
      "DELETE FROM line WHERE conversation = ?1 AND NOT EXISTS (SELECT 1 FROM open_messages WHERE conversation = ?1)",
      conversation,
    );
    return left > 0;
  }

  /** Notes that `message` is the conversation's oldest open one. */
  advance(conversation: string, message: number): void {
    this.#db.run("UPDATE line SET head = ? WHERE conversation = ?", message, conversation);
  }

  pause(conversation: string, { cause, until }: Pause, now: number): void {
    const sql = "UPDATE line SET paused_at = ?, paused_until = ?, pause_cause = ? WHERE conversation = ?";
    this.#db.run(sql, now, until, cause, conversation);
  }

  endPauses({ now, setBack, cause }: EndPausesOptions): number | undefined {
    const db = this.#db;
    if (setBack !== undefined) {
      const shift = "max(?1, paused_at - ?2)";
      db.run(
        `UPDATE line SET paused_at = paused_at - ${shift}, paused_until = paused_until - ${shift}
         WHERE paused_until > 0 AND ${shift} > 0`,
        setBack,
        now,
      );
    }
    const lift = "UPDATE line SET paused_until = 0 WHERE paused_until > 0 AND";
    const lifted =
      db.run(`${lift} paused_until <= ?`, now) + (cause ? db.run(`${lift} pause_cause = ?`, cause) : 0);
    if (lifted > 0) this.watchers.notify({ type: "missed" });
    return db.get<{ next: number }>(
      "SELECT paused_until AS next FROM line WHERE paused_until > 0 ORDER BY 1 LIMIT 1",
    )?.next;
  }

  /** Lifts a pause, and returns whether there was one. */
  resume(conversation: string): boolean {
    const lifted = this.#db.run(
      "UPDATE line SET paused_until = 0 WHERE conversation = ? AND paused_until",
      conversation,
    );
    if (lifted) this.watchers.notify({ type: "waiting", conversation });
    return lifted > 0;
  }
}
