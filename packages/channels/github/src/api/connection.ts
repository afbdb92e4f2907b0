import { PlatformClock, RetryLater } from "@hooman/channel-protocol/server";
import { type Circumstances, failureOf, rateLimit } from "./refusals.ts";

const CALL_TIMEOUT_MS = 30_000;
const FORGIVEN_AFTER_MS = 10 * 60_000;

export interface Call {
  readonly token: string;
  readonly method?: "POST" | "DELETE";
  readonly body?: object;
  readonly etag?: string;
}

/** Makes single requests, and none while GitHub wants a pause: it bans those who go on. */
export class Connection {
  readonly clock: PlatformClock = new PlatformClock();
  readonly #url: string;
  readonly #renewal: string;
  #pausedUntil = 0;
  #limited = 0;

  constructor(url: string, renewal: string) {
    this.#url = url;
    this.#renewal = renewal;
  }

  /** Returns a success, a 304 or the 302 of a download. Anything else is thrown. */
  async request(path: string, { token, method, body, etag }: Call): Promise<Response> {
    const pause = this.#pausedUntil - performance.now();
    if (pause > 0) throw new RetryLater(pause, { everywhere: true });
    // An enterprise server has /api/graphql beside /api/v3.
    const base = path === "graphql" ? this.#url.replace(/\/v3$/, "") : this.#url;
    const response = await fetch(`${base}/${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${token}`,
        "user-agent": "hooman",
        "x-github-api-version": "2022-11-28",
        ...(body && { "content-type": "application/json" }),
        ...(etag && { "if-none-match": etag }),
      },
      // An issue that was transferred redirects to its new repository, which may be one that we must not read.
      redirect: "manual",
      signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    });
    this.clock.observe(response);
    if (!response.ok && ![302, 304].includes(response.status))
      throw this.#obey(await failureOf(response, this.#circumstances));
    return response;
  }

  /** For GraphQL, which reports a spent quota in the body of a 200. */
  pauseAfter({ headers }: Response): Error {
    return this.#obey(rateLimit(headers, this.#circumstances));
  }

  get #circumstances(): Circumstances {
    const isRecent = performance.now() - this.#pausedUntil < FORGIVEN_AFTER_MS;
    return { now: this.clock.now(), limited: isRecent ? this.#limited : 0, renewal: this.#renewal };
  }

  #obey(error: Error): Error {
    if (error instanceof RetryLater) {
      this.#limited = this.#circumstances.limited + 1;
      this.#pausedUntil = performance.now() + error.afterMs;
    }
    return error;
  }
}
