import { accountOf, applies, type Budget, isUsedUp, type Spending } from "@hooman/router";
import type { Storage } from "../storage/storage.ts";
import type { People } from "./people.ts";

/** The people, conversations or routes that have used up a budget, among the `limit` that have spent most. */
export async function whoHasSpent(
  store: Storage["store"],
  people: People,
  budget: Budget,
  since: number,
  limit: number,
): Promise<string[]> {
  return (await spendingAgainst(store, people, budget, since, limit))
    .filter((spent) => isUsedUp(budget, spent))
    .map(({ name }) => name);
}

/** What counts against a budget, for each of those that it limits among the `limit` that have spent most. */
export async function spendingAgainst(
  store: Storage["store"],
  people: People,
  budget: Budget,
  since: number,
  limit: number,
): Promise<(Spending & { name: string })[]> {
  const { per } = budget;
  const holders = per === "all" ? [{ name: "" }] : await store.listSpending(per, since, limit);
  const spenders = new Map<string, Spending>();
  for (const { name } of holders) {
    const person = per === "user" ? people.find(name) : undefined;
    const account = accountOf(budget, name, person?.ids ?? []);
    // An account that is not the budget's own also counts for those whom the budget leaves alone.
    const isLimited =
      account.per === "budget" ||
      per === "all" ||
      (person?.senders ?? [{ server: name }]).some((sender) => applies(budget, sender, name));
    if (isLimited)
      spenders.set(per === "all" ? "all" : (person?.name ?? name), await store.spent(account, since));
  }
  return [...spenders].map(([name, spent]) => ({ ...spent, name }));
}
