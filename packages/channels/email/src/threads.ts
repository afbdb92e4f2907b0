import { createHash } from "node:crypto";
import { noteRecent, readRecent, type ThreadedRequest } from "@hooman/channel-protocol/server";
import type { Records } from "@hooman/core";

export const DAY_MS = 24 * 60 * 60 * 1000;
/** How long a mail is remembered, both to continue its thread and to recognise a copy of it. */
export const REMEMBERED_MS = 90 * DAY_MS;
/** A list of references is cut in the middle, since its first id names the thread and its last the parent. */
const MOST_REFERENCES = 20;

/** What an answer needs of the mail that it answers. */
export interface Parent {
  readonly subject: string;
  /** The ids of the mail's ancestors, oldest first, and then its own. */
  readonly references: readonly string[];
}

/** The conversation that a mail was part of. */
export interface Place {
  readonly session: string;
  /** The approval or question that the mail asked. */
  readonly request?: Pick<ThreadedRequest, "key" | "kind">;
}

/**
 * Which conversation each mail belongs to. A session is `address:thread`, and every lookup includes the address,
 * so naming another person's mail in `References` leads nowhere. Each note names its user, so that erasing a
 * person finds it.
 */
export class Threads {
  readonly #records: () => Records;

  constructor(records: () => Records) {
    this.#records = records;
  }

  /** Where a mail from or to `user` was, if it has been seen. */
  async placeOf(user: string, messageId: string | undefined): Promise<Place | undefined> {
    if (!messageId) return undefined;
    return (await readRecent(this.#records(), `thread/${digest(user, messageId)}`)) as Place | undefined;
  }

  /** The session of the nearest ancestor that is known. Otherwise the oldest names it, or else `own` does. */
  async sessionOf(user: string, ancestors: readonly string[], own: string): Promise<string> {
    for (const ancestor of ancestors.toReversed()) {
      const place = await this.placeOf(user, ancestor);
      // A mail that was sent to a bare address began a thread, which has no session yet.
      if (place && place.session !== user) return place.session;
    }
    return `${user}:${digest(user, ancestors[0] ?? own).slice(0, 12)}`;
  }

  /** The mail that became the event `id`, or else the session's latest. */
  async parentIn(session: string, id = "latest"): Promise<Parent | undefined> {
    const read = (name: string): Promise<unknown> => readRecent(this.#records(), `mail/${session}/${name}`);
    return ((await read(id)) ?? (await read("latest"))) as Parent | undefined;
  }

  noteReceived(session: string, id: string, messageId: string | undefined, parent: Parent): Promise<void> {
    const note = { ...parent, user: userOf(session) };
    return this.#records().write({
      ...(messageId && placeNote(messageId, { session })),
      ...noteRecent(`mail/${session}/${id}`, note, REMEMBERED_MS),
      ...noteRecent(`mail/${session}/latest`, note, REMEMBERED_MS),
    });
  }

  noteSent(messageId: string, place: Place): Promise<void> {
    return this.#records().write(placeNote(messageId, place));
  }
}

/** The address of a session, which is also its user and its chat. */
export function userOf(session: string): string {
  return session.split(":")[0] ?? "";
}

export function shortened(references: readonly string[]): string[] {
  return references.toSpliced(1, Math.max(references.length - MOST_REFERENCES, 0));
}

export function digest(...parts: readonly unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
}

function placeNote(messageId: string, place: Place): Record<string, unknown> {
  const user = userOf(place.session);
  return noteRecent(`thread/${digest(user, messageId)}`, { ...place, user }, REMEMBERED_MS);
}
