import type { Context } from "../context.ts";
import type { ConversationChange, Pause, Work } from "../store/store.ts";
import { type Cancellation, CROWDED_AFTER_MS, RunningTurn } from "../turn/running-turn.ts";
import { BackgroundWatch } from "./background-watch.ts";
import type { PauseTimer } from "./pause-timer.ts";

/** Through a pause no longer than this, the session stays open as any idle one does. */
const SHORT_PAUSE_MS = 60_000;
/** How often a blocked conversation checks whether it can go on, or should make room. */
const STAND_BY_MS = 200;
const BACKGROUND_CHECK_MS = 5000;

/** What a slot needs from the scheduler. */
export interface SlotOwner {
  readonly pauses: PauseTimer;
  /** More conversations are waiting than there are slots that are free or about to be. */
  isCrowded(): boolean;
  becameIdle(slot: Slot): void;
}

type State =
  | { readonly is: "working" }
  | { readonly is: "idle"; readonly end: (hasWork: boolean) => void }
  | { readonly is: "leaving"; readonly reason: string };

/** A conversation's place among the open sessions, and how the outside reaches its loop. */
export class Slot {
  readonly conversation: string;
  /** Its lease has passed to another holder, or may have. */
  lost = false;
  /** Resolved once its loop has ended and its session is closed. */
  readonly freed: PromiseWithResolvers<void> = Promise.withResolvers();
  readonly background: BackgroundWatch;
  readonly #context: Context;
  readonly #owner: SlotOwner;
  #state: State = { is: "working" };
  #turn: RunningTurn | undefined;
  /** A message arrived since the loop last read the store. */
  #mayHaveWork = false;
  /** Messages that were stopped after the store handed them out, but perhaps before their turn began. */
  #stopped: number[] = [];
  #crowdedSince: number | undefined;

  constructor(context: Context, owner: SlotOwner, conversation: string) {
    this.#context = context;
    this.#owner = owner;
    this.conversation = conversation;
    this.background = new BackgroundWatch(context, () => this.leave("background work stopped"));
  }

  get state(): State["is"] {
    return this.#state.is;
  }

  get leftBecause(): string | undefined {
    return this.#state.is === "leaving" ? this.#state.reason : undefined;
  }

  get turn(): RunningTurn | undefined {
    return this.#turn?.signal.aborted ? undefined : this.#turn;
  }

  /** Forgets the changes seen so far, because the next read of the store includes them. */
  beforeTake(): void {
    this.#mayHaveWork = false;
    this.#stopped = [];
  }

  begin(work: Work): RunningTurn {
    const turn = new RunningTurn(this.#context, work, () => this.#owner.isCrowded());
    this.#turn = turn;
    turn.stop(this.#stopped);
    if (this.#state.is === "leaving") turn.cancel("shutdown");
    return turn;
  }

  /** The turn is about to end in this pause. */
  pause(pause: Pause): void {
    this.#owner.pauses.add(pause);
    if (pause.until - this.#context.clock.now() > SHORT_PAUSE_MS) this.leave("paused");
  }

  /** Whether the conversation may start another turn. It gives way if others wait. */
  mayContinue(): boolean {
    if (this.#mustGiveWay()) this.leave("made room");
    return this.#state.is !== "leaving";
  }

  /** Waits for a message, and returns false if the slot is to be given up instead. */
  idle(): boolean | Promise<boolean> {
    if (this.#state.is === "leaving") return false;
    if (this.#mayHaveWork) return true;
    const { clock, settings, events } = this.#context;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    let cancel: (() => void) | undefined;
    const wait = (): void => {
      if (this.background.keepFor > 0)
        cancel = clock.after(BACKGROUND_CHECK_MS, () => this.mayContinue() && wait());
      else if (settings.idleTimeout) cancel = clock.after(settings.idleTimeout, () => this.leave("idle"));
    };
    wait();
    const end = (hasWork: boolean): void => {
      cancel?.();
      resolve(hasWork);
    };
    this.#turn = undefined;
    this.#state = { is: "idle", end };
    events.emit("phase", this.conversation, "idle");
    this.#owner.becameIdle(this);
    return promise;
  }

  /** Waits while `blocked` holds, and returns false if the slot is to be given up instead. */
  async standBy(blocked: () => boolean): Promise<boolean> {
    do {
      await new Promise<void>((resolve) => this.#context.clock.after(STAND_BY_MS, resolve));
    } while (blocked() && this.mayContinue());
    return this.#state.is !== "leaving";
  }

  wake(): void {
    this.#mayHaveWork = true;
    this.turn?.onMessage?.();
    if (this.#state.is !== "idle") return;
    this.#state.end(true);
    this.#state = { is: "working" };
  }

  /** A running turn may finish, but no other starts. */
  leave(reason: string): void {
    if (this.#state.is === "leaving") return;
    if (this.#state.is === "idle") this.#state.end(false);
    this.#state = { is: "leaving", reason };
  }

  cancel(why: Cancellation): void {
    this.turn?.cancel(why);
  }

  handleChange(change: ConversationChange): void {
    const { turn } = this;
    if (change.type === "stopped") {
      this.#stopped.push(...change.messages);
      this.#turn?.stop(change.messages);
      for (const { id } of change.unanswered) this.background.noteUnanswered(id);
    } else if (change.type === "lost") {
      this.lost = true;
      this.leave("moved to another node");
      this.cancel("shutdown");
    } else {
      const { interrupts } = change;
      if (interrupts && turn && turn.message < interrupts.before && turn.origin.user === interrupts.user)
        turn.interrupt();
      this.wake();
    }
  }

  /** A session with background work holds on for a while, in which an idle one may give way in its place. */
  #mustGiveWay(): boolean {
    const now = this.#context.clock.monotonic();
    this.#crowdedSince = this.#owner.isCrowded() ? (this.#crowdedSince ?? now) : undefined;
    if (this.#crowdedSince === undefined) return false;
    return this.background.keepFor === 0 || now - this.#crowdedSince >= CROWDED_AFTER_MS;
  }
}
