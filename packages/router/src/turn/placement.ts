// Whose messages a session holds, which decides where its agent may run.
import type { Origin } from "@hooman/core";
import type { Context } from "../context.ts";
import type { Binding } from "../store/store.ts";
import type { Turn } from "../turn.ts";

/** Who has written in a session without being an operator. `many` also stands for an automated sender. */
export type Outsiders = NonNullable<Binding["outsiders"]>;

const MOST_OUTSIDERS = 5;
/** How far back the messages are read of a session whose binding does not say who wrote. */
const MOST_READ = 200;

/** The session's outsiders, this turn's sender included. */
export function outsidersWith(
  earlier: Outsiders,
  { role, origin }: Pick<Turn, "role" | "origin">,
): Outsiders {
  if (role === "operator" || earlier === "many") return earlier;
  const { server, user } = origin;
  if (role === "automated" || user === undefined) return "many";
  if (earlier.some((known) => known.server === server && known.user === user)) return earlier;
  return earlier.length < MOST_OUTSIDERS ? [...earlier, { server, user }] : "many";
}

/** They are kept by name, so that someone who is made an operator no longer counts as one of them. */
export function areAllOperators(outsiders: Outsiders, isOperator: (person: Origin) => boolean): boolean {
  return outsiders !== "many" && outsiders.every(isOperator);
}

/** The first release did not note who wrote in a session, so its stored messages have to tell. */
export async function outsidersInHistory(
  { store, health, settings }: Context,
  turn: Turn,
  binding: Binding,
): Promise<Outsiders> {
  if (turn.private) return [];
  const entries = await health.retry(() => store.transcript(turn.conversation, binding.since, MOST_READ));
  if (entries.length === MOST_READ) return "many";
  const { server } = turn.origin.joined ?? turn.origin;
  return entries.reduce<Outsiders>((known, { user }) => {
    const origin = { server, user };
    return outsidersWith(known, { origin, role: settings.isOperator(origin) ? "operator" : "member" });
  }, []);
}

/**
 * Whether a turn may be told what `user` wrote earlier. A session of operators can span the ids of others' messages,
 * as when it begins with an old one that is retried, and those had no part in deciding where it runs.
 */
export function mayHear(
  { outsiders, origin }: { readonly outsiders: Outsiders; readonly origin: Origin },
  user: string | undefined,
  isOperator: (person: Origin) => boolean,
): boolean {
  const { server } = origin.joined ?? origin;
  return !areAllOperators(outsiders, isOperator) || isOperator({ server, user });
}

/**
 * An agent's history is copied into a sandbox once, and never out. So a session that moves back finds it as it was
 * left there, and has to be told the rest.
 */
export function afterMove(
  { hostDirectory, outsiders, movedAt, missedFrom }: Binding,
  isOnHost: boolean,
  message: number,
): Pick<Binding, "movedAt" | "missedFrom"> | undefined {
  // The first release noted neither, and had no sandboxes.
  const wasOnHost = hostDirectory !== undefined || outsiders === undefined;
  if (wasOnHost === isOnHost) return undefined;
  return {
    movedAt: message,
    ...(movedAt !== undefined && { missedFrom: Math.min(movedAt, missedFrom ?? movedAt) }),
  };
}
