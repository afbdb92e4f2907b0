import { setTimeout as sleep } from "node:timers/promises";
import { RetryLater } from "../errors.ts";
import { KeyedMutex } from "../keyed-mutex.ts";

/** A longer pause is thrown to the caller as `RetryLater`, so that the host learns why a reply is late. */
const LONGEST_HOLD_MS = 3000;

interface Pace {
  readonly intervalMs: number;
  readonly burst: number;
}

/** Makes the calls to each chat one at a time, spaced out, and none while the platform wants a pause. */
export class Pacer {
  readonly #chats = new KeyedMutex();
  readonly #due = new Map<string, number>();
  readonly #held = new Map<string, number>();
  readonly #signal: AbortSignal;
  #allHeld = 0;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** Makes the call when its turn has come. After `burst` calls at once, they are `intervalMs` apart. */
  run<T>(chat: string, { intervalMs, burst }: Pace, call: () => Promise<T>): Promise<T> {
    const owed = (): number => (this.#due.get(chat) ?? 0) - performance.now();
    const wait = (): number => Math.max(this.#hold(chat), owed() - (burst - 1) * intervalMs);
    return this.#chats.run(chat, async () => {
      for (let ms = wait(); ms > 0; ms = wait()) {
        if (this.#hold(chat) > LONGEST_HOLD_MS) throw new RetryLater(this.#hold(chat));
        await sleep(ms, undefined, { signal: this.#signal });
      }
      postpone(this.#due, chat, Math.max(owed(), 0) + intervalMs);
      return this.#watch(chat, call);
    });
  }

  /** For optional calls, such as typing: skipped while the chat is rate limited, and not counted for the pace. */
  unlessHeld(chat: string, call: () => Promise<void>): Promise<void> {
    return this.#chats.run(chat, async () => (this.#hold(chat) > 0 ? undefined : this.#watch(chat, call)));
  }

  async #watch<T>(chat: string, call: () => Promise<T>): Promise<T> {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof RetryLater) || error.methodOnly) throw error;
      if (error.everywhere) this.#allHeld = Math.max(this.#allHeld, performance.now() + error.afterMs);
      else postpone(this.#held, chat, error.afterMs);
      throw error;
    }
  }

  #hold(chat: string): number {
    return Math.max(this.#allHeld, this.#held.get(chat) ?? 0) - performance.now();
  }
}

/** Records when the chat may be called again, and removes the entry after that time. */
function postpone(times: Map<string, number>, chat: string, ms: number): void {
  const until = performance.now() + ms;
  times.set(chat, until);
  setTimeout(() => times.get(chat) === until && times.delete(chat), ms + 10).unref();
}
