import { httpFailure, PermanentError, PlatformClock, RetryLater } from "@hooman/channel-protocol/server";
import {
  type Logger,
  LogLevel,
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebClient,
  type WebClientOptions,
} from "@slack/web-api";
import * as z from "zod";

const CALL_TIMEOUT_MS = 30_000;
const TRANSFER_TIMEOUT_MS = 5 * 60_000;

const BAD_TOKEN =
  /^(invalid_auth|not_authed|token_expired|token_revoked|account_inactive|not_allowed_token_type)$/;
const TRANSIENT =
  /^(internal_error|fatal_error|service_unavailable|request_timeout|ratelimited|team_added_to_org|org_login_required)$/;
const ADVICE: Readonly<Record<string, string>> = {
  not_in_channel: "Invite the app to the channel with /invite.",
  channel_not_found: "Use a channel's id, not its name, and invite the app to it.",
  cant_update_message: "The app can edit only its own messages.",
  cant_delete_message: "The app can delete only its own messages.",
};

const ignore = (): void => {};

/** The SDK's own logger writes to stdout, which belongs to the host. Its failures reach us as errors. */
export const silentLogger: Logger = {
  ...{ debug: ignore, info: ignore, warn: ignore, error: ignore, setLevel: ignore, setName: ignore },
  getLevel: () => LogLevel.ERROR,
};

/** Left alone, the SDK would wait without limit and retry for half an hour. The kit does the retrying. */
export function clientOptions(slackApiUrl: string): WebClientOptions {
  return { slackApiUrl, timeout: CALL_TIMEOUT_MS, retryConfig: { retries: 0 }, rejectRateLimitedCalls: true };
}

/** Slack refused a call, and a retry would not help. `code` is Slack's own, such as `not_in_channel`. */
export class SlackError extends PermanentError {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** For `.catch`: turns a `SlackError` whose code matches into `undefined`, and rethrows any other error. */
export function ignoreErrors(code: RegExp): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof SlackError && code.test(error.code))) throw error;
  };
}

/** Turns the SDK's error into one that names the fix, and tells the kit whether to try again. */
export function translateError(error: unknown, method: string, tokenVariable: string): unknown {
  if (error instanceof WebAPIRateLimitedError)
    return new RetryLater(error.retryAfter * 1000, { methodOnly: true });
  if (error instanceof WebAPIHTTPError && error.statusCode === 404)
    return new SlackError(
      "unknown_method",
      `There is no ${method} at SLACK_API_URL. Slack's own ends in /api.`,
    );
  if (!(error instanceof WebAPIPlatformError)) return error;
  const { error: code, needed } = error.data as { error: string; needed?: string };
  const refused = `Slack refused ${method}: ${code.slice(0, 200)}.`;
  if (BAD_TOKEN.test(code)) return new Error(`${refused} Put a current token in ${tokenVariable}.`);
  // The SDK reports a page that is not JSON, such as a proxy's, as if it were an error code.
  if (TRANSIENT.test(code) || !/^\w+$/.test(code)) return new Error(refused);
  const scope = `Add the scope ${needed} to the token in ${tokenVariable}, and install the app again.`;
  return new SlackError(code, `${refused} ${code === "missing_scope" ? scope : (ADVICE[code] ?? "")}`.trim());
}

/** Makes a call, perhaps more than once. With no result, a list ends. */
type Attempt = <Result>(call: () => Promise<Result>) => Promise<Result | undefined>;

const cursorSchema = z.object({ response_metadata: z.object({ next_cursor: z.string().optional() }) });

/** Slack's Web API, as our bot. */
export class SlackApi {
  readonly clock: PlatformClock = new PlatformClock();
  readonly #client: WebClient;
  readonly #token: string;
  readonly #origin: string;
  /** Slack limits each method separately. */
  readonly #pausedUntil = new Map<string, number>();

  constructor(token: string, url: string) {
    const observed: WebClientOptions["fetch"] = async (address, init) => {
      const response = await fetch(address, init);
      this.clock.observe(response);
      return response;
    };
    this.#client = new WebClient(token, { ...clientOptions(url), logger: silentLogger, fetch: observed });
    this.#token = token;
    this.#origin = new URL(url).origin;
  }

  /** Makes one attempt, and returns the fields in `shape`, and the `cursor` of the next page if there is one. */
  async call<Shape extends z.ZodRawShape>(
    method: string,
    args: Record<string, unknown>,
    shape?: Shape,
  ): Promise<z.output<z.ZodObject<Shape>> & { cursor?: string }> {
    const pause = (this.#pausedUntil.get(method) ?? 0) - performance.now();
    if (pause > 0) throw new RetryLater(pause, { methodOnly: true });
    const result = await this.#client.apiCall(method, args).catch((cause) => {
      const error = translateError(cause, method, "SLACK_BOT_TOKEN");
      if (error instanceof RetryLater) this.#pausedUntil.set(method, performance.now() + error.afterMs);
      throw error;
    });
    const cursor = cursorSchema.parse(result).response_metadata.next_cursor || undefined;
    const { data, error } = z.object(shape).safeParse(result);
    // The call has taken effect, and would get the same answer again.
    if (error)
      throw new SlackError(
        "unreadable",
        `Slack's answer to ${method} is unreadable. ${z.prettifyError(error)}`,
      );
    return { ...data, cursor };
  }

  /** Every item of the list under `key`. A page is fetched only when it is reached, by way of `attempt`. */
  async *all<Item>(
    method: string,
    args: object,
    key: string,
    item: z.ZodType<Item>,
    attempt: Attempt = (call) => call(),
  ): AsyncGenerator<Item> {
    let cursor: string | undefined;
    do {
      const page = await attempt(() =>
        this.call(method, { limit: 200, ...args, cursor }, { [key]: z.array(item) }),
      );
      yield* page?.[key] ?? [];
      cursor = page?.cursor;
    } while (cursor);
  }

  /** A shared file can be a link to any site, and the token must go to none but Slack. */
  async download(url: string, type: string | undefined): Promise<Response> {
    const { origin } = new URL(url);
    if (origin !== this.#origin && !/^https:\/\/[\w.-]+\.slack(-gov)?\.com$/.test(origin)) {
      throw new PermanentError(`It is kept outside Slack, at ${url}`);
    }
    const headers = { authorization: `Bearer ${this.#token}` };
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) });
    if (
      response.ok &&
      // Canvases are HTML too.
      !/^(text\/html|application\/vnd\.slack-)/.test(type ?? "") &&
      response.headers.get("content-type")?.startsWith("text/html")
    ) {
      await response.body?.cancel();
      throw new PermanentError(
        "Slack sent its sign-in page. Add the scope files:read, and install the app again.",
      );
    }
    return response;
  }

  /** Returns the file's id. The SDK's `uploadV2` would send the token along to the upload address. */
  async upload(file: File, to: { channel: string; thread_ts?: string }): Promise<string> {
    const channel_id = /^[UW]/.test(to.channel) ? await this.#directChannel(to.channel) : to.channel;
    const { upload_url, file_id } = await this.call(
      "files.getUploadURLExternal",
      { filename: file.name, length: file.size },
      { upload_url: z.string(), file_id: z.string() },
    );
    const signal = AbortSignal.timeout(TRANSFER_TIMEOUT_MS);
    const response = await fetch(upload_url, { method: "POST", body: file, signal });
    await response.body?.cancel();
    if (!response.ok) throw httpFailure(response, `Slack refused the upload with status ${response.status}.`);
    const files = [{ id: file_id, title: file.name }];
    await this.call("files.completeUploadExternal", {
      files,
      channel_id,
      thread_ts: to.thread_ts,
    });
    return file_id;
  }

  /** `chat.postMessage` takes a user's id for their direct messages, but the `files` methods do not. */
  async #directChannel(user: string): Promise<string> {
    const opened = { channel: z.object({ id: z.string() }) };
    return (await this.call("conversations.open", { users: user }, opened)).channel.id;
  }
}
