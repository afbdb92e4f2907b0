import { formatTime } from "@hooman/core";
import { accountsOf, describeBudget } from "../budgets.ts";
import type { Spending } from "../store/store.ts";
import { windowAt } from "../windows.ts";
import { formatUsd, pluralize } from "../wording.ts";
import type { BuiltInCommand } from "./built-in.ts";

export const usage: BuiltInCommand = {
  name: "usage",
  help: "shows what was used, and the budgets",
  async run({ message, route }, context) {
    const { store, clock, settings } = context;
    const accounts = accountsOf(settings, message.conversation, message.event.origin, route);
    const today = windowAt("day", clock.now(), settings.timezone);
    const lines = await Promise.all([
      store
        .spent(accounts.conversation, today.start, today.end)
        .then((spent) => `This conversation today: ${describeSpending(spent)}`),
      store
        .spent(accounts.user, today.start, today.end)
        .then((spent) => `You today: ${describeSpending(spent)}`),
      ...accounts.limits.map(async ({ budget, account }) => {
        const { start, end } = windowAt(budget.window, clock.now(), settings.timezone);
        const spent = await store.spent(account, start, end);
        return `Budget of ${describeBudget(budget)}: ${describeSpending(spent)} used, resets at ${formatTime(end, settings.timezone)}`;
      }),
    ]);
    return { text: lines.map((line) => `- ${line}`).join("\n") };
  },
};

function describeSpending({ turns, inputTokens, outputTokens, usd }: Spending): string {
  const tokens = inputTokens + outputTokens;
  return [pluralize(turns, "turn"), tokens > 0 && pluralize(tokens, "token"), usd > 0 && formatUsd(usd)]
    .filter(Boolean)
    .join(", ");
}
