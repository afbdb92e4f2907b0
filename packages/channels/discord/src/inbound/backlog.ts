// A session can be resumed for only a few minutes. What was missed in a longer time is read from the history.
import { retry } from "@hooman/channel-protocol/server";
import type { APIChannel, APIMessage, APIThreadChannel } from "discord-api-types/v10";
import { ignoreRefusal } from "../api/rest.ts";
import type { Services } from "../services.ts";
import { type Place, placeOf } from "../session.ts";
import { idBefore, isAfter } from "../snowflake.ts";

const HOUR_MS = 60 * 60_000;
/** Discord lists messages by when they were written, so the edit of an older one is not found. */
const EDITED_WITHIN_MS = HOUR_MS;
/** The soonest that Discord archives a silent thread. */
const ARCHIVED_AFTER_MS = HOUR_MS;
const PAGE = { messages: 100, threads: 100, guilds: 200 };
const TEXT = 0;
/** Announcements, forums and galleries. In the last two, every message is in a thread. */
const WITH_THREADS = [TEXT, 5, 15, 16];
const WITHOUT_MESSAGES = [15, 16];

interface Threads {
  readonly threads: APIThreadChannel[];
  readonly has_more?: boolean;
}

/** The messages written since a given time. What Discord refuses to show is left out. */
export class Backlog {
  readonly since: number;
  readonly #services: Services;
  readonly #signal: AbortSignal;
  readonly #first: string;

  constructor(services: Services, since: number, signal: AbortSignal) {
    this.#services = services;
    this.since = since;
    this.#signal = signal;
    this.#first = idBefore(since - EDITED_WITHIN_MS);
  }

  /** The ids of the places that may hold such messages, direct messages first. */
  async *places(): AsyncGenerator<string> {
    const { directory } = this.#services;
    for (const place of await this.#directs()) yield directory.learn(place).id;
    for (let after: string | undefined = "0"; after; ) {
      const guilds: { id: string }[] =
        (await this.#get("/users/@me/guilds", { after, limit: PAGE.guilds })) ?? [];
      for (const { id: guild } of guilds) {
        for await (const channel of this.#channelsOf(guild)) {
          const last = "last_message_id" in channel && channel.last_message_id;
          if (last && isAfter(last, this.#first)) yield directory.learn(placeOf(channel, guild)).id;
        }
      }
      after = guilds.length === PAGE.guilds ? guilds.at(-1)?.id : undefined;
    }
  }

  /** Oldest first. They begin somewhat before `since`, for the sake of edits. */
  async *messages({ id }: Place): AsyncGenerator<APIMessage> {
    for (let after: string | undefined = this.#first; after; ) {
      const page: APIMessage[] =
        (await this.#get(`/channels/${id}/messages`, { after, limit: PAGE.messages })) ?? [];
      yield* page.toReversed();
      after = page.length === PAGE.messages ? page[0]?.id : undefined;
    }
  }

  async #directs(): Promise<Place[]> {
    const { channel, directory } = this.#services;
    const open = async (id: string): Promise<void> => {
      const place = await directory.open(id);
      if (!place.guild) await directory.keepDirect(place);
    };
    for (const id of await this.#retry(() => channel.admittedIds())) {
      // The id of a role or a server opens nothing.
      await this.#retry(() => open(id)).catch(() => this.#signal.throwIfAborted());
    }
    return this.#retry(() => directory.directs());
  }

  async *#channelsOf(guild: string): AsyncGenerator<APIChannel> {
    const channels = (await this.#get<APIChannel[]>(`/guilds/${guild}/channels`)) ?? [];
    yield* channels.filter(({ type }) => !WITHOUT_MESSAGES.includes(type));
    yield* (await this.#get<Threads>(`/guilds/${guild}/threads/active`))?.threads ?? [];
    if (this.#services.rest.clock.now() - this.since < ARCHIVED_AFTER_MS) return;
    for (const { id, type } of channels) {
      if (WITH_THREADS.includes(type)) yield* this.#archived(id);
      if (type === TEXT) yield* await this.#archivedPrivate(id);
    }
  }

  async *#archived(channel: string): AsyncGenerator<APIThreadChannel> {
    let before: string | undefined;
    do {
      const page = await this.#get<Threads>(`/channels/${channel}/threads/archived/public`, {
        before,
        limit: PAGE.threads,
      });
      yield* page?.threads ?? [];
      before = page?.has_more ? page.threads.at(-1)?.thread_metadata?.archive_timestamp : undefined;
    } while (before && Date.parse(before) > this.since);
  }

  /** Those that the bot is in. They are listed by age, so any page may hold a new message. */
  async #archivedPrivate(channel: string, before?: string): Promise<APIThreadChannel[]> {
    const query = { before, limit: PAGE.threads };
    const { threads = [], has_more } =
      (await this.#get<Threads>(`/channels/${channel}/users/@me/threads/archived/private`, query)) ?? {};
    return has_more ? [...threads, ...(await this.#archivedPrivate(channel, threads.at(-1)?.id))] : threads;
  }

  #get<Result>(
    route: `/${string}`,
    query?: Record<string, string | number | undefined>,
  ): Promise<Result | undefined> {
    return this.#retry(() => this.#services.rest.get<Result>(route, query).catch(ignoreRefusal()));
  }

  #retry<Result>(attempt: () => Promise<Result>): Promise<Result> {
    return retry(attempt, this.#signal, (error) => this.#services.channel.log(error));
  }
}
