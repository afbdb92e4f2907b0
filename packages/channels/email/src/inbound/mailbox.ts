import { once } from "node:events";
import type { ImapFlow, SearchObject } from "imapflow";
import { imapReason } from "../imap.ts";

const FETCHED_AT_ONCE = 100;

/** A mail in the mailbox, of which only the header has been fetched. */
export interface Arrival {
  readonly uid: number;
  readonly head: Buffer;
  readonly size: number;
  /** By the server's clock. */
  readonly arrivedAt: number;
  /** Nothing, if the mail has been deleted meanwhile. */
  fetchSource(): Promise<Buffer<ArrayBuffer> | undefined>;
}

/** An open folder. imapflow answers some failures with `false`, which must not pass for an empty folder. */
export class Mailbox {
  /** The folder's UIDVALIDITY. Once it changes, the numbers of its mails mean nothing. */
  readonly validity: string;
  /** Every mail that was there at the opening has this number or a lower one. */
  readonly lastUid: number;
  readonly #client: ImapFlow;
  #news = new AbortController();

  private constructor(client: ImapFlow, validity: string, lastUid: number) {
    this.#client = client;
    this.validity = validity;
    this.lastUid = lastUid;
    for (const event of ["exists", "close"] as const) client.on(event as "close", () => this.#news.abort());
  }

  static async open(client: ImapFlow, folder: string): Promise<Mailbox> {
    const { uidValidity, uidNext, exists } = await client.mailboxOpen(folder).catch((error) => {
      throw new Error(`Could not open the folder ${folder}: ${imapReason(error)}`);
    });
    // Some servers leave UIDNEXT out.
    const last = !uidNext && exists > 0 && (await client.fetchOne("*", { uid: true }));
    return new Mailbox(client, String(uidValidity), last ? last.uid : (uidNext || 1) - 1);
  }

  /** The numbers of the mails after `uid`, in order. */
  async after(uid: number): Promise<number[]> {
    this.#news = new AbortController();
    // A range that ends in `*` holds the last mail even if that is below its start.
    return (await this.#search({ uid: `${uid + 1}:*` })).filter((each) => each > uid);
  }

  /** The mails that arrived on the day of `time` or later. */
  since(time: number): Promise<number[]> {
    return this.#search({ since: new Date(time) });
  }

  /** Those of these mails that are still there, in order. */
  async *arrivals(uids: readonly number[]): AsyncIterable<Arrival> {
    for (let at = 0; at < uids.length; at += FETCHED_AT_ONCE) {
      const wanted = uids.slice(at, at + FETCHED_AT_ONCE);
      const query = { headers: true, size: true, internalDate: true };
      const mails = await this.#client.fetchAll(wanted, query, { uid: true });
      this.checkOpen();
      for (const { uid, headers, size = 0, internalDate } of mails.sort((a, b) => a.uid - b.uid)) {
        // A server may add a line about the flags of any mail.
        if (!headers) continue;
        const arrivedAt = new Date(internalDate ?? Number.NaN).getTime() || Date.now();
        yield { uid, head: headers, size, arrivedAt, fetchSource: () => this.#source(uid) };
      }
    }
  }

  /** This is only for people who look into the mailbox, so a failure changes nothing. */
  async markRead(uid: number): Promise<void> {
    await this.#client.messageFlagsAdd([uid], ["\\Seen"], { uid: true, silent: true });
  }

  /** Waits until mail has come since the last call of `after`, the connection has closed, or the time is up. */
  async wait(milliseconds: number): Promise<void> {
    const news = this.#news;
    const timer = setTimeout(() => news.abort(), milliseconds);
    if (!news.signal.aborted && this.#client.usable) await once(news.signal, "abort");
    clearTimeout(timer);
    this.checkOpen();
  }

  checkOpen(): void {
    const { usable, mailbox } = this.#client;
    if (!usable || !mailbox || String(mailbox.uidValidity) !== this.validity)
      throw new Error("The connection to the IMAP server was lost.");
  }

  async #search(query: SearchObject): Promise<number[]> {
    const uids = await this.#client.search(query, { uid: true });
    this.checkOpen();
    if (!uids) throw new Error("The IMAP server refused a search.");
    return uids.sort((a, b) => a - b);
  }

  async #source(uid: number): Promise<Buffer<ArrayBuffer> | undefined> {
    const mail = await this.#client.fetchOne(String(uid), { source: true }, { uid: true });
    this.checkOpen();
    return mail ? (mail.source as Buffer<ArrayBuffer> | undefined) : undefined;
  }
}
