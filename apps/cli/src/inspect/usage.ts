import type { StoreApi } from "@hooman/daemon";
import { dollars } from "@hooman/dashboard/model";
import type { Budget } from "@hooman/router";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { when } from "../output/time.ts";

interface Flags {
  readonly json?: boolean;
  readonly limit?: number;
  readonly since?: string;
  readonly until?: string;
  readonly per: Exclude<Budget["per"], "all">;
  readonly window: Budget["window"];
}

export async function usage(api: StoreApi, { json, per, window, limit, since, until }: Flags): Promise<void> {
  const { timezone, ...range } = await api.call("time.range", { since, until });
  const used = await api.call("usage", { per, window, limit, ...range });
  const accounts = used.accounts.map(({ name, turns, inputTokens, outputTokens, usd }) => [
    turns,
    inputTokens,
    outputTokens,
    usd ? dollars(usd) : undefined,
    name,
  ]);
  const budgets = used.budgets.map(({ description, resetsAt, spentBy }) => [
    description,
    when(resetsAt, timezone),
    spentBy.join(", ") || undefined,
  ]);
  const from = used.since > 0 ? when(used.since, timezone) : "the start";
  const period =
    (since ?? until) === undefined
      ? `This ${window}, which began at ${from}`
      : `From ${from} to ${used.until === undefined ? "now" : when(used.until, timezone)}`;
  report(json, used, () => [
    `${period} (${timezone}):`,
    table(["TURNS", "TOKENS IN", "TOKENS OUT", "USD", per.toUpperCase()], accounts) || "No turns yet.",
    table(["BUDGET", "RESETS", "SPENT BY"], budgets),
  ]);
}
