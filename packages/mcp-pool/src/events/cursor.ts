import { METHOD } from "@hooman/channel-protocol";
import { isRecord, messageOf } from "@hooman/core";
import type { ChannelLink } from "./handover.ts";

/**
 * A subscription's position, kept in the host's store. It is written after the events that it covers, so it may
 * lag and never leads. Events that come again because it lagged are dropped by their ids.
 */
export class Cursor {
  readonly #link: ChannelLink;
  readonly #key: string;
  #position: string | undefined;
  #saved: string | undefined;
  #writes = Promise.resolve();

  constructor(link: ChannelLink, subscription: string) {
    this.#link = link;
    this.#key = `events/${subscription}`;
  }

  /** `null` means that there is none, so delivery starts from now. */
  async read(): Promise<string | null> {
    if (this.#position === undefined) {
      const record = await this.#ask(METHOD.stateGet, { key: this.#key });
      if (isRecord(record) && typeof record.value === "string") this.#position = this.#saved = record.value;
    }
    return this.#position ?? null;
  }

  /** Resolves when the position is on disk, or its failure has been reported. The next move then tries again. */
  move(position: string | null): Promise<void> {
    this.#position = position ?? this.#position;
    this.#writes = this.#writes.then(() => this.#write());
    return this.#writes;
  }

  /** Moves that came during one write share the next. */
  async #write(): Promise<void> {
    const position = this.#position;
    if (position === this.#saved) return;
    try {
      await this.#ask(METHOD.stateWrite, { changes: { [this.#key]: position } });
      this.#saved = position;
    } catch (error) {
      this.#link.report(`could not save its place in its events: ${messageOf(error)}`);
    }
  }

  #ask(method: string, params: object): Promise<unknown> {
    return this.#link.request(method, params) ?? Promise.reject(new Error("the host keeps no state"));
  }
}
