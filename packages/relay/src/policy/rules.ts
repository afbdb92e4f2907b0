import { matchesPattern, matchesTool, nearestName, serverSlug, type ToolCall } from "@hooman/core";
import { type Action, isHostAccess, isToolCall, targetsOf } from "../action.ts";
import { argumentMatcher } from "../patterns/arguments.ts";
import { ACP_KINDS, ownRule } from "./own-rules.ts";
import { type Effect, FORMS, suggestion } from "./rule-syntax.ts";

/** All that a rule may name. */
export interface Vocabulary {
  readonly servers: readonly string[];
  readonly ownTools: readonly string[];
  readonly actionTools: Readonly<Record<string, string>>;
}

export interface Rule {
  readonly text: string;
  /** The servers that it names by more than a bare `*`. */
  readonly servers: readonly string[];
  /** If it binds a tool's arguments, the same rule without them. */
  readonly anyArguments?: Rule;
  coversCall(call: ToolCall): boolean;
  /** `target` is absent for an action that names no command, file or URL. */
  coversOwn(kind: string, target: string | undefined): boolean;
  /** What stands in its brackets, if it is about this kind of the agent's own actions. */
  patternFor?(kind: string): string | undefined;
}

/**
 * Throws if `text` can never match, because a deny rule with a typo would allow in silence. Wherever there
 * is doubt, an allow rule is read narrowly and a deny rule widely.
 */
export function parseRule(text: string, effect: Effect, vocabulary: Vocabulary): Rule {
  if (text === "*") return { text, servers: [], coversCall: () => true, coversOwn: () => true };
  if (text.startsWith("agent:"))
    return { text, servers: [], coversCall: () => false, ...ownRule(text, effect) };
  const [, tool, bindings] = /^([^()\s]+)\((.*)\)$/s.exec(text) ?? [];
  if (tool && bindings !== undefined)
    return withArguments(text, argumentMatcher(text, bindings, effect), parseRule(tool, effect, vocabulary));
  if (/[()]|^\s|\s$/.test(text)) throw new Error(`"${text}" is no tool's name. ${FORMS}`);
  if (text.includes(",") && !vocabulary.servers.some((server) => server.includes(",")))
    throw new Error(`"${text}" is a list. Write each rule as an item of its own.`);
  const kinds = Object.entries(vocabulary.actionTools)
    .filter(([tool]) => !text.startsWith("*") && matchesPattern(text, tool))
    .map(([, kind]) => kind);
  return {
    text,
    servers: effect === "allow" || kinds.length === 0 ? serversOf(text, effect, vocabulary) : [],
    coversCall: callMatcher(text, effect, vocabulary.servers),
    coversOwn: (kind) => effect === "deny" && kinds.includes(kind),
  };
}

function withArguments(text: string, fits: (given: ToolCall["arguments"]) => boolean, tool: Rule): Rule {
  const kind = tool.text === "*" ? undefined : ACP_KINDS.find((each) => tool.coversOwn(each, undefined));
  if (kind) throw new Error(`"${text}" would not bind an agent's own tools. Write "agent:${kind}(...)".`);
  const coversCall = (call: ToolCall): boolean => tool.coversCall(call) && fits(call.arguments);
  return { text, servers: tool.servers, coversCall, coversOwn: () => false, anyArguments: tool };
}

/** A deny rule needs only one of an action's targets, or its title: some agents put the command nowhere else. */
export function findDenial(rules: readonly Rule[], action: Action): Rule | undefined {
  if (isToolCall(action)) return rules.find((rule) => rule.coversCall(action));
  const targets = [action.title, ...targetsOf(action)];
  if (isHostAccess(action)) {
    const hosts = [action.host, `${action.host}:${action.port}`];
    targets.push(...hosts.flatMap((host) => [host, `http://${host}/`, `https://${host}/`]));
  }
  if (action.kind === "fetch") targets.push(...targets.flatMap((url) => hostsOf(url)));
  return rules.find((rule) => targets.some((target) => rule.coversOwn(action.kind, target)));
}

/** The ways to name a URL's host, whatever its case or port. */
function hostsOf(target: string): string[] {
  const url = URL.parse(target);
  return url?.hostname ? [url.href, url.host, url.hostname.replace(/\.$/, "")] : [];
}

/** Allow rules must cover every one of an action's targets between them. Patterns are tried later. */
export function findAllowance(rules: readonly Rule[], action: Action): Rule | undefined {
  if (isToolCall(action)) return rules.find((rule) => rule.coversCall(action));
  const [first, ...others] = targetsOf(action);
  const cover = (target: string | undefined): Rule | undefined =>
    rules.find((rule) => rule.coversOwn(action.kind, target));
  return others.every(cover) ? cover(first) : undefined;
}

function callMatcher(text: string, effect: Effect, servers: readonly string[]): Rule["coversCall"] {
  if (effect === "allow") {
    // Two keys can share a slug, and allowing one must not allow the other.
    const slugs = servers.map(serverSlug);
    const byKeyOnly = servers.filter((server, index) =>
      slugs.toSpliced(index, 1).includes(serverSlug(server)),
    );
    return (call) =>
      matchesTool(text, call, byKeyOnly.includes(call.server ?? "") ? [call.server ?? ""] : undefined);
  }
  const lower = text.toLowerCase();
  return ({ name, server, tool }) =>
    matchesPattern(lower, name.toLowerCase()) ||
    matchesTool(lower, { server: server?.toLowerCase(), tool: tool.toLowerCase() });
}

/** The servers that a rule names. Throws if it names neither a server nor one of the host's tools. */
function serversOf(text: string, effect: Effect, { servers, ownTools }: Vocabulary): string[] {
  // A key and a tool's name may both hold "__", so every place that could divide them is tried.
  const keys = [...text.matchAll(/(?=__.)/g)].map(({ index }) => text.slice(0, index));
  if (keys.includes("*")) return [];
  const named = keys.flatMap((key) => serversNamed(key, effect, servers));
  if (named.length > 0) return named;
  if (keys[0] !== undefined)
    throw new Error(`"${text}" names no configured server. ${suggestion(keys[0], servers)}`);

  const [stem = "", wild] = text.split("*");
  if (text.startsWith("*") || ownTools.some((tool) => matchesPattern(text, tool))) return [];
  if (wild !== undefined && servers.flatMap(spellings).some((name) => `${name}__`.startsWith(stem)))
    return [];
  const wholes = servers.map((server) => `${serverSlug(server)}__*`);
  const nearest =
    nearestName(text, ownTools) ?? nearestName(`${text}__*`, wholes) ?? nearestName(text, wholes);
  throw new Error(
    `"${text}" names no configured server or tool. ${nearest ? `Did you mean "${nearest}"?` : FORMS}`,
  );
}

function spellings(server: string): string[] {
  return [server, serverSlug(server)];
}

/** The servers that `pattern` means. Throws if it would grant something, and could mean either of two. */
export function serversNamed(pattern: string, effect: Effect, servers: readonly string[]): string[] {
  if (effect === "allow" && servers.includes(pattern)) return [pattern];
  const named = servers.filter((server) => spellings(server).some((name) => matchesPattern(pattern, name)));
  if (effect === "allow" && named.length > 1 && !pattern.includes("*")) {
    throw new Error(`"${pattern}" could mean "${named.join('" or "')}". Write the key as it is configured.`);
  }
  return named;
}
