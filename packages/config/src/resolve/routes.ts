import { matchesPattern, nearestName, serverSlug } from "@hooman/core";
import { type Findings, type Place, within } from "../problem.ts";
import type { RouteConfig } from "../schema/settings.ts";
import { type KnownServers, noSuchServer, whyNotOne } from "./ids.ts";
import { covers, type MatchContext, resolveMatch } from "./matches.ts";
import { resolveApprovers } from "./route-permissions.ts";

/** Checks that each route can take effect, and looks up the people that it names. */
export function resolveRoutes(
  written: readonly RouteConfig[],
  operators: readonly string[],
  file: Place,
  context: MatchContext,
): RouteConfig[] {
  const { servers, findings } = context;
  const routes = written.map((route, index) => ({
    ...resolveApprovers(route, within(file, "routes", index), context),
    ...resolveMatch(route.match, within(file, "routes", index, "match"), context),
  }));
  if (!servers) return routes;

  for (const [index, route] of routes.entries()) {
    const place = within(file, "routes", index);
    const earlier = routes.findIndex((other) => covers(other, route));
    if (earlier < index) {
      findings.fail(
        place,
        `is never used, because routes[${earlier}] matches all that it does. Move it above that one, or merge them.`,
      );
    }
    for (const [position, tool] of (route.tools ?? []).entries())
      findings.failUnlessUnset(within(place, "tools", position), whyNoTool(tool, [...servers.keys()]));
    if (route.replyTo) checkReplyTo(route.replyTo, within(place, "replyTo"), servers, context);
    checkEscalation(route, operators, within(place, "escalateTo"), servers, context);
  }
  return routes;
}

type Chat = NonNullable<RouteConfig["replyTo"]>;

function checkChat({ server, session }: Chat, place: Place, servers: KnownServers, findings: Findings): void {
  if (!servers.has(server))
    findings.failUnlessUnset(within(place, "server"), noSuchServer(server, [...servers.keys()]));
  findings.failUnlessUnset(within(place, "session"), whyNotOne(session, "session", server, servers));
}

function checkReplyTo(chat: Chat, place: Place, servers: KnownServers, { findings }: MatchContext): void {
  checkChat(chat, place, servers, findings);
  const entry = servers.get(chat.server);
  const onlySends = entry && "channel" in entry && ["webhook", "cron"].includes(entry.channel);
  if (onlySends || (entry?.events && !entry.replyTool))
    findings.fail(within(place, "server"), `"${chat.server}" has no chats to post in. Name a chat channel.`);
}

function checkEscalation(
  { escalateTo, permissions }: RouteConfig,
  operators: readonly string[],
  place: Place,
  servers: KnownServers,
  { findings }: MatchContext,
): void {
  if (!escalateTo) return;
  const { server } = escalateTo;
  checkChat(escalateTo, place, servers, findings);
  const entry = servers.get(server);
  if (entry && (entry.events || ("channel" in entry && entry.channel === "github"))) {
    findings.fail(within(place, "server"), `nobody approves on "${server}". Name a chat channel.`);
    return;
  }
  // Only a warning: operators are often added by pairing, for which the daemon has to run.
  const approvers = [operators, permissions?.approvers ?? []].flat();
  if (entry && !approvers.some((id) => id.startsWith(`${server}:`))) {
    const fix = `Add one to "permissions.operators" as "${server}:ID".`;
    findings.warn(place, `nobody there can approve, since "${server}" has no operator. ${fix}`);
  }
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
