import {
  type Bookmark,
  describeError,
  type KeyedMutex,
  MissedFirst,
  PermanentError,
} from "@hooman/channel-protocol/server";
import type { GatewayDispatchPayload, GatewayReadyDispatchData } from "discord-api-types/v10";
import { type GatewayOptions, holdGateway } from "../api/gateway.ts";
import type { Services } from "../services.ts";
import { Backlog } from "./backlog.ts";
import type { Intake } from "./intake.ts";
import { receiveInteraction } from "./interactions.ts";
import type { Position } from "./position.ts";

export interface ConnectionOptions extends Pick<GatewayOptions, "url" | "token" | "intents" | "signal"> {
  readonly position: Position;
  readonly intake: Intake;
  readonly bookmark: Bookmark;
  /** The bookmark's time. */
  readonly since: number;
  readonly channelOrder: KeyedMutex;
  onOpen(): void;
  onServer(): Promise<void>;
  /** Called about once a minute. With false, the connection ends. */
  isWanted(): Promise<boolean>;
}

/** Takes the events of one connection to the gateway, and what was missed before it. */
export class Connection {
  readonly #services: Services;
  readonly #options: ConnectionOptions;
  readonly #ended = new AbortController();
  readonly #signal: AbortSignal;
  readonly #backlog: Backlog;
  readonly #order: MissedFirst;
  #state: "opening" | "reading back" | "current" = "opening";
  #heardUntil = 0;

  constructor(services: Services, options: ConnectionOptions) {
    this.#services = services;
    this.#options = options;
    this.#signal = AbortSignal.any([options.signal, this.#ended.signal]);
    this.#backlog = new Backlog(services, options.since, this.#signal);
    this.#order = new MissedFirst(services.channel, options.channelOrder, this.#signal, (id) =>
      options.intake.catchUp(this.#backlog, id),
    );
    if (options.position.resume) this.#order.finish();
  }

  /** Resolves when the connection has ended, to Discord's close code and to whether it ever had a session. */
  async hold(): Promise<{ code?: number; opened: boolean }> {
    const { url, token, intents, position, signal: stopped } = this.#options;
    let resumable = true;
    try {
      const ending = await holdGateway({
        ...{ url, token, intents, signal: this.#signal, resume: position.resume },
        sequence: () => position.confirmed,
        onDispatch: (event) => void this.#dispatch(event),
        onAlive: () => void this.#keepUp().catch((error) => this.#log(error)),
      });
      ({ resumable } = ending);
      return { code: ending.code, opened: this.#state !== "opening" };
    } catch (error) {
      throw new Error(`Discord's gateway could not be reached (${describeError(error)}).`);
    } finally {
      this.#ended.abort();
      // A resume that has failed is not tried again, since the history stands in for it.
      if (!stopped.aborted) await position.end(resumable && this.#state !== "opening");
    }
  }

  async #dispatch(event: GatewayDispatchPayload): Promise<void> {
    const { position } = this.#options;
    position.arrived(event.s);
    try {
      await this.#unlessHopeless(this.#receive(event));
      position.stored(event.s);
    } catch (error) {
      // The position stays before this event, so the next connection gets it again.
      this.#log(error);
      this.#ended.abort();
    }
  }

  async #receive({ t, d }: GatewayDispatchPayload): Promise<void> {
    const { intake, onOpen, onServer } = this.#options;
    const order = this.#order;
    switch (t) {
      case "READY":
        this.#state = "reading back";
        onOpen();
        return this.#readBack(d);
      case "RESUMED":
        this.#state = "current";
        return onOpen();
      case "GUILD_CREATE":
        return onServer().catch((error) => this.#log(error));
      case "MESSAGE_CREATE":
        return order.take(d.channel_id, () => intake.created(d));
      case "MESSAGE_UPDATE":
        return order.take(d.channel_id, () => intake.edited(d));
      case "MESSAGE_DELETE":
        return order.take(d.channel_id, () => intake.deleted([d.id]));
      case "MESSAGE_DELETE_BULK":
        return order.take(d.channel_id, () => intake.deleted(d.ids));
      case "INTERACTION_CREATE":
        return receiveInteraction(this.#services, d, (command) =>
          order.take(command.place.id, () => intake.command(command)),
        );
    }
  }

  async #readBack({ session_id, resume_gateway_url }: GatewayReadyDispatchData): Promise<void> {
    for await (const id of this.#backlog.places()) await this.#unlessHopeless(this.#order.take(id));
    this.#signal.throwIfAborted();
    this.#order.finish();
    this.#options.position.begin({ id: session_id, url: resume_gateway_url });
    this.#state = "current";
  }

  async #keepUp(): Promise<void> {
    if (this.#state !== "current") return;
    // A time counts only once the connection has outlived it.
    const until = this.#heardUntil;
    this.#heardUntil = this.#services.rest.clock.now();
    await this.#order.settled();
    this.#signal.throwIfAborted();
    await this.#options.bookmark.advance(until);
    if (!(await this.#options.isWanted())) this.#ended.abort();
  }

  /** What can never be taken must not hold up all that follows it. */
  #unlessHopeless(taking: Promise<void>): Promise<void> {
    return taking.catch((error) => {
      if (!(error instanceof PermanentError)) throw error;
      this.#log(error);
    });
  }

  #log(error: unknown): void {
    if (!this.#signal.aborted) this.#services.channel.log(error);
  }
}
