import { type Origin, type Person, personOf } from "@hooman/core";
import { describeMatch, type Matching, matches } from "./match.ts";
import { type Route, routeName } from "./routes.ts";
import type { Account, Allowance, Spending, Store } from "./store/store.ts";
import { type Window, windowAt } from "./windows.ts";
import { formatUsd, pluralize } from "./wording.ts";

/** A limit that each person, conversation or route has to itself, or that all share. */
export interface Budget {
  readonly per: "user" | "conversation" | "route" | "all";
  /** Only the turns that fit are limited, and only they count. `route` takes the names of routes. */
  readonly match?: Matching["match"] & { readonly route?: string | readonly string[] };
  readonly members?: Matching["members"];
  readonly window: Window;
  readonly turns?: number;
  readonly usd?: number;
}

/** Whom one turn is charged to, and the budgets that limit it. */
export interface Accounts {
  readonly user: Account;
  readonly conversation: Account;
  readonly charged: readonly Account[];
  readonly limits: readonly { readonly budget: Budget; readonly account: Account }[];
}

/** Spending stays under the id that caused it, and is added up over a person's ids when it is read. */
export function accountsOf(
  { budgets, personAt }: { readonly budgets: readonly Budget[]; personAt(origin: Origin): Person },
  conversation: string,
  origin: Origin,
  route: Route,
): Accounts {
  const { ids } = personAt(origin);
  const names = { user: personOf(origin), conversation, route: routeName(route), all: "" };
  const whole = (per: Budget["per"]): Account => accountOf({ per }, names[per], ids);
  const limits = budgets
    .filter((budget) => applies(budget, origin, names.route))
    .map((budget) => ({ budget, account: accountOf(budget, names[budget.per], ids) }));
  const own = limits.flatMap(({ account }) =>
    account.per === "budget" ? [[account.name, account] as const] : [],
  );
  const charged = [whole("user"), whole("conversation"), whole("route"), ...new Map(own).values()];
  return { user: whole("user"), conversation: whole("conversation"), charged, limits };
}

export function applies({ match, members }: Budget, origin: Origin, route: string): boolean {
  return !match || ([match.route ?? route].flat().includes(route) && matches({ match, members }, origin));
}

/**
 * The account that a budget limits, for the id, conversation or route called `name`. `ids` are all of a user's.
 * Where `match` takes only a part of their turns, those are counted in an account of their own.
 */
export function accountOf(
  { per, match = {} }: Pick<Budget, "per" | "match">,
  name: string,
  ids: readonly string[],
): Account {
  // Each turn is charged to exactly one route.
  const whole: Account =
    per === "all"
      ? { per: "route", name, sumOf: "all" }
      : { per, name, ...(per === "user" && ids.length > 1 && { sumOf: ids }) };
  const keys = (["route", "server", "session", "user"] as const).filter((key) => match[key] !== undefined);
  if (keys.every((key) => key === per)) return whole;
  if (per === "all" && keys.join() === "route") return { ...whole, sumOf: [match.route ?? []].flat() };
  const part = (holder: string): string => JSON.stringify([per, holder, match.route, describeMatch(match)]);
  const { sumOf } = whole;
  return { per: "budget", name: part(name), ...(Array.isArray(sumOf) && { sumOf: sumOf.map(part) }) };
}

export function isUsedUp(
  { turns = Infinity, usd = Infinity }: Pick<Allowance, "turns" | "usd">,
  spent: Spending,
): boolean {
  return spent.turns >= turns || spent.usd >= usd;
}

/** Counts a turn against the budgets. If one is spent, it counts nothing and returns that one. */
export async function spendTurn(
  store: Store,
  { limits, charged }: Accounts,
  now: number,
  timezone: string | undefined,
): Promise<{ budget: Budget; resetsAt: number } | undefined> {
  // The store returns the first spent budget, and the chat should be told of the one that resets last.
  const windows = limits
    .map(({ budget, account }) => ({ budget, account, ...windowAt(budget.window, now, timezone) }))
    .sort((a, b) => b.end - a.end);
  const allowances = windows.map(({ budget: { turns, usd }, account, start, end }) => ({
    turns,
    usd,
    account,
    since: start,
    until: end,
  }));
  const index = await store.spendTurn(charged, allowances, now);
  const spent = index === undefined ? undefined : windows[index];
  return spent && { budget: spent.budget, resetsAt: spent.end };
}

export function describeBudget({ per, match, window, turns, usd }: Budget): string {
  const limits = [turns !== undefined && pluralize(turns, "turn"), usd !== undefined && formatUsd(usd)];
  const whose = Object.values(match ?? {})
    .flat()
    .filter(Boolean)
    .join(", ");
  const rate = per === "all" ? `in all per ${window}` : `per ${per} per ${window}`;
  return `${limits.filter(Boolean).join(" or ")} ${rate}${whose && ` for ${whose}`}`;
}
