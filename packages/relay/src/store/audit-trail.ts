import { type Action, isToolCall, nameOf } from "../action.ts";
import type { Secrets } from "../secrets.ts";
import type { Decision, GrantStore } from "./grant-store.ts";

const RECORDED_LENGTH = 1000;
const BATCH_MS = 100;
const RETRY_MS = 1000;
/** While the store fails, decisions wait in memory. Past this many, the oldest are dropped and counted. */
const MAX_WAITING = 10_000;

/** What was asked for, shortened and masked. Its cost does not grow with the length of the arguments. */
export function summarise(action: Action, secrets: Secrets): Pick<Decision, "action" | "input"> {
  if (isToolCall(action))
    return { action: nameOf(action), input: secrets.sketch(action.arguments, RECORDED_LENGTH) };
  return {
    action: secrets.excerpt(nameOf(action), RECORDED_LENGTH),
    input: secrets.sketch(action.input ?? action.title, RECORDED_LENGTH),
  };
}

/** Writes decisions in batches, so that no call that a rule settles waits for a disk. */
export class AuditTrail {
  readonly #store: GrantStore;
  readonly #report: (problem: string) => void;
  #waiting: Decision[] = [];
  #timer: NodeJS.Timeout | undefined;
  #written: Promise<void> = Promise.resolve();
  /** The next batch holds a person's decision, so it must be synced to disk. */
  #synced = false;
  #failing = false;

  constructor(store: GrantStore, report: (problem: string) => void) {
    this.#store = store;
    this.#report = report;
  }

  record(decision: Decision): void {
    this.#waiting.push(decision);
    this.#timer ??= setTimeout(() => this.#flush(false), BATCH_MS).unref();
  }

  /** Resolves when every decision is on disk, or is queued for a retry because the store failed. Never rejects. */
  sync(): Promise<void> {
    return this.#flush(true);
  }

  async close(): Promise<void> {
    await this.sync();
    clearTimeout(this.#timer);
    if (this.#waiting.length > 0) this.#report(`${this.#waiting.length} decisions were never recorded`);
  }

  #flush(synced: boolean): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#synced ||= synced;
    this.#written = this.#written.then(() => this.#write());
    return this.#written;
  }

  async #write(): Promise<void> {
    const [batch, synced] = [this.#waiting, this.#synced];
    [this.#waiting, this.#synced] = [[], false];
    if (batch.length === 0) return;
    try {
      await this.#store.recordDecisions(batch, { synced });
      this.#failing = false;
    } catch (error) {
      if (!this.#failing) this.#report(`Decisions cannot be recorded for now: ${(error as Error).message}`);
      this.#failing = true;
      const all = [...batch, ...this.#waiting];
      if (all.length > MAX_WAITING) this.#report(`${all.length - MAX_WAITING} decisions were never recorded`);
      this.#waiting = all.slice(-MAX_WAITING);
      this.#timer ??= setTimeout(() => this.#flush(false), RETRY_MS).unref();
    }
  }
}
