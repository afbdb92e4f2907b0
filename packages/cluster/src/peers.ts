import { randomUUID } from "node:crypto";
import { HoomanError, messageOf } from "@hooman/core";
import type { Database } from "./database/database.ts";

/** Part of a migration. A row is of use only while its caller waits, so it is in neither the log nor a backup. */
export const PEER_TABLE = `
  CREATE UNLOGGED TABLE peer_calls (recipient text NOT NULL, letter text NOT NULL, until timestamptz NOT NULL);
`;

type Answer = { readonly result?: unknown; readonly error?: { code: string; message: string } };
type Call = { readonly id: string; from: string; method: string; input: unknown; ms: number };
type Letter = Call | ({ readonly id: string } & Answer);
type Serve = (method: string, input: unknown) => Promise<unknown>;

/** Calls to a node itself, by its name, such as for what only its memory holds. None is ever repeated. */
export class Peers {
  readonly #db: Database;
  readonly #name: string;
  readonly #serve: Serve;
  readonly #waiting = new Map<string, (answer: Answer) => void>();

  constructor(db: Database, name: string, serve: Serve) {
    this.#db = db;
    this.#name = name;
    this.#serve = serve;
    db.on("hint", (hint) => {
      // Where this fails, the caller's time runs out.
      if (hint.about === "everything" || (hint.about === "peer" && hint.node === name))
        this.#collect().catch(() => {});
    });
  }

  /** Rejects with the code that the node threw, or with `no_answer` after `ms`. A call that is read later is not run. */
  async call(node: string, method: string, input: unknown, ms: number): Promise<unknown> {
    const id = randomUUID();
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const timer = setTimeout(
      () => reject(new HoomanError("no_answer", `The node ${node} does not answer.`)),
      ms,
    ).unref();
    this.#waiting.set(id, resolve);
    this.#send(node, { id, from: this.#name, method, input, ms }, ms).catch(reject);
    const { result, error } = await promise.finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(id);
    });
    if (error) throw new HoomanError(error.code, error.message);
    return result;
  }

  #send(node: string, letter: Letter, ms: number): Promise<void> {
    return this.#db.write([], async (tx) => {
      const insert = "INSERT INTO peer_calls VALUES ($1, $2, now() + $3 * interval '1 ms')";
      await tx.run(insert, node, JSON.stringify(letter), ms);
      tx.hint({ about: "peer", node });
    });
  }

  async #collect(): Promise<void> {
    const rows = await this.#db.unordered.all<{ letter: string }>(
      `WITH taken AS (
         DELETE FROM peer_calls WHERE ctid = ANY(ARRAY(
           SELECT ctid FROM peer_calls WHERE recipient = $1 OR until < now() FOR UPDATE SKIP LOCKED
         )) RETURNING letter, until
       ) SELECT letter FROM taken WHERE until >= now()`,
      this.#name,
    );
    for (const letter of rows.map((row): Letter => JSON.parse(row.letter))) {
      if (!("method" in letter)) this.#waiting.get(letter.id)?.(letter);
      // Here too, the caller's time runs out.
      else this.#answer(letter).catch(() => {});
    }
  }

  async #answer({ id, from, method, input, ms }: Call): Promise<void> {
    const answer: Answer = await this.#serve(method, input).then(
      (result) => ({ result }),
      (error: unknown) => ({
        error: { code: error instanceof HoomanError ? error.code : "failed", message: messageOf(error) },
      }),
    );
    await this.#send(from, { id, ...answer }, ms);
  }
}
