import { setTimeout as sleep } from "node:timers/promises";
import type { Progress } from "@hooman/core";
import { parseExactJson } from "@hooman/core";
import type { StoreChange } from "@hooman/router";
import { EventEmitter } from "eventemitter3";
import type { Database } from "./database/database.ts";
import type { Transaction } from "./database/transaction.ts";

type Params = Record<string, unknown>;

/** A request to a server, or an elicitation that comes back `during` one. */
export type CallRequest =
  { server: string; method: string; params: unknown } | { during: string; params: Params };

export type CallLetter = { id: string } & (
  | { type: "request"; request: CallRequest; progress: boolean; elicits: boolean }
  | { type: "cancel" }
  | { type: "progress"; params: Params }
  | { type: "result"; result: unknown }
  | { type: "error"; code: number; message: string; data?: unknown }
);

/** What nodes write to one another, by kind. */
interface MailKinds {
  change: StoreChange;
  progress: Progress;
  call: CallLetter;
  /** A notification for a server, to the node that holds it. */
  notify: { server: string; method: string; params: unknown };
  /** A notification from a server, such as a person's answer, to every other node. */
  notification: { server: string; method: string; params: unknown };
}

export type Recipient = number | "others";

const RETRY_MS = 500;

/** MailKinds between nodes. One node's letters to another arrive once and in order, while both keep their lease. */
export class Mail extends EventEmitter<{
  [Kind in keyof MailKinds]: [letter: MailKinds[Kind], sender: number];
}> {
  readonly #db: Database;
  readonly #closing = new AbortController();
  readonly #outgoing: ((tx: Transaction) => Promise<void>)[] = [];
  #sending: Promise<void> | undefined;
  #collecting: Promise<void> | undefined;

  constructor(db: Database) {
    super();
    this.#db = db;
    db.on("hint", (hint) => {
      if (hint.about === "everything" || (hint.about === "mail" && hint.recipient === db.node))
        void this.collect();
    });
  }

  /** Sends a letter as part of a commit. */
  async sendIn<Kind extends keyof MailKinds>(
    tx: Transaction,
    to: Recipient,
    kind: Kind,
    letter: MailKinds[Kind],
  ): Promise<void> {
    const rows = await tx.all<{ recipient: number }>(
      `INSERT INTO mail (recipient, letter) SELECT id, $3 FROM nodes WHERE coalesce(id = $1, id <> $2) RETURNING recipient`,
      to === "others" ? null : to,
      tx.node,
      JSON.stringify([kind, letter, tx.node]),
    );
    for (const { recipient } of rows) tx.hint({ about: "mail", recipient });
  }

  /** Sends a letter as soon as the database takes it, unless this node loses its lease first. */
  send<Kind extends keyof MailKinds>(to: Recipient, kind: Kind, letter: MailKinds[Kind]): void {
    const { node } = this.#db;
    this.#outgoing.push(async (tx) => {
      if (tx.node === node) await this.sendIn(tx, to, kind, letter);
    });
    this.#sending ??= this.#keepSending();
  }

  /** Resolves once the letters that had arrived by now are read. */
  collect(): Promise<void> {
    this.#collecting ??= this.#writeWithRetry(async (tx) => {
      this.#collecting = undefined;
      const rows = await tx.all<{ letter: string }>(
        "WITH taken AS (DELETE FROM mail WHERE recipient = $1 RETURNING id, letter) SELECT letter FROM taken ORDER BY id",
        tx.node,
      );
      tx.afterCommit(() => {
        for (const { letter } of rows)
          this.emit(...(parseExactJson(letter) as ["change", StoreChange, number]));
      });
    }).finally(() => {
      this.#collecting = undefined;
    });
    return this.#collecting;
  }

  /** What is still unsent gets one more try. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#sending;
  }

  async #keepSending(): Promise<void> {
    while (this.#outgoing.length > 0) {
      const batch = this.#outgoing.splice(0);
      await this.#writeWithRetry(async (tx) => {
        for (const send of batch) await send(tx);
      });
    }
    this.#sending = undefined;
  }

  async #writeWithRetry(work: (tx: Transaction) => Promise<void>): Promise<void> {
    const { signal } = this.#closing;
    do {
      try {
        return await this.#db.writeIfMember([], work);
      } catch {
        // The heartbeat reports a database that is away. Closing only cuts the wait short.
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    } while (!signal.aborted);
  }
}
