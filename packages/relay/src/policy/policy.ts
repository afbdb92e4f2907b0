import {
  HoomanError,
  messageOf,
  type Origin,
  type Person,
  type Turn,
  unlinkedPerson,
  type Verdict,
} from "@hooman/core";
import type { Action } from "../action.ts";
import { Secrets } from "../secrets.ts";
import { ACP_KINDS } from "./own-rules.ts";
import type { RoutePermissions } from "./route-permissions.ts";
import { type Effect, suggestion } from "./rule-syntax.ts";
import { findDenial, parseRule, type Rule, serversNamed } from "./rules.ts";

export const ASK_USER = "ask_user";
export const SEND_FILE = "send_file";

/** What may be done without asking, what never, and who decides the rest. */
export interface Permissions {
  /** The key of every configured server. A rule or an operator that names another is an error. */
  readonly servers: readonly string[];
  readonly allow?: readonly string[] | undefined;
  readonly deny?: readonly string[] | undefined;
  /** People as `server:user`. */
  readonly operators?: readonly string[] | undefined;
  /** Who a sender is. One person's ids share their grants. By default, each id is a person. */
  readonly personAt?: ((origin: Origin) => Person) | undefined;
  /** What each route adds, if anything. `routeAt` gives the position of a sender's route among them. */
  readonly routes?: readonly (RoutePermissions | undefined)[] | undefined;
  readonly routeAt?: ((origin: Origin) => number) | undefined;
  /** A channel on which everyone is an operator, because only the host's owner can reach it. */
  readonly operatorChannel?: string | undefined;
  /** The host's own tools that first work out what they would do, and then call `decidePrepared`. */
  readonly preparedTools?: readonly string[] | undefined;
  /** The host's own tools that touch nothing but the caller's memory, and so need no approval. */
  readonly memoryTools?: readonly string[] | undefined;
  /**
   * The host's tools that do what agents do themselves, each with its ACP kind, as in `{ shell: "execute" }`.
   * A deny rule that names one also denies that kind to every agent.
   */
  readonly actionTools?: Readonly<Record<string, string>> | undefined;
  /** How long a person has to answer, in milliseconds. Ten minutes by default. */
  readonly timeout?: number | undefined;
  /** Allows all that no deny rule names, and asks nobody anything. */
  readonly yolo?: boolean | undefined;
  /** Values that must reach neither a chat nor the audit trail. */
  readonly secrets?: readonly string[] | undefined;
}

/** {@link Permissions}, checked and ready for use. */
export interface Policy {
  readonly allow: readonly Rule[];
  readonly deny: readonly Rule[];
  /** User ids by server. Empty if nobody is listed. */
  readonly operators: ReadonlyMap<string, readonly string[]>;
  readonly operatorChannel: string | undefined;
  /** The user ids, by server, of those who approve for one route. */
  readonly approvers?:
    | { readonly of: string; readonly users: ReadonlyMap<string, readonly string[]> }
    | undefined;
  readonly selfApproval: boolean;
  /** The whole policy of each route that adds to this one. */
  readonly routes: readonly (Policy | undefined)[];
  routeAt(origin: Origin): number;
  personAt(origin: Origin): Person;
  /** Own tools that the proxy lets through. The `preparedTools` among them are decided later. */
  readonly freeTools: readonly string[];
  readonly preparedTools: readonly string[];
  readonly timeout: number;
  readonly yolo: boolean;
  readonly secrets: Secrets;
}

export function compilePolicy(permissions: Permissions): Policy {
  const { servers, operatorChannel, routes = [] } = permissions;
  const preparedTools = [SEND_FILE, ...(permissions.preparedTools ?? [])];
  const ownTools = [ASK_USER, ...preparedTools, ...(permissions.memoryTools ?? [])];
  const vocabulary = { servers, ownTools, actionTools: permissions.actionTools ?? {} };
  const channels = operatorChannel === undefined ? servers : [...new Set([...servers, operatorChannel])];
  const rules = (key: string, effect: Effect, texts?: readonly string[]): Rule[] =>
    parseEach(`${key}.${effect}`, texts, (text) => parseRule(text, effect, vocabulary));
  const people = (key: string, texts?: readonly string[]): Map<string, string[]> => {
    const users = new Map<string, string[]>();
    for (const { server, user } of parseEach(key, texts, (text) => parsePerson(text, channels)))
      users.set(server, [...(users.get(server) ?? []), user]);
    return users;
  };
  const common: Policy = {
    operators: people("permissions.operators", permissions.operators),
    allow: rules("permissions", "allow", permissions.allow),
    deny: rules("permissions", "deny", permissions.deny),
    selfApproval: true,
    routes: [],
    routeAt: permissions.routeAt ?? (() => -1),
    operatorChannel,
    personAt: permissions.personAt ?? unlinkedPerson,
    preparedTools,
    freeTools: ownTools,
    timeout: permissions.timeout ?? 10 * 60 * 1000,
    yolo: permissions.yolo ?? false,
    secrets: new Secrets(permissions.secrets ?? []),
  };
  const onTop = (route: RoutePermissions, key: string): Policy => ({
    ...common,
    allow: [...common.allow, ...rules(key, "allow", route.allow)],
    deny: [...common.deny, ...rules(key, "deny", route.deny)],
    approvers: route.approvers && { of: route.name, users: people(`${key}.approvers`, route.approvers) },
    selfApproval: route.selfApproval ?? true,
  });
  if (!routes.some(Boolean)) return common;
  return {
    ...common,
    routes: routes.map((route, index) => route && onTop(route, `routes[${index}].permissions`)),
  };
}

/** The policy of the route that the turn's sender has now, so that an edit applies to open requests too. */
export function policyFor(policy: Policy, { origin }: Turn): Policy {
  return (policy.routes.length > 0 && policy.routes[policy.routeAt(origin)]) || policy;
}

function parseEach<T>(key: string, texts: readonly string[] | undefined, parse: (text: string) => T): T[] {
  return (texts ?? []).map((text, index) => {
    try {
      return parse(text);
    } catch (cause) {
      throw new HoomanError("invalid_permissions", `${key}[${index}]: ${messageOf(cause)}`, { cause });
    }
  });
}

/** If a rule or an operator is mistaken, throws an `invalid_permissions` error that names the key and the fix. */
export function checkPermissions(permissions: Permissions): void {
  compilePolicy(permissions);
}

/**
 * The kinds of the agent's own actions that the rules deny outright, such as `execute` under `agent:execute`,
 * `shell` or `*`. Agents do some things without asking, so a host should also switch these off in the agent.
 */
export function deniedKinds(permissions: Permissions): string[] {
  const { deny } = compilePolicy(permissions);
  return ACP_KINDS.filter((kind) => deny.some((rule) => rule.coversOwn(kind, undefined)));
}

/**
 * Applies only the deny rules, for a client that asks its own user about everything else. `outright` leaves out
 * those that depend on a call's arguments.
 */
export function denyRulesOnly(permissions: Permissions): (action: Action, outright?: boolean) => Verdict {
  const { deny } = compilePolicy(permissions);
  const unbound = deny.filter(({ anyArguments }) => !anyArguments);
  return (action, outright) => {
    const rule = findDenial(outright ? unbound : deny, action);
    return rule ? { allowed: false, reason: deniedBy(rule) } : { allowed: true };
  };
}

export function deniedBy(rule: Rule): string {
  return `Denied by the rule "${rule.text}". Do not try to get the same effect another way.`;
}

function parsePerson(text: string, servers: readonly string[]): { server: string; user: string } {
  if (text.includes("*")) throw new Error(`"${text}" has a wildcard. List each operator as "server:user".`);
  // Both a key and a user id may hold colons. The longest key that fits is the one that is meant.
  const colons = [...text.matchAll(/:(?=.)/g)].map(({ index }) => index);
  if (colons.length === 0)
    throw new Error(`"${text}" is not a person. Write "server:user", as in "slack:U017".`);
  for (const colon of colons.toReversed()) {
    const [server] = serversNamed(text.slice(0, colon), "allow", servers);
    if (server !== undefined) return { server, user: text.slice(colon + 1) };
  }
  throw new Error(`"${text}" names no configured server. ${suggestion(text.slice(0, colons[0]), servers)}`);
}
