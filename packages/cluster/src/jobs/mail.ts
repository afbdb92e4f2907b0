import { type Progress, parseExactJson } from "@hooman/core";
import type { StoreChange } from "@hooman/router";
import { EventEmitter } from "eventemitter3";
import type { Database } from "../database/database.ts";
import type { Transaction } from "../database/transaction.ts";
import { type Jobs, MAIL, only } from "./jobs.ts";

type Params = Record<string, unknown>;

/** A request to a `server` or else to the node itself, or an elicitation that comes back `during` one. */
export type CallRequest =
  { server?: string; method: string; params: unknown } | { during: string; params: Params };

export type CallLetter = { id: string } & (
  | { type: "request"; request: CallRequest; progress: boolean; elicits: boolean }
  | { type: "cancel" }
  | { type: "progress"; params: Params }
  | { type: "result"; result: unknown }
  | { type: "error"; code: number; message: string; data?: unknown }
);

/** What nodes write to one another, by kind. */
interface Letters {
  change: StoreChange;
  progress: Progress;
  call: CallLetter;
  /** A notification for a server, to the node that holds it. */
  notify: { server: string; method: string; params: unknown };
  /** A notification from a server, such as a person's answer, to every other node. */
  notification: { server: string; method: string; params: unknown };
}

type Letter = {
  [Kind in keyof Letters]: [to: number | "others", kind: Kind, letter: Letters[Kind]];
}[keyof Letters];

/**
 * A letter is a job whose priority is its recipient's id. One node's letters to another arrive once and in order,
 * while both keep their lease.
 */
export class Mail extends EventEmitter<{ [Kind in keyof Letters]: [letter: Letters[Kind], sender: number] }> {
  /** Reads the letters that have arrived. */
  readonly collect: () => Promise<void>;
  /** Sends those that are still unsent. */
  readonly flush: () => Promise<void>;
  readonly #jobs: Jobs;
  #unsent: Letter[] = [];
  #serial = 0;

  constructor(db: Database, jobs: Jobs) {
    super();
    this.#jobs = jobs;
    this.collect = db.routine([], (tx) => this.#read(tx));
    this.flush = db.routine([], async (tx) => {
      const [unsent, letters] = [this.#unsent, [...this.#unsent]];
      await this.sendIn(tx, letters);
      tx.afterCommit(() => unsent.splice(0, letters.length));
    });
    db.on("joined", () => {
      this.#unsent = [];
    });
    db.on("hint", (hint) => {
      const anything = hint.about === "everything" || hint.about === "time";
      if (anything || (hint.about === "mail" && hint.recipient === db.node)) void this.collect();
      if (anything && this.#unsent.length > 0) void this.flush();
    });
  }

  /** Sends a letter as soon as the database takes it, unless this node loses its lease first. */
  send(...letter: Letter): void {
    this.#unsent.push(letter);
    void this.flush();
  }

  /** Sends letters as part of a commit. */
  async sendIn(tx: Transaction, letters: readonly Letter[]): Promise<void> {
    const jobs = [];
    for (const [to, ...letter] of letters) {
      // As text, since PostgreSQL's JSON refuses a NUL.
      const data = { serial: this.#serial++, text: JSON.stringify([...letter, tx.node]) };
      const others = "SELECT id FROM nodes WHERE id <> $1";
      for (const { id } of to === "others" ? await tx.all<{ id: number }>(others, tx.node) : [{ id: to }]) {
        jobs.push({ priority: id, data });
        tx.hint({ about: "mail", recipient: id });
      }
    }
    if (jobs.length > 0) await this.#jobs.boss.insert(MAIL, jobs, await this.#jobs.within(tx, MAIL));
  }

  async #read(tx: Transaction): Promise<void> {
    if (tx.node === undefined) return;
    const { boss } = this.#jobs;
    const within = await this.#jobs.within(tx, MAIL);
    const all = { ...only(tx.node), batchSize: 2 ** 31 - 1, ...within };
    const jobs = await boss.fetch<{ serial: number; text: string }>(MAIL, all);
    if (jobs.length > 0)
      await boss.deleteJob(
        MAIL,
        jobs.map(({ id }) => id),
        within,
      );
    tx.afterCommit(() => {
      // The depth of what a letter carries was checked when that came in, and the letter adds a few levels.
      for (const { data } of jobs.sort((a, b) => a.data.serial - b.data.serial))
        this.emit(...(parseExactJson(data.text, Infinity) as ["change", StoreChange, number]));
    });
  }
}
