import { type Channel, noteRecent, PermanentError, readRecent } from "@hooman/channel-protocol/server";
import { isListed, isOwn } from "../address.ts";
import type { Settings } from "../settings.ts";
import { DAY_MS, digest, REMEMBERED_MS, type Threads } from "../threads.ts";
import { automaticKind } from "./automatic.ts";
import { type Identity, identityOf, noteHeard, noteHeardId, wasHeard } from "./copies.ts";
import { Ignored } from "./errors.ts";
import type { Genuine } from "./event.ts";
import { Headers } from "./headers.ts";
import { withVouchedLayout } from "./layout.ts";
import type { Arrival } from "./mailbox.ts";

/** More than the large providers accept. */
const MAX_MAIL_BYTES = 64 * 2 ** 20;
/** Servers give up on a delivery after five days, so an older mail has been sent again by someone. */
export const LONGEST_DELIVERY_MS = 7 * DAY_MS;

type Changes = Record<string, unknown>;

/** Decides which mail is heard, with the cheap checks first. Of a stranger's mail, only the header is fetched. */
export class Intake {
  readonly #channel: Channel;
  readonly #threads: Threads;
  readonly #settings: Settings;
  readonly #onIgnored: (notice: string) => void;

  /** `onIgnored` hears of the mail that claims to be from someone on the allowlist. */
  constructor(channel: Channel, threads: Threads, settings: Settings, onIgnored: (notice: string) => void) {
    this.#channel = channel;
    this.#threads = threads;
    this.#settings = settings;
    this.#onIgnored = onIgnored;
  }

  /**
   * Resolves once the mail is with the host or is ignored, with the changes that note this.
   * If it rejects, the mail is to be tried again.
   */
  async take(arrival: Arrival): Promise<{ heard: boolean; changes: Changes }> {
    const { records } = this.#channel;
    if (await readRecent(records, seenKey(arrival))) return { heard: false, changes: {} };
    const seen = noteRecent(seenKey(arrival), true, REMEMBERED_MS);
    const from = readable(arrival)?.author?.address;
    try {
      const mail = await this.#examine(arrival);
      if (await wasHeard(records, mail)) return { heard: false, changes: seen };
      const { deliver } = await import("./event.ts");
      const changes = await deliver(this.#channel, this.#threads, mail);
      return { heard: true, changes: { ...changes, ...seen, ...noteHeard(mail) } };
    } catch (error) {
      if (!(error instanceof Ignored || error instanceof PermanentError)) throw error;
      const notice = `Ignored a mail${from ? ` from ${from}` : ""}: ${error.message}`;
      this.#channel.log(notice);
      if (from && isListed(this.#settings.EMAIL_ALLOW, from)) this.#onIgnored(notice);
      return { heard: false, changes: seen };
    }
  }

  async #examine(arrival: Arrival): Promise<Genuine & Identity> {
    const { EMAIL_ADDRESS: own, EMAIL_ALLOW, EMAIL_DNS_SERVERS, EMAIL_AUTHSERV_ID } = this.#settings;
    authorOf(Headers.read(arrival.head), own, EMAIL_ALLOW);
    if (arrival.size > MAX_MAIL_BYTES) throw new Ignored(`it is larger than ${MAX_MAIL_BYTES / 2 ** 20} MB.`);
    const [source, { authenticate }] = await Promise.all([
      arrival.fetchSource(),
      import("./authenticate.ts"),
    ]);
    if (!source) throw new Ignored("it was deleted.");
    // From here on, everything is read from the bytes that are verified.
    const claimed = Headers.read(source);
    const author = authorOf(claimed, own, EMAIL_ALLOW);
    const { arrivedAt } = arrival;
    const authority = { dnsServers: EMAIL_DNS_SERVERS, serverId: EMAIL_AUTHSERV_ID, arrivedAt };
    const headers = await authenticate(source, claimed, author.address, authority);
    checkMeantForUs(headers, own, arrivedAt);
    const identity = identityOf(author.address, headers, source);
    return { ...identity, author, headers, source: withVouchedLayout(source, claimed, headers), arrivedAt };
  }
}

/** Whom a mail claims to be from, if they would be heard. */
function authorOf(headers: Headers, own: string, allow: readonly string[]): Genuine["author"] {
  const { author, doubled } = headers;
  if (!author) throw new Ignored("its From is not one plain address.");
  if (isOwn(own, author.address)) throw new Ignored("that is the agent's own address.");
  if (!isListed(allow, author.address)) throw new Ignored("that address is not in EMAIL_ALLOW.");
  if (doubled) throw new Ignored(`it has more than one ${doubled} field.`);
  const kind = automaticKind(headers, author.address);
  if (kind) throw new Ignored(`it is ${kind}.`);
  return author;
}

/** The changes that keep a mail from before the first start from being heard, also when a copy of it arrives. */
export function noteOld(arrival: Arrival): Changes {
  const headers = readable(arrival);
  const [messageId] = headers?.messageIds("message-id") ?? [];
  return {
    ...noteRecent(seenKey(arrival), true, REMEMBERED_MS),
    ...(messageId && noteHeardId(digest(headers?.author?.address, messageId))),
  };
}

/** Names the sender and thread that a mail claims. The mails of one such line are taken in order. */
export function lineOf(arrival: Arrival): string {
  const headers = readable(arrival);
  const root = headers?.ancestors[0] ?? headers?.messageIds("message-id")[0];
  return digest(headers?.author?.address, root ?? arrival.uid);
}

/** A signature stays valid when someone passes the mail on to us, or sends it again years later. */
function checkMeantForUs(headers: Headers, own: string, arrivedAt: number): void {
  if (![...headers.addresses("to"), ...headers.addresses("cc")].some((address) => isOwn(own, address)))
    throw new Ignored(`${own} is not in a To or Cc field that its signature covers.`);
  const writtenAt = Date.parse(headers.get("date") ?? "");
  if (Number.isNaN(writtenAt)) throw new Ignored("it has no date that its signature covers.");
  if (writtenAt > arrivedAt + DAY_MS) throw new Ignored("its date is in the future.");
  if (writtenAt < Math.max(arrivedAt - LONGEST_DELIVERY_MS, Date.now() - REMEMBERED_MS + DAY_MS))
    throw new Ignored("it was written too long ago.");
}

function readable({ head }: Arrival): Headers | undefined {
  try {
    return Headers.read(head);
  } catch (error) {
    if (error instanceof Ignored) return undefined;
    throw error;
  }
}

/** Names one delivery, whatever its number in the mailbox. A forged copy of a mail has another name. */
function seenKey({ head, size }: Arrival): string {
  return `seen/${digest(head.toString("latin1"), size)}`;
}
