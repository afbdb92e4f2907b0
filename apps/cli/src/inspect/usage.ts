import type { StoreApi } from "@hooman/daemon";
import { dollars } from "@hooman/dashboard/model";
import type { Budget } from "@hooman/router";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { when } from "../output/time.ts";

interface Flags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly per: Exclude<Budget["per"], "all">;
  readonly window: Budget["window"];
}

export async function usage(api: StoreApi, { json, per, window, limit }: Flags): Promise<void> {
  const used = await api.call("usage", { per, window, limit });
  const accounts = used.accounts.map(({ name, turns, inputTokens, outputTokens, usd }) => [
    turns,
    inputTokens,
    outputTokens,
    usd ? dollars(usd) : undefined,
    name,
  ]);
  const budgets = used.budgets.map(({ description, resetsAt, spentBy }) => [
    description,
    when(resetsAt),
    spentBy.join(", ") || undefined,
  ]);
  report(json, used, () => [
    `This ${window}, which began at ${when(used.since)}:`,
    table(["TURNS", "TOKENS IN", "TOKENS OUT", "USD", per.toUpperCase()], accounts) || "No turns yet.",
    table(["BUDGET", "RESETS", "SPENT BY"], budgets),
  ]);
}
