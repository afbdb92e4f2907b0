import { type Origin, personOf } from "@hooman/core";
import { type Route, routeName } from "./routes.ts";
import type { Account, Allowance, Spending, Store } from "./store/store.ts";
import { formatUsd, pluralize } from "./wording.ts";

/** A limit that each user, conversation or route has to itself. Windows follow the calendar in UTC. */
export interface Budget {
  readonly per: Account["per"];
  readonly window: "hour" | "day" | "week" | "month";
  readonly turns?: number;
  readonly usd?: number;
}

export type Accounts = Readonly<Record<Account["per"], Account>>;

export function accountsOf(conversation: string, origin: Origin, route: Route): Accounts {
  return {
    user: { per: "user", name: personOf(origin) },
    conversation: { per: "conversation", name: conversation },
    route: { per: "route", name: routeName(route) },
  };
}

const HOUR = 3_600_000;
const LENGTHS = { hour: HOUR, day: 24 * HOUR, week: 7 * 24 * HOUR };
const FIRST_MONDAY = Date.UTC(1970, 0, 5);

/** The window that `now` is in. A week starts on Monday. */
export function windowAt(window: Budget["window"], now: number): { start: number; end: number } {
  if (window === "month") {
    const date = new Date(now);
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
    return { start: Date.UTC(year, month), end: Date.UTC(year, month + 1) };
  }
  const length = LENGTHS[window];
  const start = FIRST_MONDAY + Math.floor((now - FIRST_MONDAY) / length) * length;
  return { start, end: start + length };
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
  budgets: readonly Budget[],
  accounts: Accounts,
  now: number,
): Promise<{ budget: Budget; resetsAt: number } | undefined> {
  // The store returns the first spent budget, and the chat should be told of the one that resets last.
  const windows = budgets
    .map((budget) => ({ budget, ...windowAt(budget.window, now) }))
    .sort((a, b) => b.end - a.end);
  const allowances = windows.map(({ budget, start, end }) => ({
    ...budget,
    account: accounts[budget.per],
    since: start,
    until: end,
  }));
  const index = await store.spendTurn(Object.values(accounts), allowances, now);
  const spent = index === undefined ? undefined : windows[index];
  return spent && { budget: spent.budget, resetsAt: spent.end };
}

export function describeBudget({ per, window, turns, usd }: Budget): string {
  const limits = [turns !== undefined && pluralize(turns, "turn"), usd !== undefined && formatUsd(usd)];
  return `${limits.filter(Boolean).join(" or ")} per ${per} per ${window}`;
}
