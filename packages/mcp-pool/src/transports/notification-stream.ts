import { setTimeout as sleep } from "node:timers/promises";
import { backoff } from "@hooman/core";
import { ConnectionError } from "../errors.ts";
import { toConnectionError } from "./http-errors.ts";
import type { TransportListener } from "./transport.ts";

/**
 * Opens the stream on which a streamable HTTP server pushes notifications. The SDK gives up on it after one
 * failure at first, or a few later on, and a channel would then seem well and hear nothing.
 */
export class NotificationStream {
  readonly #listener: TransportListener;
  #wasOpen = false;

  constructor(listener: TransportListener) {
    this.#listener = listener;
  }

  async open(attempt: () => Promise<Response>, signal: AbortSignal | undefined): Promise<Response> {
    for (let failures = 1; ; failures++) {
      const outcome = await attempt().catch(toConnectionError);
      if (!(outcome instanceof ConnectionError)) {
        if (outcome.status < 500 && outcome.status !== 429) return this.#conclude(outcome);
        await outcome.body?.cancel();
      }
      // Whether the whole server is gone is for a ping to say. Until then its open calls go on.
      this.#listener.suspect();
      await sleep(backoff(failures), undefined, { signal });
    }
  }

  /** A server need not offer the stream. One that did and now refuses it needs a new session. */
  #conclude(response: Response): Response {
    if (this.#wasOpen && response.status >= 400) {
      this.#listener.end(new ConnectionError(`no longer serves its notifications (HTTP ${response.status})`));
    }
    this.#wasOpen ||= response.ok;
    return response;
  }
}
