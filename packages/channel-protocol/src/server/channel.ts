import { once } from "node:events";
import type { Records } from "@hooman/core";
import type * as z from "zod";
import type { StatusParams } from "../wire-to-host.ts";
import type { Meta } from "../wire-to-server.ts";
import { describeError, isDiskFault, PermanentError } from "./errors.ts";
import { type Download, removeOldDownloads, saveDownload, sendableFile } from "./files/downloads.ts";
import { initializeResult, needsReplyTool, replyTool } from "./host/handshake.ts";
import { Host } from "./host/host.ts";
import { forgetOldNotes } from "./host/recent.ts";
import { Status } from "./host/status.ts";
import { Admission, type Sender } from "./inbound/admission.ts";
import { EventLimitError, EventSender, type OutgoingEvent } from "./inbound/events.ts";
import { Inbox, type InboxOptions } from "./inbound/inbox.ts";
import type { ChannelOptions } from "./options.ts";
import type { BlockChat, Chat } from "./outbound/chat.ts";
import { ChatWriter } from "./outbound/chat-writer.ts";
import { takeReplies } from "./outbound/replies.ts";
import { OpenRequests, type Press } from "./prompts/open-requests.ts";
import { retryForever } from "./retry.ts";
import { serveTools, type Tool } from "./tools.ts";

const TIDY_EVERY_MS = 6 * 60 * 60 * 1000;

/** An MCP server that pushes events. Give it its tools and its inbox, then `run` it. */
export class Channel {
  readonly #options: ChannelOptions<Chat | BlockChat>;
  readonly #host: Host;
  readonly #events: EventSender;
  readonly #writer: ChatWriter | undefined;
  readonly #requests: OpenRequests | undefined;
  readonly #admission: Admission | undefined;
  readonly #tools: Tool[] = [];
  #inbox: Pick<Inbox<unknown>, "restore"> | undefined;
  readonly #status: Status;

  constructor(options: ChannelOptions);
  // As a union these would leave the parameters of an inline `send` without types.
  constructor(options: ChannelOptions<BlockChat>);
  constructor(options: ChannelOptions<Chat | BlockChat>) {
    const { name, env, secrets = [], chat, admission } = options;
    const host = new Host(name, env, secrets);
    this.#options = options;
    this.#host = host;
    this.#status = new Status(host);
    this.#events = new EventSender(host, async (meta) => (await this.#admission?.isGuest(meta)) ?? false);
    this.#writer = chat && new ChatWriter(host, chat);
    this.#admission = admission && new Admission(host, this.#writer, admission);
    if (this.#writer) takeReplies(host, this.#writer);
    if (this.#writer && chat?.interactive !== false)
      this.#requests = new OpenRequests(host, this.#writer, options.clock ?? Date);
    const tools = (): Tool[] => [...(needsReplyTool(host, options) ? [replyTool(this)] : []), ...this.#tools];
    serveTools(host, tools);
    host.onInitialize(() => initializeResult(host, options, tools(), this.#admission?.pairs ?? false));
  }

  /** Aborts when the host has gone. */
  get signal(): AbortSignal {
    return this.#host.signal;
  }

  /** Durable state. The kit's own keys start with `inbox/`, `recent/`, `request/`, `status/`, `chat/`, `alias/` and `pair`. */
  get records(): Records {
    return this.#host.records;
  }

  /** False if the host started this server only for its tools. */
  get listening(): boolean {
    return this.#host.listens;
  }

  /**
   * Serves the host until its input ends. `listen` connects to the platform, and is called only if the host
   * listens to channels. It may return once it is set up, or loop until `signal` aborts. If it throws, the
   * status is `down` and it is called again with back-off, whatever the error.
   */
  async run(listen?: (signal: AbortSignal) => unknown): Promise<void> {
    const ended = once(this.signal, "abort");
    await this.#host.connection.open(this.#options.stdio ?? { input: process.stdin, output: process.stdout });
    if (listen) void this.#listen(listen);
    await ended;
  }

  /**
   * Sends an event, and resolves once the host has it on disk: only then confirm it to the platform. It is
   * sent again until then, in order within its session. A typed answer to an open request is consumed instead.
   * Rejects with a `PermanentError` if the host refuses it for good, and when `signal` aborts.
   */
  async emit(event: OutgoingEvent, signal: AbortSignal = this.signal): Promise<void> {
    const { sentAt } = event;
    const meta = { source: this.#options.name, ...event.meta };
    const { user } = meta;
    if (this.#requests && user !== undefined && !event.automated && event.replaces === undefined) {
      if (event.private) this.#requests.lastPrivateChat = meta;
      // Where people answer by reply, the content is more than they typed, so the channel asks by itself.
      const couldAnswer = !event.attachments?.length && !this.#options.chat?.ask;
      const typed = couldAnswer && this.#requests.type(event.content, { ...meta, user, sentAt });
      if (typed) return typed;
    }
    await this.#events.send({ ...event, meta }, signal).catch((error) => {
      if (error instanceof EventLimitError)
        this.#status.fail("event", `An event was dropped. ${describeError(error)}`);
      throw error;
    });
    this.#status.recover("event");
  }

  /** For platforms that want a quick answer, and for bursts. A channel has one inbox, made before `run`. */
  inbox<Item>(options: InboxOptions<Item>): Pick<Inbox<Item>, "add"> {
    if (this.#inbox) throw new Error("A channel has only one inbox.");
    const inbox = new Inbox(this.#host, options);
    this.#inbox = inbox;
    return inbox;
  }

  /** Whether to hear this person. Ask before anything is stored or downloaded. A stranger may get a code. */
  async admit(sender: Sender): Promise<boolean> {
    return (await this.#admission?.admit(sender)) ?? true;
  }

  /** Whether `admit` would hear this person. Nothing is noted, and nobody gets a code. */
  async knows(sender: Sender): Promise<boolean> {
    return (await this.#admission?.knows(sender)) ?? true;
  }

  /** The ids that are listed or paired, for a platform that cannot say who has written to the bot. */
  async admittedIds(): Promise<string[]> {
    return (await this.#admission?.ids()) ?? [];
  }

  /** Throws unless tools may touch this chat or session. Every tool that takes one starts with this. */
  async checkReach(session: string): Promise<void> {
    const chat = this.#writer?.chatOf({ session }) ?? session;
    if ((await this.#admission?.reaches(chat)) === false) {
      throw new PermanentError(
        `Chat ${chat} is not admitted: it is not in the allowlist, and nobody admitted has written there.`,
      );
    }
  }

  /** Reports that a person pressed the button with this `data`. The kit checks that they may. */
  async press(data: string, sender: Sender): Promise<Press> {
    return (await this.#requests?.press(data, sender, await this.knows(sender))) ?? "closed";
  }

  /**
   * Takes what an admitted person typed as the answer to an open request, if it is one. `emit` does this with
   * an event's content, so call it yourself only if the content is more than was typed, or for aliases.
   */
  async answer(text: string, sender: Sender): Promise<boolean> {
    const typed = this.#requests?.type(text, sender);
    await typed;
    return typed !== undefined;
  }

  /** For a chat with `ask`: takes what an admitted person replied to the request `key` as its answer, if it is one. */
  async answerTo(key: string, text: string, sender: Sender): Promise<boolean> {
    return (await this.#requests?.reply(key, text, sender)) ?? false;
  }

  /** Posts Markdown of any length, and files, at the chat's pace. Returns what each `send` returned. */
  say(to: Meta, text: string, attachments?: readonly string[]): Promise<unknown[]> {
    return this.#chat().say(to, { text, attachments });
  }

  /** Makes any other call to a chat in its turn, so that it keeps to the pace and to a `RetryLater`. */
  paced<T>(to: Meta, call: () => Promise<T>): Promise<T> {
    return this.#chat().paced(to, call);
  }

  tool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): void {
    this.#tools.push(tool as Tool);
  }

  /** Saves a response where the host may read it, and returns the path. Too large is a `PermanentError`. */
  async download(response: Response, download: Download): Promise<string> {
    const path = await saveDownload(this.#options.env, response, download).catch((error) => {
      const { code } = error as NodeJS.ErrnoException;
      if (isDiskFault(error))
        this.#status.fail("download", `A message waits, because its file cannot be saved (${code}).`);
      throw error;
    });
    this.#status.recover("download");
    return path;
  }

  /** The real path of a file that a model named, if it is a download or in `HOOMAN_FILE_ROOTS`. Else throws. */
  sendableFile(path: string): Promise<string> {
    return sendableFile(this.#options.env, path);
  }

  /** Tells the host how the platform is. `detail` is text or an error. Only changes are sent. */
  status(state: StatusParams["state"], detail?: unknown): void {
    this.#status.set(state, detail);
  }

  /** Writes text or an error to stderr, without secrets. */
  log(problem: unknown): void {
    this.#host.log(describeError(problem));
  }

  #chat(): ChatWriter {
    if (!this.#writer) throw new Error("This channel has no chat to speak in.");
    return this.#writer;
  }

  async #listen(listen: (signal: AbortSignal) => unknown): Promise<void> {
    await this.#host.ready;
    if (!this.listening) return;
    const timer = setInterval(() => this.#tidy(), TIDY_EVERY_MS).unref();
    this.signal.addEventListener("abort", () => clearInterval(timer));
    void this.#tidy();
    const attempt = async (): Promise<void> => {
      await Promise.all([this.#requests?.restore(), this.#inbox?.restore()]);
      const before = this.#status.own;
      await listen(this.signal);
      if (this.#status.own === before) this.status("ok");
    };
    await retryForever(attempt, this.signal, (error) => this.status("down", error)).catch((error) =>
      this.log(error),
    );
  }

  async #tidy(): Promise<void> {
    const chores = [forgetOldNotes(this.records), removeOldDownloads(this.#options.env)];
    await Promise.all(chores).catch((error) => this.log(error));
  }
}
