// A `match` that never fits fails open: its events take a later route, or the default one with every tool.
import { matchesPattern, nearestName } from "@hooman/core";
import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { MatchConfig, Matching } from "../schema/people.ts";
import {
  hasKnownIds,
  type IdKind,
  type KnownServers,
  noSuchServer,
  splitId,
  whyBlank,
  whyNoId,
} from "./ids.ts";
import type { Names } from "./people.ts";

const SEVERAL = /[,|]/;
const REGULAR_EXPRESSION = /^\^|\$$|^\.\*|\\d|\[\w-\w\]/;
const GROUP = /^@[^:*@]+$/;

export interface MatchContext {
  readonly names: Names;
  /** Without them, only the people are looked up. */
  readonly servers: KnownServers | undefined;
  readonly findings: Findings;
}

/** Checks that each value can fit an event, and looks up the people among them. */
export function resolveMatch(match: MatchConfig, place: Place, context: MatchContext): Matching {
  const { names, servers, findings } = context;
  const each = (key: keyof MatchConfig): [string, Place][] => {
    const value = match[key] ?? [];
    if (!Array.isArray(value)) return [[value, within(place, key)]];
    return value.map((item, index) => [item, within(place, key, index)]);
  };
  const all = [...(servers?.keys() ?? [])];
  const matched = all.filter((name) => listOf(match.server).some((pattern) => matchesPattern(pattern, name)));
  // Other programs may have ids of any form, such as `@ada`.
  const takesAnyId = match.server !== undefined && matched.some((name) => !hasKnownIds(name, servers));

  const members: [string, string[]][] = [];
  for (const [user, at] of each("user")) {
    const mayBeId = names.groups.size === 0 && (takesAnyId || !servers);
    if (GROUP.test(user) && mayBeId) {
      if (servers) findings.warn(at, `no group is called "${user.slice(1)}", so "${user}" is read as an id.`);
    } else if (
      GROUP.test(user) ||
      names.people.has(user) ||
      (splitId(user, matched) && !user.includes("*"))
    ) {
      members.push([user, names.idsOf(user, at)]);
    } else if (servers) {
      const stranger = whyNoPerson(user, takesAnyId ? [] : matched, names, servers);
      findings.failUnlessUnset(at, stranger ?? whyNoMatch(user, "user", matched, servers));
    }
  }
  if (servers) {
    for (const [pattern, at] of each("server"))
      if (!all.some((name) => matchesPattern(pattern, name)))
        findings.failUnlessUnset(at, noSuchServer(pattern, all));
    for (const [pattern, at] of each("session"))
      findings.failUnlessUnset(at, whyNoMatch(pattern, "session", matched, servers));
  }
  return members.length > 0 ? { match, members: Object.fromEntries(members) } : { match };
}

/** Whether `earlier` fits all that `later` does. A `*` in `later` can only be matched by a `*`, so this is exact. */
export function covers(earlier: Matching, later: Matching): boolean {
  const fits = (patterns: string[], values: string[]): boolean =>
    values.every((value) => patterns.some((pattern) => matchesPattern(pattern, value)));
  // A session's pattern also takes in its threads, which are called `session:thread`.
  const sessions = listOf(earlier.match.session).flatMap((pattern) => [pattern, `${pattern}:*`]);
  // Groups change, so a route is not refused for who is in one today.
  const users = listOf(earlier.match.user);
  const fitsUser = (user: string): boolean =>
    isNamed(later, user) ? users.includes(user) || users.includes("*") : fits(users, [user]);
  return (
    fits(listOf(earlier.match.server), listOf(later.match.server)) &&
    fits(sessions, listOf(later.match.session)) &&
    listOf(later.match.user).every(fitsUser)
  );
}

function isNamed({ members = {} }: Matching, user: string): boolean {
  return Object.hasOwn(members, user);
}

function listOf(value: string | string[] = "*"): string[] {
  return [value].flat();
}

/** Once there are people, a word that is close to a name, or that no platform has for an id, is a mistaken name. */
function whyNoPerson(
  user: string,
  matched: readonly string[],
  { people, groups }: Names,
  servers: KnownServers,
): string | undefined {
  if (/[*:@]/.test(user) || people.size + groups.size === 0) return undefined;
  if (groups.has(user)) return `"${user}" is a group. Write "@${user}".`;
  const platforms = matched.filter((name) => name !== "local" && hasKnownIds(name, servers));
  const fitting = platforms.filter((name) => !whyNoId(user, "user", name, servers.get(name)));
  const isStranger = platforms.length > 0 || nearestName(user, people.keys()) !== undefined;
  if (fitting.length > 0 || !isStranger) return undefined;
  return `no person is called "${user}". ${suggest(user, [...people.keys()])} Write an id as "server:${user}".`;
}

function whyNoMatch(
  pattern: string,
  kind: IdKind,
  matched: readonly string[],
  servers: KnownServers,
): string | undefined {
  if (SEVERAL.test(pattern)) {
    return `"${pattern}" is read as one id. Write a list, or put * in place of a comma or bar that is part of the id.`;
  }
  if (REGULAR_EXPRESSION.test(pattern))
    return `"${pattern}" is not read as a regular expression. Use * for any run of characters.`;
  const parts = kind === "user" && splitId(pattern, matched);
  if (parts)
    return `takes a pattern for the id alone. Write "${parts.user}", and "server": "${parts.server}" beside it.`;
  // The terminal's ids are no platform's, and a route that names no server is rarely meant for it.
  const candidates = matched.length > 1 ? matched.filter((name) => name !== "local") : matched;
  const problems = candidates.map((name) => whyNoId(pattern, kind, name, servers.get(name)));
  const isMention = /^[@#<]/.test(pattern) || !matched.includes("local");
  return whyBlank(pattern) ?? (isMention && problems.every(Boolean) ? problems[0] : undefined);
}
