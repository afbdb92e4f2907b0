import { setTimeout as sleep } from "node:timers/promises";
import { ackSchema, type EventParams, METHOD, rejectSchema } from "@hooman/channel-protocol";
import { backoff } from "@hooman/core";
import { untilAborted } from "../until-aborted.ts";

/** How long the host may stay silent about an event before it is sent again. */
const RESEND_MS = 30_000;

/** The host, as a channel server reaches it. */
export interface ChannelLink {
  /** What the host calls itself. */
  readonly clientInfo: { name: string; version: string };
  notify(method: string, params: unknown): void;
  /** `undefined` means that the host does not know the method. */
  request(method: string, params: unknown): Promise<unknown> | undefined;
  report(problem: string): void;
  /** Masks the server's secrets. */
  hide(text: string): string;
}

export type OutgoingEvent = EventParams & { readonly id: string };

/** Offers events to the host until it has stored them. */
export class Handover {
  readonly #link: ChannelLink;
  readonly #stopping = new AbortController();
  /** By id, how to tell an offer whether the host is done with its event. */
  readonly #offers = new Map<string, (isDone: boolean) => void>();

  constructor(link: ChannelLink) {
    this.#link = link;
  }

  /** Resolves with whether the host is done with the event. After `stop` it is offered once, with no wait. */
  async offer(event: OutgoingEvent): Promise<boolean> {
    const { signal } = this.#stopping;
    for (let attempt = 1; ; attempt++) {
      const verdict = Promise.withResolvers<boolean>();
      const silence = setTimeout(verdict.resolve, RESEND_MS, false);
      this.#offers.set(event.id, verdict.resolve);
      this.#link.notify(METHOD.event, event);
      const isDone = await untilAborted(verdict.promise, signal);
      clearTimeout(silence);
      this.#offers.delete(event.id);
      if (isDone) return true;
      if (signal.aborted) return false;
      // An abort only ends the wait early.
      await sleep(backoff(attempt), undefined, { signal }).catch(() => {});
    }
  }

  hear(method: string, params: unknown): void {
    if (method === METHOD.ack) {
      for (const id of ackSchema.parse(params).ids) this.#offers.get(id)?.(true);
    } else if (method === METHOD.reject) {
      const { id, retry } = rejectSchema.parse(params);
      this.#offers.get(id)?.(!retry);
    }
  }

  stop(): void {
    this.#stopping.abort();
  }
}
