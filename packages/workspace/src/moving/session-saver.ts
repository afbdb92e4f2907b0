import { type Checkpoint, type Claim, hasCode } from "@hooman/core";
import type { Contents } from "./contents/contents.ts";
import type { Saved, Sync } from "./sync.ts";

/** Claude Code 2 writes its transcript a moment after it has answered, so an earlier save may lack the answer. */
const SETTLE_MS = 1000;
/** While the agent works, saves are at least this far apart, and take at most a twentieth of the time. */
const INTERVAL = { leastMs: 2000, times: 20, afterFailureMs: 10_000 };
/** Those that follow its tool calls take at most a fifth. */
const REST_TIMES = 4;
const CLOSE_MS = 60_000;

export interface SaverOptions {
  readonly sync: Sync;
  readonly claim: Claim;
  readonly folders: readonly Contents[];
  /** Stores that all up to this checkpoint is saved. */
  confirm(checkpoint: Checkpoint): Promise<void>;
  /** Whether a turn or background work is running. */
  isBusy(): boolean;
  onLeftOut(leftOut: Saved["leftOut"]): void;
  onProblem(error: unknown): void;
}

/** Saves an open session's folders in the background, one save at a time. */
export class SessionSaver {
  readonly #options: SaverOptions;
  readonly #unconfirmed: { readonly checkpoint: Checkpoint; readonly from: number }[] = [];
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  /** Something may have changed since the last save began. */
  #isDue: "now" | "soon" | "later" | undefined;
  #restsUntil = 0;
  #interval = INTERVAL.leastMs;
  #state: "open" | "failing" | "closing" | "fenced" = "open";

  constructor(options: SaverOptions) {
    this.#options = options;
    this.#schedule();
  }

  /** A turn has ended. It returns at once. */
  save(checkpoint: Checkpoint | undefined, waitsForTranscript: boolean): void {
    const from = performance.now() + (waitsForTranscript ? SETTLE_MS : 0);
    if (checkpoint) this.#unconfirmed.push({ checkpoint, from });
    this.#isDue = "now";
    if (!this.#running) this.#schedule();
  }

  /** A tool call has ended, and what it wrote can be stored by the time that the model has answered. */
  saveSoon(): void {
    if (this.#state !== "open" || this.#isDue === "now") return;
    this.#isDue = "soon";
    if (!this.#running) this.#schedule();
  }

  /** Saves what the agent has left. After the time limit that goes on, until the conversation is claimed again. */
  async close(): Promise<void> {
    if (this.#state !== "fenced") this.#state = "closing";
    clearTimeout(this.#timer);
    const last = Promise.resolve(this.#running).then(() => this.#saveAll(Infinity));
    const { promise: late, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, CLOSE_MS).unref();
    await Promise.race([last, late]);
    clearTimeout(timer);
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#state === "closing" || this.#state === "fenced") return;
    this.#timer = setTimeout(() => this.#tick(), Math.max(this.#wait(), 0)).unref();
  }

  #wait(): number {
    if (this.#isDue === "now") return 0;
    if (this.#state === "failing") return this.#interval;
    const [now, settles] = [performance.now(), this.#unconfirmed[0]];
    const usual = settles ? Math.ceil(settles.from - now) + 1 : this.#interval;
    return this.#isDue === "soon" ? Math.min(usual, this.#restsUntil - now) : usual;
  }

  #tick(): void {
    const isBusy = this.#options.isBusy();
    if (this.#isDue || isBusy || this.#unconfirmed.length > 0) {
      this.#isDue = isBusy ? "later" : undefined;
      this.#running = this.#saveAll(performance.now()).then(() => {
        this.#running = undefined;
        this.#schedule();
      });
    } else this.#schedule();
  }

  /** Confirms the checkpoints that had settled by `now`. One folder's failure does not keep the others from being saved. */
  async #saveAll(now: number): Promise<void> {
    const { sync, claim, folders, confirm, onLeftOut, onProblem } = this.#options;
    if (this.#state === "fenced") return;
    const began = performance.now();
    const count = this.#unconfirmed.findLastIndex(({ from }) => from <= now) + 1;
    const errors: unknown[] = [];
    const fail = (error: unknown): undefined => void errors.push(error);
    const saved: (Saved | undefined)[] = [];
    for (const folder of folders) saved.push(await sync.save(folder, claim).catch(fail));
    const settled = this.#unconfirmed[count - 1];
    if (settled && errors.length === 0) await confirm(settled.checkpoint).catch(fail);

    const leftOut = saved.flatMap((each) => each?.leftOut ?? []);
    if (leftOut.length > 0) onLeftOut(leftOut);
    if (errors.length > 0 || saved.some((each) => each?.hasChanged)) this.#isDue ??= "later";
    const least = errors.length > 0 ? INTERVAL.afterFailureMs : INTERVAL.leastMs;
    const ended = performance.now();
    this.#interval = Math.max(least, INTERVAL.times * (ended - began));
    this.#restsUntil = ended + REST_TIMES * (ended - began);
    if (errors.length === 0) this.#unconfirmed.splice(0, count);
    if (errors.some((error) => hasCode(error, "lease_lost"))) this.#state = "fenced";
    else if (errors.length > 0 && this.#state !== "failing") onProblem(errors[0]);
    if (this.#state === "open" || this.#state === "failing")
      this.#state = errors.length > 0 ? "failing" : "open";
  }
}
