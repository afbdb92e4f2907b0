import { setTimeout as sleep } from "node:timers/promises";
import { CAPABILITY, METHOD, type StatusParams } from "@hooman/channel-protocol";
import type {
  ChannelEvent,
  ChannelFeature,
  ChatPost,
  Inquiry,
  Origin,
  Outcome,
  Progress,
  ServerView,
  ToolCall,
} from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import { formatCall, instructionsFor } from "./agent-view.ts";
import { dialectOf, hasFeature } from "./dialect.ts";
import { HostedChannel } from "./hosted-channel.ts";
import { takesReplies } from "./inbound/read-event.ts";
import { newInquiryId, sendInquiry } from "./inquiries.ts";
import type { ChannelHostEvents, ChannelHostOptions } from "./options.ts";
import { ChatRedactor, type ChatSecrets } from "./outbound/chat-redactor.ts";
import { postIn, postingTool, postTo, type ReplyTool } from "./outbound/reply-tool.ts";
import { serveState } from "./serve-state.ts";
import { type AgentServers, linkTo, type Servers } from "./servers.ts";

const SAY_MS = 60_000;

/**
 * The host's side of every channel: events of any dialect go to the inbox, and replies, progress,
 * approvals and questions go out. It listens from the moment that it is made, so make it before the
 * servers start.
 */
export class ChannelHost extends EventEmitter<ChannelHostEvents> {
  readonly #options: ChannelHostOptions;
  readonly #channels = new Map<string, HostedChannel>();
  readonly #redactor = new ChatRedactor();
  readonly #stopWatching: () => void;
  #closed = false;

  constructor(options: ChannelHostOptions) {
    super();
    this.#options = options;
    this.#stopWatching = options.outbox.watchReplies((server) => this.#channels.get(server)?.replies.wake());
    for (const source of options.sources) {
      source.on("connected", (view) => this.#connect(source, view));
      source.on("disconnected", (server) => this.#disconnect(server));
      source.on("catalogue", (server) => this.refresh(server));
      source.on("notification", (server, method, params) => this.receive(server, method, params));
      for (const view of source.list()) if (view.state === "connected") this.#connect(source, view);
    }
  }

  /** Takes in a server's notification. Call it for one that was sent while no host was listening. */
  receive(server: string, method: string, params: unknown): void {
    this.#channels.get(server)?.receive(method, params);
  }

  /** From now on these values are masked in replies and progress, as well as any that were named before. */
  hide(secrets: ChatSecrets): void {
    this.#redactor.add(secrets);
  }

  /** Tells a turn's chat how far it has come. Call it as often as you like. */
  progress(progress: Progress): void {
    const channel = this.#channels.get(progress.origin.server);
    if (channel?.dialect.replies === "request") channel.progress.report(progress);
  }

  /** Makes one attempt to post a notice without storing it, for when the store may be what fails. */
  async say(origin: Origin, text: string): Promise<void> {
    const notice = { id: crypto.randomUUID(), origin, kind: "notice", text } as const;
    await this.#channels.get(origin.server)?.send(notice, AbortSignal.timeout(SAY_MS));
  }

  /** Answers a server's request for its state. Returns `undefined` for a method that is not ours. */
  serve(server: string, method: string, params: unknown): Promise<object> | undefined {
    const { records } = this.#options;
    return records && serveState(() => records(server), method, params);
  }

  /** What a channel last said of its own health, if it has said anything since it connected. */
  status(server: string): StatusParams | undefined {
    return this.#channels.get(server)?.status;
  }

  /** Whether the server pushes events, as far as its last handshake tells. */
  isChannel(server: string): boolean {
    return this.#channels.get(server)?.dialect.channel !== undefined;
  }

  /**
   * Whether tool calls to the server should say who calls, and where scheduled work reports back. Its tools
   * can be listed before its first handshake, and then this waits for as long as a call to it would.
   */
  takesReturns(server: string): boolean | Promise<boolean> {
    const known = (): boolean | undefined => this.#channels.get(server)?.dialect.returns;
    return known() ?? this.#firstHandshake(server).then(() => known() ?? false);
  }

  /** `undefined` means that the server is configured but has had no handshake yet: wait for `connected`. */
  supports(server: string, feature: ChannelFeature): boolean | undefined {
    if (!this.#sourceOf(server)) return false;
    const dialect = this.#channels.get(server)?.dialect;
    return dialect && hasFeature(dialect, feature);
  }

  /** A random id in the form that the server wants. */
  newInquiryId(server: string): string {
    return newInquiryId(this.#channels.get(server)?.dialect);
  }

  /** Shows an approval or a question in its chat. Answers come as `response` events. */
  inquire(inquiry: Inquiry): void {
    const channel = this.#channels.get(inquiry.origin.server);
    if (channel) sendInquiry(channel.link, channel.dialect, inquiry);
  }

  /** Tells the chat that an inquiry has ended, so that its buttons can be retired. */
  resolve({ id, origin }: Inquiry, outcome: Outcome, user?: string): void {
    const channel = this.#channels.get(origin.server);
    if (channel?.dialect.channel !== CAPABILITY.channel) return;
    channel.link.notify(METHOD.resolved, { request_id: id, outcome, user });
  }

  /** Reads a tool call as a post to `origin`, if it is one: the chat's reply tool, aimed at that chat. */
  chatPost(
    origin: Origin,
    call: { readonly server?: string; readonly tool: string; readonly arguments: Record<string, unknown> },
  ): ChatPost | undefined {
    if (call.server !== origin.server) return undefined;
    const tool = postingTool(this.#channels.get(origin.server)?.dialect.replyTool, call.tool);
    return tool && postTo(tool, origin, call.arguments);
  }

  /** Reads a tool call as a post to any chat of its server, if it is one. */
  postOf({ server = "", tool, arguments: given }: ToolCall): { to: Origin; text: string } | undefined {
    const posting = postingTool(this.#channels.get(server)?.dialect.replyTool, tool);
    return posting && postIn(posting, server, given);
  }

  /**
   * `servers` as agents should meet them, for a tool proxy. Where the host replies through a server's tool, the
   * server no longer tells agents to do so, and what they do post is put into the platform's markup.
   */
  forAgents(servers: AgentServers): AgentServers {
    const toolOf = (server: string): ReplyTool | undefined => {
      const dialect = this.#channels.get(server)?.dialect;
      return dialect?.replies === "tool" ? dialect.replyTool : undefined;
    };
    const adapt = (view: ServerView): ServerView => {
      const { replies, replyTool } = dialectOf(view, this.#options.settings?.(view.name)?.replyTool);
      return replies === "request" ? view : { ...view, instructions: instructionsFor(view, replyTool) };
    };
    return {
      list: () => servers.list().map((view) => (view.instructions ? adapt(view) : view)),
      request: (server, method, params, options) =>
        servers.request(
          server,
          method,
          method === "tools/call" ? formatCall(toolOf(server), params) : params,
          options,
        ),
      on: servers.on.bind(servers),
      off: servers.off.bind(servers),
    };
  }

  /** Takes in a message as if its channel had sent it, such as an answer that came too late for its turn. */
  admit(message: Pick<ChannelEvent, "origin" | "content" | "private" | "automated" | "guest">): void {
    const channel = this.#channels.get(message.origin.server);
    if (!channel?.dialect.channel) return;
    const replies = takesReplies(channel.dialect, message.origin);
    channel.intake.add(
      { ...message, channel: channel.dialect.channel, takesReplies: replies },
      message.content.length,
    );
  }

  /** Reads the tools and the settings of one server again, or of all. */
  refresh(server?: string): void {
    for (const view of this.#options.sources.flatMap((source) => source.list())) {
      if (view.state === "connected" && (server ?? view.name) === view.name)
        this.#channels.get(view.name)?.update(view);
    }
  }

  /** Gives the replies that are due up to `milliseconds` to go out. Call it before the servers stop. */
  async drain(milliseconds: number): Promise<void> {
    const channels = [...this.#channels.values()];
    const drained = new AbortController();
    await Promise.race([
      Promise.all(channels.map(({ replies }) => replies.idle())),
      sleep(milliseconds, undefined, { signal: drained.signal }),
    ]);
    drained.abort();
    for (const { progress } of channels) progress.flush();
  }

  /** Stores the events that it still holds. Call it after the servers have stopped and before the store does. */
  async close(): Promise<void> {
    const channels = [...this.#channels.values()];
    this.#closed = true;
    this.#channels.clear();
    this.#stopWatching();
    await Promise.all(channels.map((channel) => channel.close()));
  }

  #sourceOf(server: string): Servers | undefined {
    return this.#options.sources.find((source) => source.list().some(({ name }) => name === server));
  }

  async #firstHandshake(server: string): Promise<void> {
    const waiting = new AbortController();
    const arrive = (name: string): void => void (name === server && waiting.abort());
    this.on("connected", arrive);
    // The ping only waits for the connection. If that fails, the tool call that follows reports the reason.
    await this.#sourceOf(server)
      ?.request(server, "ping", {}, { signal: waiting.signal })
      .catch(() => {});
    this.off("connected", arrive);
  }

  #connect(source: Servers, view: ServerView): void {
    if (this.#closed) return;
    const known = this.#channels.get(view.name);
    known?.update(view);
    const channel =
      known ?? new HostedChannel(linkTo(source, view.name), view, this.#options, this, this.#redactor);
    this.#channels.set(view.name, channel);
    channel.connected = true;
    channel.replies.wake();
    this.emit("connected", view.name);
  }

  #disconnect(server: string): void {
    const channel = this.#channels.get(server);
    if (!channel) return;
    channel.connected = false;
    channel.status = undefined;
  }
}
