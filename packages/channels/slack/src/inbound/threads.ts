import type { Records } from "@hooman/channel-protocol";

const PREFIX = "thread/";
const DAY_MS = 24 * 60 * 60 * 1000;
/** After this much silence it takes a mention to bring the bot back. */
const KEPT_MS = 30 * DAY_MS;
const ACTIVE_MS = 7 * DAY_MS;

interface Thread {
  /** The message that brought the bot in. */
  readonly firstTs: string;
  readonly usedAt: number;
}

const usedWithin = (ms: number, { usedAt }: Thread): boolean => usedAt > Date.now() - ms;

/** The threads in which the bot answers without being mentioned. */
export class Threads {
  readonly #records: Records;

  constructor(records: Records) {
    this.#records = records;
  }

  /** Whether the bot was in the thread when `ts` was written. The history also replays what came before. */
  async joinedBefore(session: string, ts: string): Promise<boolean> {
    const thread = await this.#find(session);
    return thread !== undefined && thread.firstTs < ts;
  }

  async join(session: string, ts: string): Promise<void> {
    const firstTs = (await this.#find(session))?.firstTs ?? ts;
    await this.#records.write({ [PREFIX + session]: { firstTs, usedAt: Date.now() } });
  }

  /** The `ts` of a channel's threads that were used lately. The long silent ones are forgotten on the way. */
  async active(channel: string): Promise<string[]> {
    const prefix = `${PREFIX}${channel}:`;
    const threads = (await this.#records.list(prefix)) as [string, Thread][];
    const silent = threads.filter(([, thread]) => !usedWithin(KEPT_MS, thread));
    if (silent.length > 0) await this.#records.write(Object.fromEntries(silent.map(([key]) => [key, null])));
    return threads
      .filter(([, thread]) => usedWithin(ACTIVE_MS, thread))
      .map(([key]) => key.slice(prefix.length));
  }

  async #find(session: string): Promise<Thread | undefined> {
    const thread = (await this.#records.get(PREFIX + session)) as Thread | undefined;
    return thread && usedWithin(KEPT_MS, thread) ? thread : undefined;
  }
}
