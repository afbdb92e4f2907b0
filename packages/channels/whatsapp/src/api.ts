import { httpFailure, PermanentError, PlatformClock, RetryLater } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { addressOf } from "./person-id.ts";

const CALL_TIMEOUT_MS = 30_000;
const TRANSFER_TIMEOUT_MS = 5 * 60_000;

export const WINDOW_CLOSED =
  "More than 24 hours have passed since this person's last message. Until they write again, only a template reaches them.";

/** Meta says to go by the code, not by the HTTP status: most of its rate limits arrive as 400. */
const PAIR_RATE_LIMIT = 131056;
const ACCOUNT_RATE_LIMITS = [4, 80007, 130429];
const TRANSIENT = [1, 2, 131000, 131016, 133004];
const BAD_TOKEN = [0, 190];
const ADVICE: Readonly<Record<number, string>> = {
  10: "Give the token the permission whatsapp_business_messaging.",
  200: "Give the token the permission whatsapp_business_messaging.",
  131026: "The number may not be on WhatsApp.",
  131030: "A test number writes only to the recipients listed on the app's API Setup page.",
  131042: "Add a payment method to the account in WhatsApp Manager. Replies past 1,000 a month need one.",
  131047: WINDOW_CLOSED,
  132001: "Check the template's name and language, and that it is approved.",
};

/** An error as a response gives it, or later a webhook. */
export const apiErrorSchema = z.object({
  code: z.number(),
  message: z.string().optional(),
  title: z.string().optional(),
  error_data: z.object({ details: z.string().optional() }).optional(),
});

export function describeApiError({
  code,
  message,
  title,
  error_data,
}: z.output<typeof apiErrorSchema>): string {
  const advice = BAD_TOKEN.includes(code)
    ? "Put a current token in WHATSAPP_ACCESS_TOKEN. A system user's token need not expire."
    : ADVICE[code];
  return [`WhatsApp error ${code}:`, error_data?.details ?? message ?? title, advice]
    .filter(Boolean)
    .join(" ");
}

export interface ApiOptions {
  readonly url: string;
  readonly token: string;
  readonly numberId: string;
  /** Hears after each call whether the token was refused. */
  onToken(refusal: Error | undefined): void;
  /** Hears of each message that Meta has accepted. It must not throw. */
  onSent(person: string, id: string, type: string, content: object): Promise<void>;
}

/** The Cloud API, as one business number. Each method makes one attempt. */
export class WhatsAppApi {
  readonly url: string;
  readonly #options: ApiOptions;
  readonly clock = new PlatformClock();

  constructor(options: ApiOptions) {
    this.url = options.url;
    this.#options = options;
  }

  get(path: string): Promise<unknown> {
    return this.#call(path);
  }

  /** The time by Meta's clock, which costs a call. */
  async now(): Promise<number> {
    await this.ownNumber();
    return this.clock.now();
  }

  /** The number as people see it. Throws unless the token is good for it. */
  async ownNumber(): Promise<string | undefined> {
    const advice = "Check WHATSAPP_PHONE_NUMBER_ID: it is an id, not the number.";
    const result = await this.#call(`${this.#options.numberId}?fields=display_phone_number`).catch(
      (error) => {
        throw error instanceof PermanentError ? new PermanentError(`${error.message} ${advice}`) : error;
      },
    );
    return z.object({ display_phone_number: z.string().optional() }).parse(result).display_phone_number;
  }

  /** Sends `content` as a message of this `type`. It can still fail later, which a webhook reports. */
  async send(person: string, type: string, content: object): Promise<{ message_id: string | undefined }> {
    const message = { recipient_type: "individual", ...addressOf(person), type, [type]: content };
    const result = await this.#post(message);
    const { messages } = z.object({ messages: z.array(z.object({ id: z.string() })) }).parse(result);
    const message_id = messages[0]?.id;
    if (message_id) await this.#options.onSent(person, message_id, type, content);
    return { message_id };
  }

  /** Marks a message as read, and shows typing for 25 seconds or until we send. */
  async showTyping(messageId: string): Promise<void> {
    await this.#post({ status: "read", message_id: messageId, typing_indicator: { type: "text" } });
  }

  /** Returns the id by which a message can carry the file. */
  async upload(file: File, type: string): Promise<string> {
    const body = new FormData();
    body.set("messaging_product", "whatsapp");
    body.set("type", type);
    body.set("file", new File([file], file.name, { type }));
    const signal = AbortSignal.timeout(TRANSFER_TIMEOUT_MS);
    const result = await this.#call(`${this.#options.numberId}/media`, { method: "POST", body, signal });
    return z.object({ id: z.string() }).parse(result).id;
  }

  /** The address of a file lasts five minutes, so it is asked for at each attempt. */
  async download(mediaId: string): Promise<Response> {
    const { url } = z.object({ url: z.url() }).parse(await this.#call(encodeURIComponent(mediaId)));
    const { origin } = new URL(url);
    const metas = /^https:\/\/[\w.-]+\.(fbsbx\.com|facebook\.com|whatsapp\.net)$/.test(origin);
    if (!metas && origin !== new URL(this.#options.url).origin) {
      throw new PermanentError(`Its address is at ${origin}, which is not Meta's.`);
    }
    return this.#fetch(url, { signal: AbortSignal.timeout(TRANSFER_TIMEOUT_MS) });
  }

  #post(message: object): Promise<unknown> {
    const body = JSON.stringify({ messaging_product: "whatsapp", ...message });
    const headers = { "content-type": "application/json" };
    return this.#call(`${this.#options.numberId}/messages`, { method: "POST", headers, body });
  }

  #fetch(url: string, init: RequestInit): Promise<Response> {
    const headers = { ...init.headers, authorization: `Bearer ${this.#options.token}` };
    return fetch(url, { signal: AbortSignal.timeout(CALL_TIMEOUT_MS), ...init, headers });
  }

  async #call(path: string, init: RequestInit = {}): Promise<unknown> {
    const response = await this.#fetch(`${this.#options.url}/${path}`, init);
    this.clock.observe(response);
    if (response.ok) {
      this.#options.onToken(undefined);
      return response.json();
    }
    // A proxy's error page is not JSON, and then the status has to do.
    const apiError = z.object({ error: apiErrorSchema }).safeParse(await response.json().catch(() => null))
      .data?.error;
    if (!apiError) throw httpFailure(response, `WhatsApp answered with status ${response.status}.`);
    const message = describeApiError(apiError);
    if (apiError.code === PAIR_RATE_LIMIT) throw new RetryLater(6000, { message });
    if (ACCOUNT_RATE_LIMITS.includes(apiError.code) && !response.headers.has("retry-after")) {
      throw new RetryLater(10_000, { message, everywhere: true });
    }
    if (BAD_TOKEN.includes(apiError.code)) this.#options.onToken(new Error(message));
    throw [...BAD_TOKEN, ...TRANSIENT].includes(apiError.code)
      ? new Error(message)
      : httpFailure(response, message);
  }
}
