import { setTimeout as sleep } from "node:timers/promises";
import { METHOD } from "@hooman/channel-protocol";
import { backoff, type ChannelEvent, type Receipt } from "@hooman/core";
import type { Link } from "../servers.ts";
import { discardCopies } from "./attachments.ts";
import { reasonOf } from "./read-event.ts";
import { Rejections } from "./rejections.ts";

/** Where events are stored, such as a `Router`. */
export interface Inbox {
  /** Stores events in the order of the calls. An accepted one is on disk. */
  receive(event: ChannelEvent): Promise<Receipt>;
}

export interface Rejection {
  readonly reason: string;
  readonly retry: boolean;
  readonly event?: ChannelEvent;
}

interface IntakeOptions {
  readonly link: Link;
  readonly inbox: Inbox;
  copyAttachments(event: ChannelEvent): Promise<ChannelEvent>;
  report(problem: string): void;
  rejected?(rejection: Rejection): void;
  accepted?(events: readonly ChannelEvent[]): void;
}

interface Arrival {
  /** As the server sent it. */
  readonly event: ChannelEvent;
  /** With its attachments copied, once they are. */
  copied?: ChannelEvent;
  readonly weight: number;
  /** The server was already told to resend it. It is offered again only so that later events stay behind it. */
  readonly rejected?: boolean;
}

/** What an event costs in memory beyond its text, so that a flood of tiny ones is bounded too. */
const OVERHEAD_BYTES = 2048;
const PAUSE_AT_BYTES = 1024 * 1024;

/**
 * Takes one server's events to the inbox, in order. One batch is with the inbox at a time, so its acks are
 * one message, and an event that has to be offered again is not overtaken by the next batch.
 */
export class Intake {
  readonly #options: IntakeOptions;
  readonly #closing = new AbortController();
  readonly #rejections = new Rejections<Arrival>();
  /** The ids of the events with attachments that have no verdict yet. */
  readonly #copying = new Set<string>();
  /** Events that arrived after the current queue was formed. */
  #fresh: Arrival[] = [];
  #queue: Arrival[] = [];
  #weight = 0;
  #resume: (() => void) | undefined;
  #running: Promise<void> | undefined;

  constructor(options: IntakeOptions) {
    this.#options = options;
  }

  add(event: ChannelEvent, bytes: number): void {
    if (event.id !== undefined && event.attachments) {
      // A server resends what takes long to copy. The verdict on the first answers the repeats too.
      if (this.#copying.has(event.id)) return;
      this.#copying.add(event.id);
    }
    const weight = bytes + OVERHEAD_BYTES;
    this.#fresh.push({ event, weight });
    this.#weigh(weight);
    // Starting a tick later lets everything that came in one read share a batch.
    this.#running ??= Promise.resolve().then(() => this.#run());
  }

  /** Tells the log, and the server if it listens, that an event was not taken. */
  refuse(id: string | undefined, reason: string, retry: boolean, event?: ChannelEvent): void {
    this.#options.rejected?.({ reason, retry, event });
    if (id !== undefined) this.#options.link.notify(METHOD.reject, { id, reason, retry });
    if (!retry) this.#options.report(`An event was refused: ${reason}`);
  }

  /** Offers what is left once more, and resolves when the inbox has answered. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const { signal } = this.#closing;
    let failures = 0;
    while (this.#queue.length + this.#fresh.length > 0) {
      if (this.#queue.length === 0) this.#queue = this.#rejections.merge(this.#fresh.splice(0));
      const { held, failure } = await this.#offer(this.#nextBatch());
      if (failure && failures === 0) this.#options.report(`Events have to wait: ${failure}`);
      failures = failure ? failures + 1 : 0;
      if (held.length === 0) continue;
      if (signal.aborted) {
        this.#options.report(`${held.length} events were lost at shutdown: ${failure}`);
        continue;
      }
      this.#queue = [...held, ...this.#queue];
      // An abort only ends the wait early.
      await sleep(backoff(failures), undefined, { signal }).catch(() => {});
    }
    this.#running = undefined;
  }

  /** An event whose files must be copied goes alone, so that it neither delays earlier ones nor is overtaken. */
  #nextBatch(): Arrival[] {
    const slow = this.#queue.findIndex(({ event, copied }) => event.attachments && !copied);
    return this.#queue.splice(0, slow === -1 ? this.#queue.length : Math.max(slow, 1));
  }

  async #offer(batch: Arrival[]): Promise<{ held: Arrival[]; failure: string | undefined }> {
    const receipts = await Promise.all(batch.map((arrival) => this.#store(arrival)));
    const accepted: ChannelEvent[] = [];
    const held: Arrival[] = [];
    let failure: string | undefined;
    for (const [index, arrival] of batch.entries()) {
      const receipt = receipts[index] as Receipt;
      const { event, weight, rejected, copied } = arrival;
      if (!rejected && event.id !== undefined) this.#copying.delete(event.id);
      const { id } = event;
      if (receipt.accepted) accepted.push(event);
      else {
        if (receipt.retry) failure = receipt.reason;
        // A server resends only events with an id, so this one has to be kept in memory.
        if (receipt.retry && id === undefined) {
          this.refuse(id, receipt.reason, true, event);
          held.push(arrival);
          continue;
        }
        if (receipt.retry) this.#rejections.keep({ event, weight, rejected: true });
        if (!rejected) this.refuse(id, receipt.reason, receipt.retry, event);
        if (copied?.attachments) await discardCopies(copied.attachments);
      }
      if (!rejected) this.#weigh(-weight);
    }
    const ids = accepted.flatMap(({ id }) => id ?? []);
    if (ids.length > 0) this.#options.link.notify(METHOD.ack, { ids });
    if (accepted.length > 0) this.#options.accepted?.(accepted);
    return { held, failure };
  }

  async #store(arrival: Arrival): Promise<Receipt> {
    try {
      if (arrival.event.attachments) arrival.copied ??= await this.#options.copyAttachments(arrival.event);
      const receipt = await this.#options.inbox.receive(arrival.copied ?? arrival.event);
      if (receipt.accepted && receipt.dropped && arrival.copied)
        await discardCopies(arrival.copied.attachments ?? []);
      return receipt;
    } catch (error) {
      return { accepted: false, reason: reasonOf(error), retry: true };
    }
  }

  #weigh(change: number): void {
    this.#weight += change;
    if (this.#weight >= PAUSE_AT_BYTES) this.#resume ??= this.#options.link.pause();
    else if (this.#resume && this.#weight <= PAUSE_AT_BYTES / 2) {
      const resume = this.#resume;
      this.#resume = undefined;
      resume();
    }
  }
}
