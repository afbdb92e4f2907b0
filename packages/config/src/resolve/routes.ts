// A route that never matches fails open: its events take a later route, or the default one with every tool.
import { matchesPattern, nearestName, serverSlug } from "@hooman/core";
import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { ServerConfig } from "../schema/server.ts";
import type { RouteConfig, Settings } from "../schema/settings.ts";
import { type IdKind, whyNoId } from "./ids.ts";

/** Every server that may be named. One that is disabled or runs in the host has no configuration. */
export type KnownServers = ReadonlyMap<string, ServerConfig | undefined>;

const SEVERAL = /[,|]/;
const REGULAR_EXPRESSION = /^\^|\$$|^\.\*|\\d|\[\w-\w\]/;

/** Checks that each route and each operator can take effect. */
export function checkRoutesAndOperators(
  settings: Settings,
  servers: KnownServers,
  file: Place,
  findings: Findings,
): void {
  const { routes, permissions } = settings;
  const names = [...servers.keys()];
  const report = (problem: string | undefined, ...key: PropertyKey[]): void => {
    // An unset variable has been reported already.
    if (problem && !problem.includes("${")) findings.fail(within(file, ...key), problem);
  };

  for (const [index, { match, escalateTo, tools = [] }] of routes.entries()) {
    const matched = names.filter((name) => matchesPattern(match.server ?? "*", name));
    if (matched.length === 0)
      report(noSuchServer(match.server ?? "", names), "routes", index, "match", "server");
    for (const kind of ["session", "user"] as const) {
      report(whyNoMatch(match[kind], kind, matched, servers), "routes", index, "match", kind);
    }
    const earlier = routes.findIndex((other) => covers(other.match, match));
    if (earlier < index) {
      report(
        `is never used, because routes[${earlier}] matches all that it does. Move it above that one, or merge them.`,
        "routes",
        index,
      );
    }
    for (const [position, tool] of tools.entries())
      report(whyNoTool(tool, names), "routes", index, "tools", position);

    if (!escalateTo) continue;
    const { server, session } = escalateTo;
    if (!servers.has(server)) report(noSuchServer(server, names), "routes", index, "escalateTo", "server");
    report(whyNotOne(session, "session", server, servers), "routes", index, "escalateTo", "session");
    // Only a warning: operators are often added by pairing, for which the daemon has to run.
    if (servers.get(server) && !permissions.operators.some((operator) => operator.startsWith(`${server}:`))) {
      const fix = `Add one to "permissions.operators" as "${server}:ID".`;
      findings.warn(
        within(file, "routes", index, "escalateTo"),
        `nobody there can approve, since "${server}" has no operator. ${fix}`,
      );
    }
  }

  for (const [index, operator] of permissions.operators.entries()) {
    const [server] = names
      .filter((name) => operator.startsWith(`${name}:`))
      .sort((a, b) => b.length - a.length);
    const problem = server
      ? whyNotOne(operator.slice(server.length + 1), "user", server, servers)
      : noSuchServer(operator.slice(0, operator.indexOf(":")), names);
    report(problem, "permissions", "operators", index);
  }
}

function noSuchServer(name: string, known: readonly string[]): string {
  if (SEVERAL.test(name)) return `"${name}" names several servers. Write an entry for each.`;
  return `no server is called "${name}". ${suggest(name, known)}`;
}

function whyNoMatch(
  pattern: string | undefined,
  kind: IdKind,
  matched: readonly string[],
  servers: KnownServers,
): string | undefined {
  if (pattern === undefined) return undefined;
  if (SEVERAL.test(pattern)) {
    return `"${pattern}" is read as one id. Write a route for each, or put * in place of a comma or bar that is part of the id.`;
  }
  if (REGULAR_EXPRESSION.test(pattern))
    return `"${pattern}" is not read as a regular expression. Use * for any run of characters.`;
  const prefix = kind === "user" && matched.find((name) => pattern.startsWith(`${name}:`));
  if (prefix)
    return `takes the id alone. Write "${pattern.slice(prefix.length + 1)}", and "server": "${prefix}" beside it.`;
  // The terminal's ids are no platform's, and a route that names no server is rarely meant for it.
  const candidates = matched.length > 1 ? matched.filter((name) => name !== "local") : matched;
  const problems = candidates.map((name) => whyNoId(pattern, kind, name, servers.get(name)));
  const isMention = /^[@#<]/.test(pattern) || !matched.includes("local");
  return whyBlank(pattern) ?? (isMention && problems.every(Boolean) ? problems[0] : undefined);
}

/** For a place that takes exactly one id. */
function whyNotOne(id: string, kind: IdKind, server: string, servers: KnownServers): string | undefined {
  if (/[,*]/.test(id))
    return `"${id}" is not one ${kind}. Name each by its whole id, in an entry of its own.`;
  return whyBlank(id) ?? whyNoId(id, kind, server, servers.get(server));
}

function whyBlank(id: string): string | undefined {
  if (id.trim() === "") return "is empty. Give it an id, or remove it.";
  return id === id.trim() ? undefined : `"${id}" starts or ends with a space. Remove that.`;
}

function whyNoTool(pattern: string, names: readonly string[]): string | undefined {
  if (
    /[,\s]\s*\S+__|^\s|\s$|,/.test(pattern) &&
    !names.some((name) => pattern.startsWith(`${name}__`) && /[,\s]/.test(name))
  ) {
    return `"${pattern}" is read as one name. Give each tool an entry of its own, without spaces.`;
  }
  if (pattern.startsWith("agent:"))
    return `takes MCP tools only. Put "${pattern}" in "permissions.allow" or "permissions.deny".`;
  const withTools = names.filter((name) => name !== "local");
  const spellings = [...new Set(withTools.flatMap((name) => [serverSlug(name), name]))];
  const [prefix = "", tool] = pattern.split("__");
  if (tool !== undefined) {
    const isNamed = spellings.some((name) => pattern.startsWith(`${name}__`) || matchesPattern(prefix, name));
    if (!isNamed) return noSuchServer(prefix, withTools.map(serverSlug));
    return pattern.endsWith("__") ? `names no tool. Write "${pattern}*" for all of them.` : undefined;
  }
  // What is left is a tool of the host's own, unless it is a server's name with or without another separator.
  const [, stem = "", rest] = /^([^.:/]+)(?:[.:/](.*))?$/.exec(pattern) ?? [];
  const server = pattern.includes("*") && rest === undefined ? undefined : nearestName(stem, spellings);
  return server && `"${pattern}" names no tool. Write "${serverSlug(server)}__${rest || "*"}".`;
}

/** A `*` in the later pattern can only be matched by a `*`, so matching it as text is exact. */
function covers(earlier: RouteConfig["match"], later: RouteConfig["match"]): boolean {
  const fits = (pattern = "*", text = "*"): boolean => matchesPattern(pattern, text);
  // A session's pattern also takes in its threads, which are called `session:thread`.
  const fitsSession = fits(earlier.session, later.session) || fits(`${earlier.session}:*`, later.session);
  return fits(earlier.server, later.server) && fits(earlier.user, later.user) && fitsSession;
}
