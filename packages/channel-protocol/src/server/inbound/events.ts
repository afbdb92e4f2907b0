import { EventEmitter } from "node:events";
import type { ChannelEvent } from "@hooman/core";
import { parseJson } from "@hooman/core";
import { CAPABILITY, MAX_EVENT_BYTES, METHOD } from "../../vocabulary.ts";
import { ackSchema, type Meta, rejectSchema } from "../../wire-to-server.ts";
import { PermanentError, RetryLater } from "../errors.ts";
import type { Host } from "../host/host.ts";
import { KeyedMutex } from "../keyed-mutex.ts";
import { retry } from "../retry.ts";

const RESEND_AFTER_MS = 5000;

/** Something that happened on the platform. */
export interface OutgoingEvent
  extends Pick<
    ChannelEvent,
    "event" | "private" | "automated" | "guest" | "link" | "head" | "coalesce" | "model" | "fresh"
  > {
  /** Unique within the channel, and the same if the platform delivers the thing again. */
  readonly id: string;
  readonly content: string;
  /** Each `session` is a conversation. Replies and questions come back with this `meta`. */
  readonly meta: Meta;
  /** Paths that `channel.download` returned. */
  readonly attachments?: readonly string[];
  /** For an edit, which has an id of its own: the id of the original message's event. */
  readonly replaces?: string;
  /** The `returnToken` of the tool call that scheduled this. */
  readonly return?: string;
  /** When it was written, by the platform's clock. What was typed before a request is no answer to it. */
  readonly sentAt?: number;
}

/** The kit itself refused an event, so the host has never heard of it. */
export class EventLimitError extends PermanentError {}

/** Sends events until the host has them. A session's next event waits for that, which keeps their order. */
export class EventSender {
  readonly #host: Host;
  readonly #sessions = new KeyedMutex();
  readonly #verdicts = new EventEmitter().setMaxListeners(0);
  readonly #isGuest: (meta: Meta) => Promise<boolean>;

  constructor(host: Host, isGuest: (meta: Meta) => Promise<boolean>) {
    this.#isGuest = isGuest;
    this.#host = host;
    host.connection.on(METHOD.ack, ackSchema, ({ ids }) => {
      for (const id of ids) this.#verdicts.emit(`id:${id}`);
    });
    host.connection.on(METHOD.reject, rejectSchema, ({ id, reason, retry }) => {
      this.#verdicts.emit(`id:${id}`, retry ? new Error(reason) : new PermanentError(reason));
    });
  }

  send(given: OutgoingEvent, signal: AbortSignal): Promise<void> {
    const host = this.#host;
    return this.#sessions.run(given.meta.session ?? "", async () => {
      await host.ready;
      if (!host.listens) throw new PermanentError("This host does not listen to channels.");
      const guest =
        given.guest || (!given.automated && (await retry(() => this.#isGuest(given.meta), signal)));
      const event = guest ? { ...given, guest } : given;
      checkLimits(event);
      if (host.dialect === "claude") return host.connection.notify(METHOD.claudeEvent, forClaude(event));
      if (!host.has(CAPABILITY.ack)) return host.connection.notify(METHOD.event, onWire(event));
      return retry(() => this.#offer(event, signal), signal);
    });
  }

  /** Sends the event once. Resolves on an ack, and rejects on a rejection or when no answer comes in time. */
  async #offer(event: OutgoingEvent, signal: AbortSignal): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const giveUp = (): void => resolve(signal.reason);
    let timer: NodeJS.Timeout | undefined;
    signal.addEventListener("abort", giveUp);
    this.#verdicts.on(`id:${event.id}`, resolve);
    // The wait starts once the host has read the event. Repeats would only pile up behind a host that is slow.
    this.#host.connection.notify(METHOD.event, onWire(event)).then(() => {
      timer = setTimeout(() => resolve(new RetryLater(0)), RESEND_AFTER_MS).unref();
    }, resolve);
    const failure = await promise;
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
    this.#verdicts.off(`id:${event.id}`, resolve);
    if (failure) throw failure;
  }
}

function onWire({ sentAt, ...event }: OutgoingEvent): Record<string, unknown> {
  return { ...event, sent_at: sentAt };
}

/** A host cannot parse an oversized event, so it would never reject it and we would resend it for ever. */
function checkLimits(params: OutgoingEvent): void {
  let line: string;
  try {
    line = JSON.stringify({ params });
    parseJson(line);
  } catch (cause) {
    throw new EventLimitError("The event cannot be sent", { cause });
  }
  if (Buffer.byteLength(line) > MAX_EVENT_BYTES) {
    throw new EventLimitError(`An event may have at most ${MAX_EVENT_BYTES / 2 ** 20} MiB.`);
  }
}

/** Claude Code takes only text and flat strings. */
function forClaude({ id, content, meta, attachments = [], event }: OutgoingEvent): Record<string, unknown> {
  return {
    content: event ? `${content}\n\n${JSON.stringify(event)}` : content,
    meta: {
      message_id: id,
      chat_id: meta.session,
      thread: meta.thread,
      user_id: meta.user,
      ...Object.fromEntries(
        attachments.map((path, index) => [`file_path${index ? `_${index + 1}` : ""}`, path]),
      ),
    },
  };
}
