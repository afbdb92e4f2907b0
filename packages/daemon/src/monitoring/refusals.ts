import type { ChannelHost, Rejection } from "@hooman/channel-host";
import type { Config } from "@hooman/config";
import type { ChannelEvent, Origin } from "@hooman/core";
import type { Refusal } from "@hooman/dashboard/model";
import { forChat, type Router, routeFor } from "@hooman/router";

/** A server resends within half a minute, so after a longer silence it has given the event up. */
const SHOWN_MS = { "for now": 120_000, "for good": 3_600_000, budget: 3_600_000 };
/** An event that is stored this soon after all is not worth a notice. */
const GRACE_MS = 3000;
const QUIET_MS = 10 * 60_000;
const MAX_CHATS = 1000;
const KEPT =
  "Your message could not be stored just now, and is tried again until it is. The operator can see why in `hooman status`.";

interface Entry {
  readonly refusal: Refusal;
  readonly at: number;
  readonly event?: ChannelEvent;
}

/** Keeps track of the events that were turned away, for the status, and tells the chats that they concern. */
export class Refusals {
  readonly #host: ChannelHost;
  readonly #config: () => Config;
  readonly #entries = new Map<string, Entry>();
  /** The chats that are about to be told, or were lately. Each entry ends with its timer. */
  readonly #chats = new Map<string, { event?: ChannelEvent; timer: NodeJS.Timeout }>();

  constructor(host: ChannelHost, router: Router, config: () => Config) {
    this.#host = host;
    this.#config = config;
    host.on("rejected", (server, rejection) => this.#rejected(server, rejection));
    host.on("accepted", (_server, events) => this.#accepted(events));
    // The router tells the chats of this one.
    router.on(
      "held",
      ({ origin }, hold, reason) =>
        hold === "budget" && this.#note({ server: origin.server, kind: hold, reason }),
    );
  }

  list(): Refusal[] {
    for (const [key, { refusal, at }] of this.#entries)
      if (performance.now() - at > SHOWN_MS[refusal.kind]) this.#entries.delete(key);
    return Array.from(this.#entries.values(), ({ refusal }) => refusal);
  }

  #note(refusal: Refusal, event?: ChannelEvent): void {
    this.#entries.set(`${refusal.kind} ${refusal.server}`, { refusal, at: performance.now(), event });
  }

  #rejected(server: string, { reason, retry, event }: Rejection): void {
    this.#note({ server, kind: retry ? "for now" : "for good", reason }, retry ? event : undefined);
    if (retry && event?.takesReplies && !event.automated) this.#tell(event.origin, KEPT, event);
    const { escalateTo } = routeFor(this.#config().routes, event?.origin ?? { server });
    // The host masks secrets in whatever it sends.
    const text = `An event of ${server} ${retry ? "cannot be stored for now" : "was refused"}: ${forChat(reason, String)}`;
    if (escalateTo) this.#tell(escalateTo, text, retry ? event : undefined, [server, retry]);
  }

  #accepted(events: readonly ChannelEvent[]): void {
    const isAmong = (one: ChannelEvent | undefined): boolean =>
      one !== undefined &&
      events.some((event) => event.id === one.id && event.origin.server === one.origin.server);
    for (const [key, { event }] of this.#entries) if (isAmong(event)) this.#entries.delete(key);
    for (const [key, { event, timer }] of this.#chats) {
      if (!isAmong(event)) continue;
      clearTimeout(timer);
      this.#chats.delete(key);
    }
  }

  #tell(chat: Origin, text: string, event: ChannelEvent | undefined, topic?: unknown): void {
    const key = JSON.stringify([chat.server, chat.session, topic]);
    if (this.#chats.has(key) || this.#chats.size >= MAX_CHATS) return;
    const post = (): void => {
      this.#chats.set(key, { timer: setTimeout(() => this.#chats.delete(key), QUIET_MS).unref() });
      // A channel that cannot post has its own line in the status.
      this.#host.say(chat, text).catch(() => {});
    };
    this.#chats.set(key, { event, timer: setTimeout(post, GRACE_MS).unref() });
  }
}
