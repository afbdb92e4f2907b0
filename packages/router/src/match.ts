import { matchesPattern, type Origin, personOf } from "@hooman/core";

type Patterns = string | readonly string[];

/** Which messages a route or a budget is for. */
export interface Matching {
  /**
   * Patterns in which `*` stands for anything. Every key given must fit, and of a list, one value. A `session` also
   * covers the sessions inside it, such as a channel's threads, whose names add a colon and more.
   */
  readonly match: { readonly server?: Patterns; readonly session?: Patterns; readonly user?: Patterns };
  /** The values of `match.user` that name a person or a group, each with its ids as `server:user`. */
  readonly members?: Readonly<Record<string, readonly string[]>>;
}

export function matches({ match, members = {} }: Matching, origin: Origin): boolean {
  const { server, session = "", user = "" } = origin;
  return (
    anyOf(match.server, (pattern) => matchesPattern(pattern, server)) &&
    anyOf(
      match.session,
      (pattern) => matchesPattern(pattern, session) || matchesPattern(`${pattern}:*`, session),
    ) &&
    anyOf(match.user, (value) =>
      Object.hasOwn(members, value)
        ? members[value]?.includes(personOf(origin))
        : matchesPattern(value, user),
    )
  );
}

/** A name for a `match`, which stays the same when a group's members change. */
export function describeMatch({ server = "*", session = "*", user = "*" }: Matching["match"]): string {
  return [server, session, user].join(":");
}

function anyOf(patterns: Patterns | undefined, fits: (pattern: string) => boolean | undefined): boolean {
  if (patterns === undefined) return true;
  return typeof patterns === "string" ? fits(patterns) === true : patterns.some(fits);
}
