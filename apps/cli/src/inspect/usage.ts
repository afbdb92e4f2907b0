import { dollars } from "@hooman/dashboard/model";
import { type Budget, describeBudget, isUsedUp, windowAt } from "@hooman/router";
import { configIfReadable } from "../config/if-readable.ts";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { when } from "../output/time.ts";
import type { Operations } from "./operations.ts";

interface Flags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly per?: Budget["per"];
  readonly window?: Budget["window"];
}

export async function usage(store: Operations, flags: Flags): Promise<void> {
  const { json, limit = 50, per = "user", window = "month" } = flags;
  const now = Date.now();
  const since = windowAt(window, now).start;
  const accounts = await store.listSpending(per, since, limit);
  const config = await configIfReadable(
    flags,
    "The budgets are not shown, though the daemon still applies those that it has.",
  );
  const budgets = await Promise.all(
    (config?.budgets ?? []).map(async (budget) => {
      const { start, end } = windowAt(budget.window, now);
      const used = await store.listSpending(budget.per, start, limit);
      return {
        ...budget,
        resetsAt: end,
        spentBy: used.filter((spent) => isUsedUp(budget, spent)).map(({ name }) => name),
      };
    }),
  );
  const rows = accounts.map(({ name, turns, inputTokens, outputTokens, usd }) => [
    turns,
    inputTokens,
    outputTokens,
    usd ? dollars(usd) : undefined,
    name,
  ]);
  report(json, { per, window, since, accounts, budgets }, () => [
    `This ${window}, which began at ${when(since)}:`,
    table(["TURNS", "TOKENS IN", "TOKENS OUT", "USD", per.toUpperCase()], rows) || "No turns yet.",
    table(
      ["BUDGET", "RESETS", "SPENT BY"],
      budgets.map((budget) => [
        describeBudget(budget),
        when(budget.resetsAt),
        budget.spentBy.join(", ") || undefined,
      ]),
    ),
  ]);
}
