import { describeBudget, windowAt } from "@hooman/router";
import * as z from "zod";
import { peopleIn } from "../people/people.ts";
import { spendingAgainst, whoHasSpent } from "../people/spending.ts";
import { limit, nothing, storeOperation } from "./operation.ts";

const input = z.object({
  per: z.enum(["user", "conversation", "route"]).default("user"),
  window: z.enum(["hour", "day", "week", "month"]).default("month"),
  limit: limit.default(50),
});

const DAY = 86_400_000;
const TOP_SPENDERS = 10;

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

  /** What everybody together used on each of the last `days`, which are UTC's as for budgets. Oldest first. */
  "usage.daily": storeOperation(
    z.object({ days: limit.max(92).default(30) }),
    async ({ days }, { store }) => {
      const today = windowAt("day", Date.now()).start;
      const daily = [];
      for (let day = today - (days - 1) * DAY; day <= today; day += DAY)
        daily.push({ day, ...(await store.spent({ per: "route", name: "", sumOf: "all" }, day, day + DAY)) });
      return daily;
    },
  ),

  /** Each budget, with how much of it its top spenders have used. */
  "usage.budgets": storeOperation(nothing, (_, { store, config }) =>
    Promise.all(
      config().budgets.map(async (budget) => {
        const { start, end } = windowAt(budget.window, Date.now());
        const spenders = await spendingAgainst(store, peopleIn(config()), budget, start, TOP_SPENDERS);
        return {
          description: describeBudget(budget),
          turns: budget.turns,
          usd: budget.usd,
          resetsAt: end,
          spenders,
        };
      }),
    ),
  ),
};
