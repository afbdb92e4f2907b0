import { describeBudget, windowAt } from "@hooman/router";
import * as z from "zod";
import { peopleIn } from "../people/people.ts";
import { whoHasSpent } from "../people/spending.ts";
import { limit, storeOperation } from "./operation.ts";

const input = z.object({
  per: z.enum(["user", "conversation", "route"]).default("user"),
  window: z.enum(["hour", "day", "week", "month"]).default("month"),
  limit: limit.default(50),
});

export const usage = {
  usage: storeOperation(input, async ({ per, window, limit }, { store, config }) => {
    const now = Date.now();
    const since = windowAt(window, now).start;
    const budgets = config().budgets.map(async (budget) => {
      const { start, end } = windowAt(budget.window, now);
      const spentBy = await whoHasSpent(store, peopleIn(config()), budget, start, limit);
      return { ...budget, description: describeBudget(budget), resetsAt: end, spentBy };
    });
    const [accounts, ...states] = await Promise.all([store.listSpending(per, since, limit), ...budgets]);
    return { per, window, since, accounts, budgets: states };
  }),
};
