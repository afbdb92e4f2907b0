import type { Records } from "@hooman/channel-protocol";
import { PermanentError, type Sender } from "@hooman/channel-protocol/server";
import { WINDOW_CLOSED } from "./api.ts";
import { spellingsOf } from "./person-id.ts";

const WINDOW_MS = 24 * 60 * 60 * 1000;

/** WhatsApp gives a phone number, a business-scoped id, or both, and a person can hide the number at any time. */
export interface Ids {
  readonly phone?: string;
  readonly scoped?: string;
}

interface Person extends Ids {
  /** The id under which they first wrote. It names their conversation for good. */
  readonly id: string;
  readonly lastMessage: { readonly id: string; readonly at: number };
}

/** What is remembered of the admitted people, under each of their ids. */
export class People {
  readonly #records: () => Records;
  readonly #metaTime: () => Promise<number>;

  constructor(records: () => Records, metaTime: () => Promise<number>) {
    this.#metaTime = metaTime;
    this.#records = records;
  }

  async find(id: string | undefined): Promise<Person | undefined> {
    return id === undefined ? undefined : ((await this.#records().get(`person/${id}`)) as Person | undefined);
  }

  /** The same sender, whichever of their ids a message carries. */
  async identify(ids: Ids, name: string | undefined): Promise<Sender | undefined> {
    const known = await this.#known(ids);
    const user = known?.id ?? ids.phone ?? ids.scoped;
    return user
      ? { user, session: user, aliases: allOf({ ...known, ...ids }), name, private: true }
      : undefined;
  }

  async remember(sender: Sender, ids: Ids, message: Person["lastMessage"]): Promise<void> {
    const known = await this.#known(ids);
    // Webhooks can arrive out of order.
    const lastMessage = known && known.lastMessage.at > message.at ? known.lastMessage : message;
    const person = { ...known, ...ids, id: sender.user, lastMessage };
    await this.#records().write(Object.fromEntries(allOf(person).map((id) => [`person/${id}`, person])));
  }

  /** Meta accepts a message outside the window and drops it later. Refused here, its sender gets to know. */
  async checkWindow(id: string): Promise<void> {
    const person = await this.find(id);
    const closesAt = (person?.lastMessage.at ?? Number.POSITIVE_INFINITY) + WINDOW_MS;
    // The refusal is final, so our own clock is not taken at its word.
    if (closesAt < Date.now() && closesAt < (await this.#metaTime())) throw new PermanentError(WINDOW_CLOSED);
  }

  async #known({ phone, scoped }: Ids): Promise<Person | undefined> {
    const person = (await this.find(scoped)) ?? (await this.find(phone));
    // A number can pass to somebody else, who must not inherit the scoped id.
    return scoped && person?.scoped && person.scoped !== scoped ? undefined : person;
  }
}

function allOf({ phone, scoped }: Ids): string[] {
  return [...(phone ? spellingsOf(phone) : []), ...(scoped ? [scoped] : [])];
}
