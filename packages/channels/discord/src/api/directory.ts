import { PermanentError } from "@hooman/channel-protocol/server";
import type { Records } from "@hooman/core";
import type { APIChannel, APIGuild, APIGuildMember, APIUser } from "discord-api-types/v10";
import { type Place, placeOf } from "../session.ts";
import { ignoreRefusal, type Rest, UNKNOWN } from "./rest.ts";

const MOST_CACHED = 5000;

/** Looks up Discord's places and people. Only what cannot change is cached: what an id is, and where. */
export class Directory {
  readonly #rest: Rest;
  readonly #records: Records;
  /** Holds `undefined` for an id that is no channel. */
  readonly #places = new Map<string, Place | undefined>();
  #self: APIUser | undefined;

  constructor(rest: Rest, records: Records) {
    this.#rest = rest;
    this.#records = records;
  }

  async self(): Promise<APIUser> {
    this.#self ??= await this.#rest.get<APIUser>("/users/@me");
    return this.#self;
  }

  /** The channel or thread with this id, or the direct message with this person if it is known already. */
  async find(id: string): Promise<Place | undefined> {
    if (this.#places.has(id)) return this.#places.get(id);
    const direct = (await this.#records.get((await this.#directPrefix()) + id)) as string | undefined;
    if (direct) return this.#cache(id, { id: direct, session: id });
    const channel = await this.#rest.get<APIChannel>(`/channels/${id}`).catch(ignoreRefusal(UNKNOWN.channel));
    return this.#cache(id, channel && placeOf(channel));
  }

  /** Where a session's messages go. An id that is no channel is taken for a person's. */
  async open(session = ""): Promise<Place> {
    if (!/^\d+(:\d+)?$/.test(session))
      throw new PermanentError(`"${session}" is not the id of a chat on Discord.`);
    const [id = "", thread] = session.split(":");
    const known = await this.find(thread ?? id);
    if (known) return known;
    if (thread) throw new PermanentError("That thread has been deleted.");
    const direct = await this.#rest
      .call<APIChannel>("POST", "/users/@me/channels", { body: { recipient_id: id } })
      .catch(ignoreRefusal(UNKNOWN.user, UNKNOWN.recipient));
    if (!direct) throw new PermanentError(`Discord knows no channel and no person with the id ${id}.`);
    return this.keepDirect(this.learn({ id: direct.id, session: id }));
  }

  learn(place: Place): Place {
    this.#cache(place.id, place);
    if (!place.guild) this.#cache(place.session, place);
    return place;
  }

  /** A bot cannot list its direct messages, so it has to note those that it may want to read back. */
  async keepDirect(place: Place): Promise<Place> {
    const key = (await this.#directPrefix()) + place.session;
    if ((await this.#records.get(key)) !== place.id) await this.#records.write({ [key]: place.id });
    return place;
  }

  async directs(): Promise<Place[]> {
    const prefix = await this.#directPrefix();
    const records = await this.#records.list(prefix);
    return records.map(([key, id]) => ({ id: id as string, session: key.slice(prefix.length) }));
  }

  guild(id: string): Promise<APIGuild> {
    return this.#rest.get(`/guilds/${id}`);
  }

  member(guild: string, user: string): Promise<APIGuildMember | undefined> {
    return this.#rest
      .get<APIGuildMember>(`/guilds/${guild}/members/${user}`)
      .catch(ignoreRefusal(UNKNOWN.member, UNKNOWN.user));
  }

  /** After a change of bots, the other's direct messages are out of reach. */
  async #directPrefix(): Promise<string> {
    return `direct/${(await this.self()).id}/`;
  }

  #cache(id: string, place: Place | undefined): Place | undefined {
    if (this.#places.size >= MOST_CACHED) this.#places.clear();
    this.#places.set(id, place);
    return place;
  }
}
