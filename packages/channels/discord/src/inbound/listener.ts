import { setTimeout as sleep } from "node:timers/promises";
import { Bookmark, type Health, KeyedMutex, RetryLater, retryForever } from "@hooman/channel-protocol/server";
import type { APIGatewayBotInfo } from "discord-api-types/v10";
import { ignoreRefusal, TOKEN_ADVICE } from "../api/rest.ts";
import { invitationTo } from "../invitation.ts";
import type { Services } from "../services.ts";
import { INTENT_ADVICE } from "../setup-check.ts";
import { Connection } from "./connection.ts";
import { Intake } from "./intake.ts";
import { registerCommands } from "./interactions.ts";
import { Position } from "./position.ts";

/** Servers, their messages, and direct messages. */
const INTENTS = (1 << 0) | (1 << 9) | (1 << 12);
const MESSAGE_CONTENT = 1 << 15;
/** Covers the time between two heartbeats, and a clock that is a little off. */
const OVERLAP_MS = 2 * 60_000;
const SHORTEST_CONNECTION_MS = 1000;
const IDENTIFY_EVERY_MS = 5000;
/** Discord resets the token of a bot that uses up its sessions for the day. */
const SPARE_SESSIONS = 10;
const FATAL_CODES: Readonly<Record<number, string>> = {
  4004: TOKEN_ADVICE,
  4011: "The bot is in more servers than one connection may serve (4011). Use a bot of its own for Hooman.",
  4014: INTENT_ADVICE,
};

export interface ListenerOptions {
  readonly token: string;
  /** The ids in the settings, of which some may be channels. */
  readonly listed: readonly string[];
  readonly health: Health;
}

/** Hears Discord: live over the gateway, and from the history whenever a session has been lost. */
export class Listener {
  readonly #services: Services;
  readonly #options: ListenerOptions;
  readonly #intake: Intake;
  readonly #bookmark: Bookmark;
  readonly #channelOrder = new KeyedMutex();
  #identifiedAt = Number.NEGATIVE_INFINITY;

  constructor(services: Services, options: ListenerOptions) {
    this.#services = services;
    this.#options = options;
    this.#intake = new Intake(services);
    this.#bookmark = new Bookmark(services.channel.records, OVERLAP_MS, services.rest.clock);
  }

  async run(signal: AbortSignal): Promise<void> {
    const { channel, rest, setup } = this.#services;
    const { id } = await setup.application();
    // The very first reading says from when on messages count.
    await this.#bookmark.read();
    await Promise.all(this.#options.listed.map((each) => setup.listed(each).catch(ignoreRefusal())));
    // Typed commands work without their menu.
    registerCommands(rest, id).catch((error) => channel.log(error));
    const report = (error: unknown): void => this.#options.health.fail("gateway", "down", error);
    while (!signal.aborted) {
      const pause = sleep(SHORTEST_CONNECTION_MS, undefined, { ref: false });
      await retryForever(() => this.#connect(signal), signal, report);
      await pause;
    }
  }

  async #connect(signal: AbortSignal): Promise<void> {
    const { channel, setup } = this.#services;
    const { health, token } = this.#options;
    const { id: application, readsContent } = await setup.application();
    const intents = readsContent ? INTENTS | MESSAGE_CONTENT : INTENTS;
    const position = await Position.load(channel, `${application}/${intents}`);
    const url = position.resume?.url ?? (await this.#newSessionUrl(signal));
    let isInServer = await this.#nameAccount(application);
    const connection = new Connection(this.#services, {
      ...{ url, token, intents, signal, position },
      ...{ intake: this.#intake, bookmark: this.#bookmark, channelOrder: this.#channelOrder },
      since: await this.#bookmark.read(),
      onOpen: () => health.recover("gateway"),
      onServer: async () => {
        if (isInServer) return;
        isInServer = await this.#nameAccount(application);
        health.recover();
      },
      // An intent that has been turned on takes a new session.
      isWanted: () => setup.recheck().then(() => readsContent || health.failing("intent")),
    });
    const { code = 0, opened } = await connection.hold();
    const fatal = FATAL_CODES[code];
    if (fatal) throw new Error(fatal);
    if (!opened && !position.resume) throw new Error(`Discord's gateway refused a session (${code}).`);
  }

  /** Waits until the bot may identify. */
  async #newSessionUrl(signal: AbortSignal): Promise<string> {
    await sleep(Math.max(this.#identifiedAt + IDENTIFY_EVERY_MS - performance.now(), 0), undefined, {
      signal,
    });
    const { url, session_start_limit: limit } =
      await this.#services.rest.get<APIGatewayBotInfo>("/gateway/bot");
    if (limit.remaining <= SPARE_SESSIONS) {
      const message = `The bot has nearly used up its ${limit.total} sessions for the day, and connects again in ${Math.ceil(limit.reset_after / 60_000)} min. Look for a program that keeps restarting with its token.`;
      throw new RetryLater(limit.reset_after, { message });
    }
    this.#identifiedAt = performance.now();
    return url;
  }

  /** Resolves to whether the bot is in any server. */
  async #nameAccount(application: string): Promise<boolean> {
    const { rest, directory } = this.#services;
    const [{ username }, [guild]] = await Promise.all([
      directory.self(),
      rest.get<unknown[]>("/users/@me/guilds", { limit: 1 }),
    ]);
    this.#options.health.account = `@${username}${guild ? "" : `, which is in no server yet. Add it at ${invitationTo(application)}`}`;
    return guild !== undefined;
  }
}
