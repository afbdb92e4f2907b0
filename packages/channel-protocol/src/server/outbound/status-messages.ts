import { randomUUID } from "node:crypto";
import type { Meta } from "../../wire-to-server.ts";
import { describeError, RetryLater } from "../errors.ts";
import type { Host } from "../host/host.ts";
import { retry } from "../retry.ts";
import type { StatusChat, StatusDetails } from "./chat.ts";
import type { ChatWriter } from "./chat-writer.ts";

const PREFIX = "status/";
const REMOVE_WITHIN_MS = 5 * 60 * 1000;

interface Posted {
  readonly meta: Meta;
  readonly handle: unknown;
}

/** A message that was about to be posted. */
interface Attempted {
  readonly meta: Meta;
  readonly key: string;
}

interface Entry {
  readonly key: string;
  text: string;
  draft?: string;
  shownAt: number;
  busy: boolean;
  posted: Promise<Posted | undefined>;
}

/** Keeps one message for each turn that says how it stands, and takes it away when the turn ends. */
export class StatusMessages {
  readonly #host: Host;
  readonly #writer: ChatWriter;
  readonly #chat: StatusChat;
  readonly #entries = new Map<string, Entry>();
  #sweeping: Promise<void> | undefined;

  constructor(host: Host, writer: ChatWriter, chat: StatusChat) {
    this.#host = host;
    this.#writer = writer;
    this.#chat = chat;
  }

  has(id: string): boolean {
    return this.#entries.has(id);
  }

  /** Call it as often as you like. What comes too soon after the last call to the platform is left out. */
  show(id: string, meta: Meta, text: string, draft?: string): void {
    const entry: Entry = this.#entries.get(id) ?? {
      key: randomUUID(),
      text: "",
      shownAt: Number.NEGATIVE_INFINITY,
      busy: false,
      posted: this.sweep().then(() => undefined),
    };
    this.#entries.set(id, entry);
    const interval = this.#chat.intervalMs?.(this.#writer.chatOf(meta)) ?? 0;
    const isShown = entry.text === text && entry.draft === draft;
    if (entry.busy || isShown || performance.now() - entry.shownAt < interval) return;
    entry.busy = true;
    entry.posted = entry.posted.then(async (earlier) => {
      const posted = await this.#write(id, meta, text, { key: entry.key, draft }, earlier).catch((error) => {
        // After any other failure the same text is not tried again, since its message may have been posted.
        if (error instanceof RetryLater) ({ text, draft } = entry);
        else this.#log(error);
        return earlier;
      });
      Object.assign(entry, { text, draft, shownAt: performance.now(), busy: false });
      return posted;
    });
  }

  remove(id: string): void {
    const entry = this.#entries.get(id);
    this.#entries.delete(id);
    void entry?.posted.then((posted) => posted && this.#remove(PREFIX + id, posted));
  }

  /** Removes, once, the messages that an earlier process left behind. */
  sweep(): Promise<void> {
    this.#sweeping ??= this.#chat.remove
      ? this.#host.records.list(PREFIX).then(
          (records) => {
            for (const [key, posted] of records) void this.#remove(key, posted as Posted | Attempted);
          },
          (error) => this.#log(error),
        )
      : Promise.resolve();
    return this.#sweeping;
  }

  async #write(
    id: string,
    meta: Meta,
    text: string,
    details: StatusDetails,
    posted: Posted | undefined,
  ): Promise<Posted | undefined> {
    const chat = this.#chat;
    if (posted) {
      if (chat.edit)
        await this.#writer.paced(meta, async () => chat.edit?.(meta, posted.handle, text, details));
      return posted;
    }
    if (chat.idempotent) await this.#note(id, { meta, key: details.key });
    // The turn may end while this waits for the chat.
    const post = async (): Promise<Posted | undefined> =>
      this.has(id) ? { meta, handle: await chat.post(meta, text, details) } : undefined;
    const made = await this.#writer.paced(meta, post);
    if (made ? chat.remove : chat.idempotent) await this.#note(id, made ?? null);
    return made;
  }

  #note(id: string, message: Posted | Attempted | null): Promise<void> {
    return this.#host.records.write({ [PREFIX + id]: message }).catch((error) => this.#log(error));
  }

  async #remove(key: string, message: Posted | Attempted): Promise<void> {
    const { meta } = message;
    const chat = this.#chat;
    if (!chat.remove) return;
    const { signal, records } = this.#host;
    const find = (): unknown =>
      "key" in message ? chat.post(meta, "…", { key: message.key }) : message.handle;
    const remove = (): Promise<unknown> =>
      this.#writer.paced(meta, async () => chat.remove?.(meta, await find()));
    await retry(remove, AbortSignal.any([signal, AbortSignal.timeout(REMOVE_WITHIN_MS)])).catch((error) =>
      this.#log(error),
    );
    if (!signal.aborted && !this.has(key.slice(PREFIX.length)))
      await records.write({ [key]: null }).catch((error) => this.#log(error));
  }

  #log(error: unknown): void {
    this.#host.log(`Could not show how a turn stands: ${describeError(error)}`);
  }
}
