import { setTimeout as sleep } from "node:timers/promises";
import {
  Bookmark,
  type Channel,
  Health,
  KeyedMutex,
  MissedFirst,
  PermanentError,
  PRESS_REFUSALS,
  retryForever,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import { type SlackApi, SlackError } from "../api.ts";
import type { Directory } from "../directory.ts";
import { messageEventSchema } from "../messages/schema.ts";
import { sessionOf } from "../session.ts";
import { Backlog } from "./backlog.ts";
import { Intake, type IntakeOptions } from "./intake.ts";
import { type Envelope, holdSocket, type SocketOptions } from "./socket.ts";
import { Threads } from "./threads.ts";

/** Covers the time it takes to notice a dead connection, and a clock that is a little off. */
const OVERLAP_MS = 2 * 60_000;
const BOOKMARK_EVERY_MS = 60_000;
const SHORTEST_CONNECTION_MS = 1000;

const eventSchema = z.object({ event: messageEventSchema });
const pressSchema = z.object({
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  message: z.object({ thread_ts: z.string().optional() }).default({}),
  actions: z.tuple([z.object({ value: z.string() })]),
});

/** Hears Slack: live over Socket Mode, and after each connect from the history. */
export class Listener {
  readonly #channel: Channel;
  readonly #api: SlackApi;
  readonly #directory: Directory;
  readonly #health: Health;
  readonly #threads: Threads;
  readonly #intake: Intake;
  readonly #bookmark: Bookmark;
  /** A channel's messages are taken in order, the missed ones first. */
  readonly #channelOrder = new KeyedMutex();

  constructor(options: Omit<IntakeOptions, "threads">) {
    const { channel, api } = options;
    this.#directory = options.directory;
    this.#channel = channel;
    this.#api = api;
    this.#health = new Health(channel);
    this.#threads = new Threads(channel.records, api.clock);
    this.#intake = new Intake({ ...options, threads: this.#threads });
    this.#bookmark = new Bookmark(channel.records, OVERLAP_MS, api.clock);
  }

  async run(socket: Pick<SocketOptions, "appToken" | "apiUrl" | "signal">): Promise<void> {
    const { signal } = socket;
    const { user, team } = await this.#directory.self();
    this.#health.account = `@${user} in ${team}`;
    const report = (error: unknown): void => this.#health.fail("socket", "down", error);
    // Slack ends every connection after a few hours.
    while (!signal.aborted) {
      const rest = sleep(SHORTEST_CONNECTION_MS, undefined, { ref: false });
      await retryForever(() => this.#connect(socket), signal, report);
      await rest;
    }
  }

  async #connect(socket: Pick<SocketOptions, "appToken" | "apiUrl" | "signal">): Promise<void> {
    const connection = new AbortController();
    const { signal } = connection;
    const backlog = new Backlog(this.#api, await this.#bookmark.read(), signal);
    const order = new MissedFirst(this.#channel, this.#channelOrder, signal, (channel) =>
      this.#catchUp(backlog, channel),
    );
    const keepUp = async (): Promise<void> => {
      this.#health.recover("socket", "history");
      let heardUntil = this.#api.clock.now();
      for (const channel of await this.#channels(backlog)) await order.take(channel);
      for (;;) {
        await order.settled();
        signal.throwIfAborted();
        await this.#bookmark.advance(heardUntil).catch((error) => this.#channel.log(error));
        // A time counts only once the connection has outlived it. One that died while the machine slept looks
        // open at first, and the hours of sleep would be skipped.
        heardUntil = this.#api.clock.now();
        await sleep(BOOKMARK_EVERY_MS, undefined, { signal });
      }
    };
    const receive = async (envelope: Envelope): Promise<void> => {
      const event = eventSchema.safeParse(envelope.body).data?.event;
      if (event) await order.take(event.channel, () => this.#intake.receive(event));
      await Promise.all([envelope.ack(), this.#press(envelope)]);
    };
    try {
      // What fails because the connection has ended is read from the history by the next one.
      await holdSocket({
        ...socket,
        onOpen: () =>
          keepUp().catch((error) => signal.aborted || this.#health.fail("history", "degraded", error)),
        onEnvelope: (envelope) =>
          receive(envelope).catch((error) => signal.aborted || this.#channel.log(error)),
      });
    } finally {
      connection.abort();
    }
  }

  /** Where messages may have been missed. If Slack will not list that, it is where the bot has been addressed. */
  async #channels(backlog: Backlog): Promise<Iterable<string>> {
    try {
      return await backlog.channels(await this.#directory.workspaces());
    } catch (error) {
      if (!(error instanceof SlackError)) throw error;
      this.#health.fail("history", "degraded", error);
      return this.#intake.channels();
    }
  }

  /** A history that cannot be read must not keep the channel's live messages out. */
  async #catchUp(backlog: Backlog, channel: string): Promise<void> {
    try {
      const messages = await backlog.messages(channel, await this.#threads.active(channel));
      for (const message of messages)
        await this.#intake.receiveMissed(channel, message, backlog.isNew(message.ts));
    } catch (error) {
      if (!(error instanceof PermanentError)) throw error;
      if (error instanceof SlackError && error.code === "missing_scope")
        this.#health.fail("history", "degraded", error);
      else this.#channel.log(error);
    }
  }

  async #press({ body }: Envelope): Promise<void> {
    const press = pressSchema.safeParse(body).data;
    if (!press) return;
    const [user, channel, { thread_ts }] = [press.user.id, press.channel.id, press.message];
    const session = sessionOf(channel, thread_ts);
    const [aliases, name] = [await this.#directory.aliasesOf(user), await this.#directory.nameOf(user)];
    const text =
      PRESS_REFUSALS[await this.#channel.press(press.actions[0].value, { user, aliases, name, session })];
    if (!text) return;
    const args = { channel, user, thread_ts, text };
    await this.#channel.paced({ session }, () => this.#api.call("chat.postEphemeral", args));
  }
}
