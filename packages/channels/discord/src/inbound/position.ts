import type { Channel } from "@hooman/channel-protocol/server";
import type { GatewaySession } from "../api/gateway.ts";

const KEY = "gateway";
/** A busy server sends events all the time. One that comes again after a crash is dropped as a repeat. */
const SAVE_AFTER_MS = 250;

interface Saved extends GatewaySession {
  /** The bot and the intents that the session was started with. */
  readonly terms: string;
}

/** How far one connection's events are stored. It never passes an event that is still on its way to the disk. */
export class Position {
  /** The session that this connection is to resume. */
  readonly resume: GatewaySession | undefined;
  readonly #channel: Pick<Channel, "records" | "log">;
  readonly #terms: string;
  /** In order of arrival. */
  readonly #pending = new Set<number>();
  #session: Omit<GatewaySession, "sequence"> | undefined;
  #received: number;
  #saved: number | undefined;
  #timer: NodeJS.Timeout | undefined;

  static async load(channel: Pick<Channel, "records" | "log">, terms: string): Promise<Position> {
    const saved = (await channel.records.get(KEY)) as Saved | undefined;
    return new Position(channel, terms, saved?.terms === terms ? saved : undefined);
  }

  private constructor(channel: Pick<Channel, "records" | "log">, terms: string, resume?: GatewaySession) {
    this.#channel = channel;
    this.#terms = terms;
    this.resume = resume;
    this.#session = resume;
    this.#saved = resume?.sequence;
    this.#received = resume?.sequence ?? 0;
  }

  /** For heartbeats. While a session could be resumed, Discord hears of no event that a resume would ask for. */
  get confirmed(): number | null {
    return this.#saved ?? (this.#received || null);
  }

  /** Call it only once what was missed before the session is stored, since a resume reads nothing back. */
  begin(session: Omit<GatewaySession, "sequence">): void {
    this.#session = session;
    this.#schedule();
  }

  arrived(sequence: number): void {
    this.#received = Math.max(this.#received, sequence);
    this.#pending.add(sequence);
  }

  stored(sequence: number): void {
    this.#pending.delete(sequence);
    this.#schedule();
  }

  /** Saves the position for the next connection, or forgets a session that is over. */
  async end(resumable: boolean): Promise<void> {
    clearTimeout(this.#timer);
    const last = resumable && this.#save();
    this.#session = undefined;
    await (last || this.#channel.records.write({ [KEY]: null }));
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.#save();
    }, SAVE_AFTER_MS).unref();
  }

  /** A failure is only logged, since an older position loses nothing. */
  async #save(): Promise<void> {
    const [oldest = this.#received + 1] = this.#pending;
    const sequence = oldest - 1;
    if (!this.#session || sequence === this.#saved) return;
    try {
      await this.#channel.records.write({ [KEY]: { ...this.#session, sequence, terms: this.#terms } });
      this.#saved = sequence;
    } catch (error) {
      this.#channel.log(error);
    }
  }
}
