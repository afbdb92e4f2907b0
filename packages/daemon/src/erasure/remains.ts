import type { Quotations } from "./quotations.ts";

/** What a home may hold of a person. */
export interface Remains {
  readonly ids: readonly string[];
  readonly conversations: ReadonlySet<string>;
  /** The files that they sent or were sent. */
  readonly files: readonly string[];
  /** Absent if the store has lost them already. Any line of the log may then quote them, so all go. */
  readonly words?: Quotations;
}

/** The conversations, and the person, that own directories and sandboxes. */
export function ownersOf({ conversations, ids }: Remains): string[] {
  return [...conversations, ...ids.map((id) => `person::${id}`)];
}

/** Carries erasures to the homes of a cluster. */
export interface Erasures {
  /**
   * Has the other nodes erase their homes, and keep the conversations suspended while `work` erases this home and
   * the store. Gives the nodes that did not confirm it.
   */
  give(remains: Remains, messages: readonly number[], work: () => Promise<void>): Promise<string[]>;
  /**
   * Carries out the erasures that this home has not yet. It rejects if one fails, or with a `conversation`, only if
   * that one's files remain.
   */
  catchUp(conversation?: string): Promise<void>;
}
