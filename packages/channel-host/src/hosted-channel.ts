import { CAPABILITY, METHOD, type StatusParams, statusSchema } from "@hooman/channel-protocol";
import type { Reply, ServerView } from "@hooman/core";
import { nearestName } from "@hooman/core";
import type { EventEmitter } from "eventemitter3";
import { type Dialect, dialectOf } from "./dialect.ts";
import { copyAttachments } from "./inbound/attachments.ts";
import { Intake } from "./inbound/intake.ts";
import { readEvent, reasonOf } from "./inbound/read-event.ts";
import { readResponse } from "./inquiries.ts";
import type { ChannelHostEvents, ChannelHostOptions } from "./options.ts";
import type { ChatRedactor } from "./outbound/chat-redactor.ts";
import { OutboxWorker } from "./outbound/outbox-worker.ts";
import { ProgressThrottle } from "./outbound/progress-throttle.ts";
import { progressParams, ReplySender } from "./outbound/send-reply.ts";
import type { Link } from "./servers.ts";

const EVENT_METHODS = new Map<string, Dialect["channel"]>([
  [METHOD.event, CAPABILITY.channel],
  [METHOD.claudeEvent, CAPABILITY.claudeChannel],
]);

/** The host's state for one server. It is created at the first handshake and survives reconnects. */
export class HostedChannel {
  readonly link: Link;
  readonly intake: Intake;
  readonly replies: OutboxWorker;
  readonly progress: ProgressThrottle;
  /** One attempt, outside the outbox. */
  readonly send: (reply: Reply, signal: AbortSignal) => Promise<void>;
  dialect: Dialect;
  connected = true;
  /** What it last said of its own health, on this connection. */
  status: StatusParams | undefined;
  readonly #options: ChannelHostOptions;
  readonly #events: EventEmitter<ChannelHostEvents>;

  constructor(
    link: Link,
    view: ServerView,
    options: ChannelHostOptions,
    events: EventEmitter<ChannelHostEvents>,
    redactor: ChatRedactor,
  ) {
    const { server } = link;
    const sender = new ReplySender(link);
    const { now = Date.now } = options;
    const report = (problem: string): void => void events.emit("problem", server, problem);
    this.#options = options;
    this.#events = events;
    this.link = link;
    this.dialect = this.update(view);
    this.progress = new ProgressThrottle((progress) =>
      link.notify(METHOD.progress, progressParams(redactor.progress(progress))),
    );
    this.intake = new Intake({
      link,
      inbox: {
        receive: (event) =>
          options.isBlocked?.(event.origin)
            ? Promise.resolve({ accepted: true, dropped: true })
            : options.inbox.receive(event),
      },
      copyAttachments: (event) =>
        copyAttachments(
          event,
          options.settings?.(server)?.attachmentRoots ?? [],
          options.attachmentDirectory(event),
        ),
      report,
      rejected: (rejection) => events.emit("rejected", server, rejection),
      accepted: (accepted) => events.emit("accepted", server, accepted),
    });
    this.send = (reply, signal) => sender.send(redactor.reply(reply), this.dialect, signal);
    this.replies = new OutboxWorker({
      server,
      outbox: options.outbox,
      replyTimeout: options.replyTimeout ?? 60_000,
      now,
      isConnected: () => this.connected,
      send: this.send,
      settled: (reply, delivery) => events.emit("delivery", reply, delivery),
      report,
    });
  }

  update(view: ServerView): Dialect {
    this.dialect = dialectOf(view, this.#options.settings?.(view.name)?.replyTool);
    const tool = this.dialect.replyTool?.name;
    const listed = view.tools.map(({ name }) => name);
    if (this.dialect.replies === "tool" && tool && listed.length > 0 && !listed.includes(tool)) {
      const advice = `Set "replyTool" to a tool that it lists, such as "${nearestName(tool, listed) ?? listed[0]}".`;
      this.#events.emit(
        "problem",
        view.name,
        `Replies will fail, because it has no tool "${tool}". ${advice}`,
      );
    }
    return this.dialect;
  }

  receive(method: string, params: unknown): void {
    const { server } = this.link;
    const spoken = EVENT_METHODS.get(method);
    try {
      if (spoken) this.#receiveEvent(spoken, params);
      else if (method === METHOD.status) {
        this.status = statusSchema.parse(params);
        this.#events.emit("status", server, this.status);
      } else {
        const response = readResponse(server, this.dialect, method, params);
        if (response && this.#options.isBlocked?.({ server, user: response.user })) return;
        if (response) this.#events.emit("response", this.#options.screen?.(response) ?? response);
      }
    } catch (error) {
      this.#events.emit("problem", server, `${method} was ignored: ${reasonOf(error)}`);
    }
  }

  async close(): Promise<void> {
    this.progress.flush();
    await Promise.all([this.intake.close(), this.replies.close()]);
  }

  #receiveEvent(spoken: string, params: unknown): void {
    const { channel } = this.dialect;
    // A server that speaks both dialects sends everything twice.
    if (channel === CAPABILITY.channel && spoken !== channel) return;
    if (spoken !== channel)
      throw new Error(`the server does not declare ${spoken} in capabilities.experimental`);
    const reading = readEvent(this.link.server, this.dialect, params);
    if ("event" in reading) this.intake.add(reading.event, reading.bytes);
    else this.intake.refuse(reading.id, reading.refusal, false);
  }
}
