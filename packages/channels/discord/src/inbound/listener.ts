import { setTimeout as sleep } from "node:timers/promises";
import {
  Bookmark,
  describeError,
  type Health,
  KeyedMutex,
  MissedFirst,
  PermanentError,
  RetryLater,
  retryForever,
} from "@hooman/channel-protocol/server";
import type {
  APIGatewayBotInfo,
  GatewayDispatchPayload,
  GatewayReadyDispatchData,
} from "discord-api-types/v10";
import { holdGateway } from "../api/gateway.ts";
import { ignoreRefusal, TOKEN_ADVICE } from "../api/rest.ts";
import { invitationTo } from "../invitation.ts";
import type { Services } from "../services.ts";
import { INTENT_ADVICE } from "../setup-check.ts";
import { Backlog } from "./backlog.ts";
import { Intake } from "./intake.ts";
import { receiveInteraction, registerCommands } from "./interactions.ts";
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

  async #connect(stopped: AbortSignal): Promise<void> {
    const { channel, rest, setup } = this.#services;
    const { health, token } = this.#options;
    const { id: application, readsContent } = await setup.application();
    const intents = readsContent ? INTENTS | MESSAGE_CONTENT : INTENTS;
    const position = await Position.load(channel, `${application}/${intents}`);
    const url = position.resume?.url ?? (await this.#newSessionUrl(stopped));
    await this.#nameAccount(application);
    const connection = new AbortController();
    const signal = AbortSignal.any([stopped, connection.signal]);
    const backlog = new Backlog(this.#services, await this.#bookmark.read(), signal);
    const order = new MissedFirst(channel, this.#channelOrder, signal, (id) =>
      this.#intake.catchUp(backlog, id),
    );
    if (position.resume) order.finish();
    const log = (error: unknown): unknown => signal.aborted || channel.log(error);
    let state: "connecting" | "reading back" | "current" = "connecting";
    let heardUntil = 0;

    const readBack = async ({ session_id, resume_gateway_url }: GatewayReadyDispatchData): Promise<void> => {
      for await (const id of backlog.places()) await order.take(id).catch(unlessPermanent(log));
      signal.throwIfAborted();
      order.finish();
      position.begin({ id: session_id, url: resume_gateway_url });
      state = "current";
    };
    const receive = async (event: GatewayDispatchPayload): Promise<void> => {
      const type: string = event.t;
      if (type === "READY" || type === "RESUMED") {
        state = type === "READY" ? "reading back" : "current";
        health.recover("gateway");
        if (type === "READY") await readBack(event.d as GatewayReadyDispatchData);
      } else if (type === "GUILD_CREATE" && health.account?.includes("://")) {
        await this.#nameAccount(application).then(() => health.recover(), log);
      } else await this.#take(event, order);
    };
    const keepUp = async (): Promise<void> => {
      // A time counts only once the connection has outlived it.
      const until = heardUntil;
      heardUntil = rest.clock.now();
      await order.settled();
      signal.throwIfAborted();
      await this.#bookmark.advance(until);
      await setup.recheck();
      // An intent that has been turned on takes a new session.
      if (!readsContent && !health.failing("intent")) connection.abort();
    };

    const ending = await holdGateway({
      ...{ url, token, intents, signal, resume: position.resume },
      sequence: () => position.confirmed,
      onAlive: () => state === "current" && keepUp().catch(log),
      onDispatch(event) {
        position.arrived(event.s);
        receive(event)
          .catch(unlessPermanent(log))
          .then(
            () => position.stored(event.s),
            // The position stays before this event, so the next connection gets it again.
            (error) => connection.abort(log(error)),
          );
      },
    })
      .catch(async (error) => {
        await position.end(state !== "connecting");
        throw new Error(`Discord's gateway could not be reached (${describeError(error)}).`);
      })
      .finally(() => connection.abort());
    if (stopped.aborted) return;
    await position.end(ending.resumable);
    const fatal = FATAL_CODES[ending.code ?? 0];
    if (fatal) throw new Error(fatal);
    if (state === "connecting" && (ending.resumable || !position.resume))
      throw new Error(`Discord's gateway closed the connection (${ending.code ?? "no session"}).`);
  }

  #take({ t, d }: GatewayDispatchPayload, order: MissedFirst): Promise<void> | undefined {
    const intake = this.#intake;
    const { channel_id: channel = "" } = (d ?? {}) as { channel_id?: string };
    switch (t) {
      case "MESSAGE_CREATE":
        return order.take(channel, () => intake.created(d));
      case "MESSAGE_UPDATE":
        return order.take(channel, () => intake.edited(d));
      case "MESSAGE_DELETE":
        return order.take(channel, () => intake.deleted([d.id]));
      case "MESSAGE_DELETE_BULK":
        return order.take(channel, () => intake.deleted(d.ids));
      case "INTERACTION_CREATE":
        return receiveInteraction(this.#services, d, (command) =>
          order.take(command.place.id, () => intake.command(command)),
        );
      default:
        return undefined;
    }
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

  async #nameAccount(application: string): Promise<void> {
    const { rest, directory } = this.#services;
    const [{ username }, [guild]] = await Promise.all([
      directory.self(),
      rest.get<unknown[]>("/users/@me/guilds", { limit: 1 }),
    ]);
    this.#options.health.account = `@${username}${guild ? "" : `, which is in no server yet. Add it at ${invitationTo(application)}`}`;
  }
}

/** What can never be taken must not hold up all that follows it. */
function unlessPermanent(log: (error: unknown) => unknown): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof PermanentError)) throw error;
    log(error);
  };
}
