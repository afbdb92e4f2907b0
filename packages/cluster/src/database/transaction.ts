import { type Announcement, HINT_CHANNEL, type Hint } from "./hints.ts";
import { Sql } from "./sql.ts";

/** One commit of the ordered writes. */
export class Transaction extends Sql {
  /** This node's id. It is absent in a process that is no node, and in a node that is fenced. */
  node: number | undefined;
  /** The node has lost its lease, and others may hold what it held. */
  fenced = false;
  readonly #hints = new Map<string, Hint>();
  readonly #answers = new Map<string, unknown>();
  readonly #actions: (() => void)[] = [];

  /** Tells every node, this one included, once this has committed. */
  hint(hint: Hint): void {
    this.#hints.set(JSON.stringify(hint), hint);
  }

  /** Asks once for all the calls that share this commit. */
  async remembered<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.#answers.has(question)) this.#answers.set(question, await ask());
    return this.#answers.get(question) as T;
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
