import {
  DiscordAPIError,
  HTTPError,
  type InternalRequest,
  RateLimitError,
  REST,
  type RESTOptions,
  type RequestData,
} from "@discordjs/rest";
import { describeError, PermanentError, PlatformClock, RetryLater } from "@hooman/channel-protocol/server";

const CALL_MS = 30_000;
const UPLOAD_MS = 300_000;
/** The client sits out a rate limit up to this long, which covers a channel's usual five seconds. */
const LONGEST_WAIT_MS = 6000;

export const TOKEN_ADVICE =
  "Discord refused DISCORD_BOT_TOKEN. Get a new one with Reset Token on the application's Bot page, at https://discord.com/developers/applications.";

/** Discord's error codes for things that do not exist. */
export const UNKNOWN = {
  channel: 10_003,
  member: 10_007,
  message: 10_008,
  user: 10_013,
  recipient: 50_033,
} as const;
/** Its codes for a channel that the bot may not see, and for a thing that it may not do there. */
export const FORBIDDEN: readonly number[] = [50_001, 50_013];

/** Discord understood a request and refused it. `code` is one of its JSON error codes. */
export class Refusal extends PermanentError {
  readonly code: number;

  constructor(message: string, code: number) {
    super(message);
    this.code = code;
  }
}

/** For `catch`: turns a refusal with one of these codes, or without codes any refusal, into `undefined`. */
export function ignoreRefusal(...codes: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof Refusal && (codes.length === 0 || codes.includes(error.code)))) throw error;
  };
}

type Route = `/${string}`;
type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Discord's HTTP API within its rate limits, with its failures in the kit's terms. */
export class Rest {
  readonly clock: PlatformClock = new PlatformClock();
  readonly #options: Partial<RESTOptions>;
  #clients: { readonly calls: REST; readonly uploads: REST; readonly epoch: number } | undefined;

  constructor(token: string, api: string) {
    this.#options = {
      api,
      // Given the token itself, @discordjs/rest 2.6 forgets it for good after one 401.
      headers: { Authorization: `Bot ${token}` },
      retries: 0,
      rejectOnRateLimit: ({ route, retryAfter, timeToReset }) =>
        route.endsWith("/typing") || Math.max(retryAfter, timeToReset) > LONGEST_WAIT_MS,
      // The client's own requests would not go through `fetch`, which follows the proxy variables.
      makeRequest: async (url, init) => {
        const response = await fetch(url, init as RequestInit);
        this.clock.observe(response);
        return response as never;
      },
    };
  }

  get<Result>(route: Route, query: Record<string, string | number | undefined> = {}): Promise<Result> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    return this.call("GET", route, { query: new URLSearchParams(given as [string, string][]) });
  }

  async call<Result>(method: Method, fullRoute: Route, data: RequestData = {}): Promise<Result> {
    const request = { ...data, method, fullRoute, auth: false } as InternalRequest;
    try {
      return (await this.#client(data).request(request)) as Result;
    } catch (error) {
      throw translate(error);
    }
  }

  /** @discordjs/rest 2.6 times its limits by the wall clock, so it has to forget them when that is set back. */
  #client({ files }: RequestData): REST {
    const epoch = Date.now() - performance.now();
    const create = (timeout: number): REST => new REST({ ...this.#options, timeout });
    if (this.#clients && epoch > this.#clients.epoch - LONGEST_WAIT_MS)
      this.#clients = { ...this.#clients, epoch };
    else this.#clients = { calls: create(CALL_MS), uploads: create(UPLOAD_MS), epoch };
    return files ? this.#clients.uploads : this.#clients.calls;
  }
}

/** No message names the request's address, which for an interaction holds a token. */
function translate(error: unknown): Error {
  if (error instanceof RateLimitError) {
    const ms = Math.max(error.retryAfter, error.timeToReset);
    return new RetryLater(ms, { everywhere: error.global, methodOnly: !error.global });
  }
  if (error instanceof HTTPError) return new Error(`Discord answered HTTP ${error.status}.`);
  if (!(error instanceof DiscordAPIError))
    return new Error(`Discord could not be reached (${describeError(error)}).`);
  // Not permanent, so that replies wait for a new token.
  if (error.status === 401) return new Error(TOKEN_ADVICE);
  if (error.status === 413) return new PermanentError("The file is larger than Discord takes in this chat.");
  // Without a code the answer is not Discord's own, but that of a proxy or of Cloudflare.
  if (typeof error.code !== "number")
    return new Error(`The way to Discord is barred (HTTP ${error.status}).`);
  return new Refusal(`Discord refused: ${error.message.replaceAll("\n", " ")} (${error.code}).`, error.code);
}
