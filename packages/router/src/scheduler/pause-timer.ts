import type { Context } from "../context.ts";
import type { Pause } from "../store/store.ts";

/** A smaller difference between the two clocks is drift. */
const JUMP_MS = 1000;
/** Pauses that end at nearly the same time share a commit. */
const MIN_WAIT_MS = 100;

/** Ends pauses on time. They are stored by the wall clock, so it moves them when that is set back. */
export class PauseTimer {
  readonly #context: Context;
  /** The wall clock less the monotonic one, at the last check. */
  #offset: number | undefined;
  #timer: { readonly dueAt: number; readonly cancel: () => void } | undefined;
  #closed = false;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Lifts the pauses that have run out, and all that have this `cause`. */
  check(cause?: Pause["cause"]): void {
    this.#endPauses(this.#setBack(), cause);
  }

  /** Call it just before a pause is stored, so that an earlier jump of the clock is not applied to it. */
  add({ until }: Pause): void {
    const setBack = this.#setBack();
    if (setBack !== undefined) this.#endPauses(setBack);
    this.#wakeAt(until);
  }

  close(): void {
    this.#closed = true;
    this.#timer?.cancel();
  }

  /** How far the wall clock has gone back since the last call, if it has. Before the first, that is unknown. */
  #setBack(): number | undefined {
    const { clock } = this.#context;
    const before = this.#offset;
    this.#offset = clock.now() - clock.monotonic();
    if (before === undefined) return 0;
    return before - this.#offset > JUMP_MS ? Math.round(before - this.#offset) : undefined;
  }

  #endPauses(setBack: number | undefined, cause?: Pause["cause"]): void {
    const { store, health, clock } = this.#context;
    health.background(async () => {
      const next = await store.endPauses({ now: clock.now(), setBack, cause });
      if (next !== undefined) this.#wakeAt(next);
    });
  }

  #wakeAt(time: number): void {
    const { clock } = this.#context;
    const wait = Math.max(time - clock.now(), MIN_WAIT_MS);
    const dueAt = clock.monotonic() + wait;
    if (this.#closed || (this.#timer && this.#timer.dueAt <= dueAt)) return;
    this.#timer?.cancel();
    const cancel = clock.after(wait, () => {
      this.#timer = undefined;
      this.check();
    });
    this.#timer = { dueAt, cancel };
  }
}
