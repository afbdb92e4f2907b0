import { type Announcement, HINT_CHANNEL, type Hint } from "./hints.ts";
import { Sql } from "./sql.ts";

/** One commit of the ordered writes. */
export class Transaction extends Sql {
  /** This node's id. It is absent in a process that is no node, and in a node that is fenced. */
  node: number | undefined;
  /** The node has lost its lease, and others may hold what it held. */
  fenced = false;
  readonly #hints = new Map<string, Hint>();
  readonly #actions: (() => void)[] = [];

  /** Tells every node, this one included, once this has committed. */
  hint(hint: Hint): void {
    this.#hints.set(JSON.stringify(hint), hint);
  }

  afterCommit(action: () => void): void {
    this.#actions.push(action);
  }

  /** Sends the hints, which PostgreSQL holds back until the commit. */
  async announce(writer: string): Promise<void> {
    if (this.#hints.size === 0) return;
    const texts = [...this.#hints.values()].map((hint) =>
      JSON.stringify([writer, hint] satisfies Announcement),
    );
    await this.run("SELECT pg_notify($1, text) FROM unnest($2::text[]) AS text", HINT_CHANNEL, texts);
  }

  committed(hear: (hint: Hint) => void): void {
    for (const action of this.#actions) action();
    for (const hint of this.#hints.values()) hear(hint);
  }
}
