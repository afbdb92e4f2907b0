import { randomInt } from "node:crypto";
import type { PairResult } from "../../pairing.ts";
import { METHOD } from "../../vocabulary.ts";
import { type Meta, type PairParams, pairSchema } from "../../wire-to-server.ts";
import { describeError, PermanentError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import { KeyedMutex } from "../keyed-mutex.ts";
import type { ChatWriter } from "../outbound/chat-writer.ts";

const CODE_LASTS_MS = 60 * 60 * 1000;
const REMIND_AFTER_MS = 10 * 60 * 1000;
const MOST_CODES_A_MINUTE = 5;
const MOST_PENDING = 50;
/** Leaves out 0, 1, I, L and O, which are easily confused. */
const CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

export interface AdmissionOptions {
  /** Ids of people, and of chats in which everyone is admitted. `*` admits everybody. */
  readonly allow: readonly string[];
  /** Whether a stranger who writes in private gets a code for `hooman pair`. The default is true. */
  readonly pairing?: boolean;
}

/** Who wrote, and where. */
export interface Sender {
  readonly user: string;
  readonly session: string;
  readonly thread?: string;
  /** Other ids of the same person. */
  readonly aliases?: readonly string[];
  /** Shown to the operator who pairs them. */
  readonly name?: string;
  /** It is a one-to-one chat. */
  readonly private?: boolean;
  /** When they wrote, by the platform's clock. What was typed before a request is no answer to it. */
  readonly sentAt?: number;
}

interface Pending {
  readonly code: string;
  readonly user: string;
  readonly name?: string;
  readonly to: Meta;
  readonly toldAt: number;
}

export function idsOf({ user, aliases = [] }: Pick<Sender, "user" | "aliases">): string[] {
  return [user, ...aliases];
}

/** A time that lies ahead was stored before the clock went back, and must not count as recent until it comes. */
function isWithin(time: number, milliseconds: number): boolean {
  return Math.abs(Date.now() - time) < milliseconds;
}

/** Decides who is heard and which chats tools may reach. Only the host's own request can pair someone. */
export class Admission {
  readonly #host: Host;
  readonly #writer: ChatWriter | undefined;
  readonly #options: AdmissionOptions;
  readonly #changes = new KeyedMutex();

  constructor(host: Host, writer: ChatWriter | undefined, options: AdmissionOptions) {
    this.#host = host;
    this.#writer = writer;
    this.#options = options;
    host.connection.on(METHOD.pair, pairSchema, (params) => this.#changes.run("", () => this.#pair(params)));
  }

  get pairs(): boolean {
    return this.#options.pairing !== false && this.#writer !== undefined;
  }

  async knows(sender: Sender): Promise<boolean> {
    return this.#listed(this.#chatOf(sender)) || (await this.#admittedId(idsOf(sender))) !== undefined;
  }

  async ids(): Promise<string[]> {
    const paired = (await this.#host.records.list("paired/")).map(([key]) => key.slice("paired/".length));
    return [...new Set([...this.#options.allow, ...paired])].filter((id) => id !== "*");
  }

  async admit(sender: Sender): Promise<boolean> {
    const chat = this.#chatOf(sender);
    if (this.#open) await this.#noteAlias(sender);
    if (this.#listed(chat)) return true;
    const user = await this.#admittedId(idsOf(sender));
    if (user === undefined) {
      if (sender.private && this.pairs) await this.#changes.run("", () => this.#offerCode(sender));
      return false;
    }
    if (!(await this.reaches(chat))) await this.#host.records.write({ [`chat/${chat}`]: user });
    return true;
  }

  /** Whether only `*` admits the sender of an event: neither they nor their chat is listed or paired. */
  async isGuest({ user, session }: Meta): Promise<boolean> {
    if (!this.#open) return false;
    const chat = this.#chatOf({ session: session ?? "" });
    if (this.#options.allow.includes(chat)) return false;
    if (user === undefined) return true;
    if (await this.#memberId([user])) return false;
    const alias = await this.#host.records.get(`alias/${chat}/${user}`);
    return typeof alias !== "string" || !(await this.#memberId([alias]));
  }

  /** Tools may use a chat that is on the allowlist, or one in which a person who is still admitted has written. */
  async reaches(chat: string): Promise<boolean> {
    if ((await this.#admittedId([chat])) !== undefined) return true;
    const user = await this.#host.records.get(`chat/${chat}`);
    return typeof user === "string" && (await this.#admittedId([user])) !== undefined;
  }

  #chatOf(sender: Pick<Sender, "session">): string {
    return this.#writer?.chatOf(sender) ?? sender.session;
  }

  get #open(): boolean {
    return this.#options.allow.includes("*");
  }

  #listed(id: string): boolean {
    return this.#open || this.#options.allow.includes(id);
  }

  async #admittedId(ids: readonly string[]): Promise<string | undefined> {
    return this.#open ? ids[0] : this.#memberId(ids);
  }

  /** The first of these ids that is listed or paired in its own right. */
  async #memberId(ids: readonly string[]): Promise<string | undefined> {
    for (const id of ids) {
      if (this.#options.allow.includes(id) || (await this.#host.records.get(`paired/${id}`))) return id;
    }
    return undefined;
  }

  /** An event names one id. The alias that makes its sender a member is stored, as `emit` may follow a restart. */
  async #noteAlias(sender: Sender): Promise<void> {
    if (!sender.aliases?.length) return;
    const key = `alias/${this.#chatOf(sender)}/${sender.user}`;
    const alias = await this.#memberId(sender.aliases);
    if (alias !== (await this.#host.records.get(key)))
      await this.#host.records.write({ [key]: alias ?? null });
  }

  async #pending(): Promise<Pending[]> {
    const pending = ((await this.#host.records.get("pairing")) ?? []) as Pending[];
    return pending.filter(({ toldAt }) => isWithin(toldAt, CODE_LASTS_MS));
  }

  async #offerCode({ user, name, session, thread }: Sender): Promise<void> {
    const pending = await this.#pending();
    const earlier = pending.find((entry) => entry.user === user);
    if (earlier && isWithin(earlier.toldAt, REMIND_AFTER_MS)) return;
    if (pending.filter(({ toldAt }) => isWithin(toldAt, 60_000)).length >= MOST_CODES_A_MINUTE) return;
    const code =
      earlier?.code ?? Array.from({ length: 8 }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join("");
    const entry = { code, user, name, to: { user, session, thread }, toldAt: Date.now() };
    const others = pending.filter((other) => other !== earlier);
    await this.#host.records.write({ pairing: [...others, entry].slice(-MOST_PENDING) });
    this.#host.log(`User ${user} is not admitted, and was given a pairing code. See: hooman pair`);
    this.#tell(
      entry.to,
      `I don't know you yet. Your id is \`${user}\`. To let you in, my operator runs this within an hour:\n` +
        `\`\`\`\nhooman pair ${code}\n\`\`\``,
    );
  }

  async #pair(params: PairParams): Promise<PairResult> {
    let person: PairResult["person"];
    if (params.action === "approve") person = await this.#approve(params.code.trim().toUpperCase());
    if (params.action === "revoke") person = await this.#revoke(params.user);
    const pending = await this.#pending();
    return {
      person,
      pending: pending.map(({ code, user, name, toldAt }) => ({
        code,
        user,
        name,
        expires_at: toldAt + CODE_LASTS_MS,
      })),
      paired: (await this.#host.records.list("paired/")).map(([, paired]) => paired as { user: string }),
      allowed: [...this.#options.allow],
    };
  }

  async #approve(code: string): Promise<PairResult["person"]> {
    const pending = await this.#pending();
    const entry = pending.find((candidate) => candidate.code === code);
    if (!entry) throw new PermanentError("Nobody is waiting with that code. A code lasts an hour.");
    const person = { user: entry.user, name: entry.name };
    const pairing = pending.filter((other) => other !== entry);
    await this.#host.records.write({ pairing, [`paired/${entry.user}`]: person });
    this.#tell(entry.to, "You are paired. Send your message again.");
    return person;
  }

  async #revoke(user: string): Promise<PairResult["person"]> {
    const person = (await this.#host.records.get(`paired/${user}`)) as PairResult["person"];
    if (person) await this.#host.records.write({ [`paired/${user}`]: null });
    else if (this.#listed(user))
      throw new PermanentError(`${user} is in the server's allowlist. Remove them there.`);
    else throw new PermanentError(`${user} is not paired.`);
    return person;
  }

  /** Sends without waiting, so that a slow chat with one stranger cannot block other pairings. */
  #tell(to: Meta, text: string): void {
    this.#writer
      ?.say(to, { text })
      .catch((error) => this.#host.log(`Could not write to ${to.user}: ${describeError(error)}`));
  }
}
