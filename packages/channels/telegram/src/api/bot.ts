import { openAsBlob } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { isAbsolute } from "node:path";
import { describeError, PermanentError, PlatformClock, RetryLater } from "@hooman/channel-protocol/server";
import type { ApiError } from "grammy/types";
import { Api, HttpError, type Transformer } from "grammy/web";
import type { Migrations } from "./migrations.ts";
import { fetchFile, fetchJson } from "./transport.ts";

export const TELEGRAM_API = "https://api.telegram.org";
/** A long poll takes 30 s. */
const CALL_SECONDS = 45;
const UPLOAD_SECONDS = 600;
const CONFLICT_PAUSE_MS = 2000;

/** Telegram does not know the token. It is not a `PermanentError`, so replies wait for a new one. */
export class InvalidTokenError extends Error {}

/** The Bot API, with its failures in the kit's terms. */
export interface Bot {
  readonly api: Api;
  readonly clock: PlatformClock;
  /** The same, with the patience for a large file. */
  readonly uploads: Api;
  /** The number before the token's colon, which is no secret. */
  readonly id: string;
  fetchFile(fileId: string, signal: AbortSignal): Promise<Response>;
}

export function connect(token: string, apiRoot: string, migrations: Migrations): Bot {
  const clock = new PlatformClock();
  const observed: typeof fetchJson = async (url, call) => {
    const response = await fetchJson(url, call);
    clock.observe(response);
    return response;
  };
  const client = (timeoutSeconds: number): Api => {
    const api = new Api(token, { apiRoot, timeoutSeconds, fetch: observed as never });
    api.config.use(migrations.follow, translateErrors);
    return api;
  };
  const api = client(CALL_SECONDS);
  return {
    api,
    clock,
    uploads: client(UPLOAD_SECONDS),
    id: token.slice(0, token.indexOf(":")),
    async fetchFile(fileId, signal) {
      const { file_path: path = "" } = await api.getFile(fileId);
      if (!isAbsolute(path) || apiRoot === TELEGRAM_API)
        return fetchFile(`${apiRoot}/file/bot${token}/${path}`, signal);
      return readLocalFile(path);
    },
  };
}

/**
 * A self-hosted Bot API server in `--local` mode serves no files, and names them by their path on its disk.
 * Reading what it names gives it no new power: it could already write to the agent as an operator.
 */
async function readLocalFile(path: string): Promise<Response> {
  // The cause is left out, because the path holds the bot's token.
  const isFile = await access(path, constants.R_OK).then(
    async () => (await stat(path)).isFile(),
    () => false,
  );
  if (isFile) return new Response(await openAsBlob(path));
  throw new PermanentError(
    "The Bot API server keeps it on its own disk. Give Hooman read access to that server's --dir, under the same path.",
  );
}

/** grammY 1.46 types its signals as those of a polyfill, and takes Node's own all the same. */
export function forGrammy(signal: AbortSignal): Parameters<Api["getMe"]>[0] {
  return signal as never;
}

const translateErrors: Transformer = async (call, method, payload, signal) => {
  const response = await call(method, payload, signal).catch((error) => {
    if (!(error instanceof HttpError)) throw error;
    const { code } = error.error as NodeJS.ErrnoException;
    throw new Error(`Telegram could not be reached for ${method} (${code ?? describeError(error.error)}).`);
  });
  if (response.ok) return response;
  throw toError(method, response);
};

function toError(method: string, { error_code: code, description, parameters }: ApiError): Error {
  if (code === 401 || (code === 404 && method === "getMe")) {
    return new InvalidTokenError(
      "Telegram refused TELEGRAM_BOT_TOKEN. Get the bot's token from @BotFather with /token.",
    );
  }
  if (code === 409) {
    const message = /webhook/i.test(description)
      ? "This bot has a webhook, so it cannot be polled (409). Call the Bot API's deleteWebhook, or use another bot."
      : "Another program is polling with this bot's token (409). Stop it, or use another bot.";
    return new RetryLater(CONFLICT_PAUSE_MS, { message });
  }
  if (code === 429) return new RetryLater((parameters?.retry_after ?? 5) * 1000);
  const message = `Telegram refused ${method}: ${description}`;
  return code >= 400 && code < 500 ? new PermanentError(message) : new Error(message);
}
