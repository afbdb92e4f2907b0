import { RetryLater } from "@hooman/channel-protocol/server";

const BURST = 5;
const INTERVAL_MS = 2000;

/**
 * Slack allows a whole workspace about 50 calls of `chat.update` a minute. All drafts together get 35 of them,
 * which leaves the rest for finished answers and for retiring buttons.
 */
export class DraftBudget {
  /** When all that has been spent is earned again. */
  #evenAt = 0;

  /** Throws `RetryLater` if there is no call to spare. */
  spend(): void {
    const now = performance.now();
    const wait = this.#evenAt - now - (BURST - 1) * INTERVAL_MS;
    if (wait > 0) throw new RetryLater(wait, { methodOnly: true });
    this.#evenAt = Math.max(this.#evenAt, now) + INTERVAL_MS;
  }
}
