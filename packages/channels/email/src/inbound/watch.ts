import { type Channel, describeError, type Health, retry } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { DAY_MS } from "../threads.ts";
import { Unverified } from "./errors.ts";
import { type Intake, LONGEST_DELIVERY_MS, lineOf, noteOld } from "./intake.ts";
import type { Arrival, Mailbox } from "./mailbox.ts";

/** The server tells of new mail at once. Asking as well finds a connection that has died in silence. */
const POLL_MS = 60_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5 * 60_000;
/** With that pause, this takes three and a half days of running. */
const MOST_DNS_TRIES = 1000;
/** IMAP searches by whole days, in the server's time zone. */
const SEARCH_SLACK_MS = 2 * DAY_MS;
const NOTED_AT_ONCE = 500;

const cursorSchema = z.object({
  /** The account and folder that it is in. */
  mailbox: z.string(),
  validity: z.string(),
  /** Every mail up to this number is dealt with, except those that are `waiting`. */
  uid: z.number(),
  waiting: z.array(z.number()),
  /** So is every mail that arrived before this time. */
  at: z.number(),
  /** The last time that the server numbered its mail anew: its last number then, and a time safely before `at`. */
  renumbered: z.object({ uid: z.number(), before: z.number() }).optional(),
});
type Cursor = z.infer<typeof cursorSchema>;

interface Failure {
  readonly line: string;
  readonly tries: number;
  readonly dueAt: number;
}

/** Follows a mailbox. The mail stays on the server, and a cursor passes it only once the host has stored it. */
export class Watcher {
  readonly #channel: Channel;
  readonly #health: Health;
  readonly #intake: Intake;
  readonly #mailbox: Mailbox;
  readonly #failures = new Map<number, Failure>();
  #cursor: Cursor;

  /** `name` tells this account and folder from any that the channel has followed before. */
  constructor(channel: Channel, health: Health, intake: Intake, mailbox: Mailbox, name: string) {
    this.#channel = channel;
    this.#health = health;
    this.#intake = intake;
    this.#mailbox = mailbox;
    this.#cursor = {
      mailbox: name,
      validity: mailbox.validity,
      uid: mailbox.lastUid,
      waiting: [],
      at: Date.now(),
    };
  }

  /** Runs until the connection is lost. */
  async run(): Promise<never> {
    await this.#resume();
    this.#health.recover("imap");
    await this.#takeAll(this.#cursor.waiting);
    for (;;) {
      await this.#takeAll(await this.#mailbox.after(this.#cursor.uid));
      // One at a time, so that new mail waits for at most one more time-out.
      const due = this.#cursor.waiting.find(
        (uid) => (this.#failures.get(uid)?.dueAt ?? 0) <= performance.now(),
      );
      if (due !== undefined) await this.#takeAll([due]);
      if (this.#cursor.waiting.length === 0) this.#health.recover("waiting");
      const next = [...this.#failures.values()].reduce(
        (soonest, { dueAt }) => Math.min(soonest, dueAt),
        Infinity,
      );
      await this.#mailbox.wait(Math.min(Math.max(next - performance.now(), 0), POLL_MS));
    }
  }

  async #resume(): Promise<void> {
    const stored = cursorSchema.safeParse(await this.#channel.records.get("cursor")).data;
    if (stored?.mailbox !== this.#cursor.mailbox) return this.#skipOldMail();
    if (stored.validity === this.#cursor.validity) {
      this.#cursor = stored;
      return;
    }
    // The server has numbered its mail anew. What was dealt with is known by its header.
    const renumbered = { uid: this.#mailbox.lastUid, before: stored.at - SEARCH_SLACK_MS };
    const [first = renumbered.uid + 1] = await this.#mailbox.since(renumbered.before);
    await this.#save({ uid: Math.min(first - 1, renumbered.uid), at: stored.at, renumbered });
  }

  /** Old mail that could still pass for new is noted, in case the server numbers it anew. */
  async #skipOldMail(): Promise<void> {
    await this.#save({});
    this.#health.recover("imap");
    const recent = await this.#mailbox.since(Date.now() - LONGEST_DELIVERY_MS - SEARCH_SLACK_MS);
    const notes: object[] = [];
    const flush = (): Promise<void> => this.#save({}, Object.assign({}, ...notes.splice(0)));
    for await (const arrival of this.#mailbox.arrivals(recent.filter((uid) => uid <= this.#cursor.uid)))
      if (notes.push(noteOld(arrival)) >= NOTED_AT_ONCE) await flush();
    if (notes.length > 0) await flush();
  }

  async #takeAll(uids: readonly number[]): Promise<void> {
    const deleted = new Set(uids);
    for await (const arrival of this.#mailbox.arrivals(uids)) {
      deleted.delete(arrival.uid);
      await this.#take(arrival);
    }
    for (const uid of deleted) await this.#settle(uid);
  }

  /** A mail that fails waits, along with the later ones of its thread. It holds up no others. */
  async #take(arrival: Arrival): Promise<void> {
    const { uid } = arrival;
    const { renumbered } = this.#cursor;
    // New numbers need not be in the order of arrival.
    if (renumbered && uid <= renumbered.uid && arrival.arrivedAt < renumbered.before)
      return this.#settle(uid);
    const line = lineOf(arrival);
    const ahead = [...this.#failures].find(([other, failure]) => other < uid && failure.line === line)?.[1];
    if (ahead) return this.#postpone(uid, { ...ahead, tries: 0 });
    try {
      const { heard, changes } = await this.#intake.take(arrival);
      await this.#settle(uid, changes, arrival.arrivedAt);
      if (heard) await this.#mailbox.markRead(uid);
    } catch (error) {
      this.#mailbox.checkOpen();
      const tries = (this.#failures.get(uid)?.tries ?? 0) + 1;
      if (error instanceof Unverified && tries >= MOST_DNS_TRIES) {
        this.#channel.log(`Gave up on a mail. ${error.message}`);
        return this.#settle(uid);
      }
      const pause = Math.min(FIRST_RETRY_MS * 2 ** (tries - 1), LONGEST_RETRY_MS);
      await this.#postpone(uid, { line, tries, dueAt: performance.now() + pause });
      this.#health.fail("waiting", "degraded", `A mail waits. ${describeError(error)}`);
    }
  }

  async #postpone(uid: number, failure: Failure): Promise<void> {
    const { waiting } = this.#cursor;
    this.#failures.set(uid, failure);
    if (!waiting.includes(uid))
      await this.#save({ uid: Math.max(uid, this.#cursor.uid), waiting: [...waiting, uid] });
  }

  #settle(uid: number, changes?: object, arrivedAt = 0): Promise<void> {
    this.#failures.delete(uid);
    const waiting = this.#cursor.waiting.filter((other) => other !== uid);
    const at = Math.max(this.#cursor.at, waiting.length === 0 ? Math.min(arrivedAt, Date.now()) : 0);
    return this.#save({ uid: Math.max(uid, this.#cursor.uid), waiting, at }, changes);
  }

  /** Tried until it works, since a first cursor that was given up would skip the mail that came meanwhile. */
  async #save(moved: Partial<Cursor>, changes?: object): Promise<void> {
    const { records, signal } = this.#channel;
    const cursor = { ...this.#cursor, ...moved };
    const report = (error: unknown): void =>
      this.#health.fail(
        "state",
        "degraded",
        `Mail waits, because nothing can be stored. ${describeError(error)}`,
      );
    await retry(() => records.write({ ...changes, cursor }), signal, report);
    if (this.#health.failing("state")) this.#health.recover("state");
    this.#cursor = cursor;
  }
}
