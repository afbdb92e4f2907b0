import type { Origin } from "./event.ts";
import { personOf } from "./turn.ts";

/** One id of a person. */
export interface Sender {
  readonly server: string;
  readonly user: string;
}

/** Someone who may write under several ids. */
export interface Person {
  /** What the configuration calls them, or else their only id. */
  readonly name: string;
  /** Each as `server:user`. */
  readonly ids: readonly string[];
  /** The same ids in their parts. There is none for an event that names nobody. */
  readonly senders: readonly Sender[];
  readonly groups: readonly string[];
}

/** A sender of whom nothing else is known. */
export function unlinkedPerson(origin: Origin): Person {
  const { server, user } = origin;
  const id = personOf(origin);
  return { name: id, ids: [id], senders: user === undefined ? [] : [{ server, user }], groups: [] };
}
