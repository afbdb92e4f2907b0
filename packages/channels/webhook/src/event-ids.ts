import type { Records } from "@hooman/channel-protocol";
import { KeyedMutex, noteRecent, readRecent } from "@hooman/channel-protocol/server";
import type { Delivery } from "./authenticate.ts";

const RETRY_WITHIN_MS = 5 * 60_000;

/** Gives each delivery the id of its event. The host runs an id once in seven days. */
export class EventIds {
  readonly #records: Records;
  readonly #bodies = new KeyedMutex();

  constructor(records: Records) {
    this.#records = records;
  }

  /** The same body within five minutes is a retry. Later it is a new event, such as the next night's alert. */
  async of(hook: string, { id, bodyOnly }: Delivery): Promise<string> {
    const key = `${hook}:${id}`;
    if (!bodyOnly) return key;
    return this.#bodies.run(key, async () => {
      const now = Date.now();
      const first = (await readRecent(this.#records, key)) as number | undefined;
      // The clock may have gone back since.
      if (first !== undefined && Math.abs(now - first) < RETRY_WITHIN_MS) return `${key}@${first}`;
      await this.#records.write(noteRecent(key, now));
      return `${key}@${now}`;
    });
  }
}
