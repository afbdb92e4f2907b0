import { CAPABILITY, METHOD, type StatusParams, valueAt } from "@hooman/channel-protocol";
import { EVENTS_EXTENSION_ID } from "@modelcontextprotocol/client/ext/events";
import type { ServerDescription } from "../connection/handshake.ts";
import type { RpcClient } from "../connection/rpc-client.ts";
import type { EventEntry } from "../entry.ts";
import type { ConnectionError } from "../errors.ts";
import { type ChannelLink, Handover } from "./handover.ts";
import { Subscription } from "./subscription.ts";

const CAPABILITIES = {
  // The server was not written as a channel, so it is not told who calls its tools.
  [CAPABILITY.channel]: { caller: false },
  [CAPABILITY.ack]: {},
  [CAPABILITY.status]: {},
};

/**
 * Makes a server with MCP Events look like a channel: its events go to the host as a channel's do, each waits
 * for the host's acknowledgement, and the cursors are kept in the host's store. It outlives the connections.
 */
export class EventChannel {
  readonly #link: ChannelLink;
  readonly #handover: Handover;
  readonly #subscriptions: readonly Subscription[];
  #reported: string | undefined;
  /** A server that is a channel by itself stays that, so that a mistaken entry costs none of its messages. */
  #isOwnChannel = false;

  constructor(entries: readonly EventEntry[], link: ChannelLink) {
    this.#link = link;
    this.#handover = new Handover(link);
    this.#subscriptions = entries.map(
      (entry) => new Subscription(entry, link, this.#handover, () => this.#reportHealth()),
    );
  }

  /** The server's description as the host should see it. */
  describe(description: ServerDescription): ServerDescription {
    const declared = Object(description.capabilities.experimental);
    this.#isOwnChannel = CAPABILITY.channel in declared || CAPABILITY.claudeChannel in declared;
    if (this.#isOwnChannel) return description;
    return { ...description, capabilities: { ...description.capabilities, experimental: CAPABILITIES } };
  }

  /** Subscribes on a new connection, for as long as that lasts. Call it once the host knows of the connection. */
  connect(rpc: RpcClient, { protocolVersion, capabilities }: ServerDescription): void {
    this.#reported = undefined;
    if (this.#isOwnChannel) {
      const fix = 'Remove "events" from its entry.';
      this.#setStatus({
        state: "degraded",
        detail: `It is a channel already, so nothing is subscribed. ${fix}`,
      });
    } else if (!valueAt(capabilities, ["extensions", EVENTS_EXTENSION_ID])) {
      const lack = `It speaks MCP ${protocolVersion} without the Events extension, so it sends no events.`;
      this.#setStatus({ state: "down", detail: `${lack} Upgrade it, or remove "events" from its entry.` });
    } else {
      for (const subscription of this.#subscriptions) subscription.follow(rpc);
    }
  }

  /** Takes the host's word on an event. Returns whether the notification was one of the channel protocol. */
  hearHost(method: string, params: unknown): boolean {
    this.#handover.hear(method, params);
    return this.isReserved(method);
  }

  /** Only the pool speaks the channel protocol for this server, which could otherwise write as any person. */
  isReserved(method: string): boolean {
    return (
      !this.#isOwnChannel && [METHOD.event, METHOD.claudeEvent].some((prefix) => method.startsWith(prefix))
    );
  }

  /** What to add to the reason for a failed handshake. */
  adviceOn({ kind, message }: ConnectionError): string {
    if (kind !== "other" || !message.startsWith("exited")) return "";
    return '. If it starts without "events", it is too old for them: upgrade it, or remove that key';
  }

  /** Call it as the last connection closes. Resolves when the last cursor is saved. */
  async stop(): Promise<void> {
    this.#handover.stop();
    await Promise.all(this.#subscriptions.map((subscription) => subscription.stopped()));
  }

  #reportHealth(): void {
    const healths = this.#subscriptions.flatMap(({ health }) => health ?? []);
    // `hooman doctor` goes by the first status, so that waits for every subscription.
    if (healths.length < this.#subscriptions.length) return;
    const faults = healths.filter(({ state }) => state !== "ok");
    const isDown = healths.every(({ state }) => state === "down");
    this.#setStatus({
      state: faults.length === 0 ? "ok" : isDown ? "down" : "degraded",
      detail: (faults.length === 0 ? healths : faults)
        .map(({ detail }) => detail)
        .join(faults[0] ? " " : ", "),
    });
  }

  #setStatus(status: StatusParams): void {
    const text = JSON.stringify(status);
    if (text !== this.#reported) this.#link.notify(METHOD.status, status);
    this.#reported = text;
  }
}
