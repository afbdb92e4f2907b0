import type { KeyedMutex } from "../keyed-mutex.ts";
import { retry } from "../retry.ts";

/** For one connection to a platform: takes each chat's live messages in order, after those that the chat missed. */
export class MissedFirst {
  readonly #channel: { log(problem: unknown): void };
  readonly #chats: KeyedMutex;
  readonly #signal: AbortSignal;
  readonly #catchUp: (chat: string) => Promise<void>;
  readonly #taking = new Set<Promise<void>>();
  #caughtUp: Set<string> | "all" = new Set();

  /** `chats` is shared with earlier connections, whose last messages may still be on their way to the disk. */
  constructor(
    channel: { log(problem: unknown): void },
    chats: KeyedMutex,
    signal: AbortSignal,
    catchUp: (chat: string) => Promise<void>,
  ) {
    this.#channel = channel;
    this.#chats = chats;
    this.#signal = signal;
    this.#catchUp = catchUp;
  }

  /** Catches up on the chat unless that is done, and then calls `live`. Both are retried until `signal` aborts. */
  take(chat: string, live?: () => Promise<void>): Promise<void> {
    const attempt = async (): Promise<void> => {
      const done = this.#caughtUp;
      if (done !== "all" && !done.has(chat)) {
        await this.#catchUp(chat);
        done.add(chat);
      }
      await live?.();
    };
    const taken = this.#chats.run(chat, () =>
      retry(attempt, this.#signal, (error) => this.#channel.log(error)),
    );
    this.#taking.add(taken);
    return taken.finally(() => this.#taking.delete(taken));
  }

  /** Says that no other chat has missed anything. */
  finish(): void {
    this.#caughtUp = "all";
  }

  /** Resolves once everything that has been given so far is taken. */
  async settled(): Promise<void> {
    await Promise.all(this.#taking);
  }
}
