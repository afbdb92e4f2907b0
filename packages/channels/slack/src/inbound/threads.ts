import type { PlatformClock } from "@hooman/channel-protocol/server";
import type { Records } from "@hooman/core";
import { millisecondsOf } from "../session.ts";

const PREFIX = "thread/";
const DAY_MS = 24 * 60 * 60 * 1000;
/** After this much silence it takes a mention to bring the bot back. */
const KEPT_MS = 30 * DAY_MS;
const ACTIVE_MS = 7 * DAY_MS;

interface Thread {
  /** The message that brought the bot in. */
  readonly firstTs: string;
  /** When the latest message was written, by Slack's clock. */
  readonly usedAt: number;
}

/** The threads in which the bot answers without being mentioned. */
export class Threads {
  readonly #records: Records;
  readonly #clock: PlatformClock;

  constructor(records: Records, clock: PlatformClock) {
    this.#records = records;
    this.#clock = clock;
  }

  /** Whether the bot was in the thread when `ts` was written. The history also replays what came before. */
  async joinedBefore(session: string, ts: string): Promise<boolean> {
    const thread = await this.#find(session, ts);
    return thread !== undefined && thread.firstTs < ts;
  }

  async join(session: string, ts: string): Promise<void> {
    const { firstTs = ts, usedAt = 0 } = (await this.#find(session, ts)) ?? {};
    await this.#records.write({
      [PREFIX + session]: { firstTs, usedAt: Math.max(usedAt, millisecondsOf(ts)) },
    });
  }

  /** The `ts` of a channel's threads that were used lately. The long silent ones are forgotten on the way. */
  async active(channel: string): Promise<string[]> {
    const prefix = `${PREFIX}${channel}:`;
    const now = this.#clock.now();
    const threads = (await this.#records.list(prefix)) as [string, Thread][];
    const silent = threads.filter(([, { usedAt }]) => usedAt <= now - KEPT_MS);
    if (silent.length > 0) await this.#records.write(Object.fromEntries(silent.map(([key]) => [key, null])));
    return threads
      .filter(([, { usedAt }]) => usedAt > now - ACTIVE_MS)
      .map(([key]) => key.slice(prefix.length));
  }

  async #find(session: string, ts: string): Promise<Thread | undefined> {
    const thread = (await this.#records.get(PREFIX + session)) as Thread | undefined;
    return thread && thread.usedAt > millisecondsOf(ts) - KEPT_MS ? thread : undefined;
  }
}
