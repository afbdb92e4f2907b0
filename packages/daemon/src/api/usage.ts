import { formatTime } from "@hooman/core";
import { describeBudget, SLOT_MS, slotAt, windowAt } from "@hooman/router";
import * as z from "zod";
import { peopleIn } from "../people/people.ts";
import { spendingAgainst, whoHasSpent } from "../people/spending.ts";
import { limit, nothing, range, storeOperation } from "./operation.ts";

const input = z.object({
  per: z.enum(["user", "conversation", "route"]).default("user"),
  window: z.enum(["hour", "day", "week", "month"]).default("month"),
  ...range,
  limit: limit.default(50),
});

const TOP_SPENDERS = 10;

export const usage = {
  /** With `since` or `until` in place of the present `window`, they are widened to whole quarters of an hour. */
  usage: storeOperation(input, async ({ per, window, limit, ...given }, { store, config }) => {
    const now = Date.now();
    const { timezone } = config();
    const until = given.until === undefined ? undefined : slotAt(given.until + SLOT_MS - 1);
    const since = slotAt(given.since ?? (until === undefined ? windowAt(window, now, timezone).start : 0));
    const budgets = config().budgets.map(async (budget) => {
      const { start, end } = windowAt(budget.window, now, timezone);
      const spentBy = await whoHasSpent(store, peopleIn(config()), budget, start, limit);
      return { ...budget, description: describeBudget(budget), resetsAt: end, spentBy };
    });
    const [accounts, ...states] = await Promise.all([
      store.listSpending(per, since, limit, until),
      ...budgets,
    ]);
    return { per, window, since, until, accounts, budgets: states };
  }),

  /** What everybody together used on each of the last `days`, in the configured zone. Oldest first. */
  "usage.daily": storeOperation(
    z.object({ days: limit.max(92).default(30) }),
    async ({ days }, { store, config }) => {
      const daily = [];
      for (let within = Date.now(); daily.length < days; ) {
        const { start, end } = windowAt("day", within, config().timezone);
        daily.unshift({
          day: start,
          date: formatTime(start, config().timezone).slice(0, 10),
          ...(await store.spent({ per: "route", name: "", sumOf: "all" }, start, end)),
        });
        within = start - 1;
      }
      return daily;
    },
  ),

  /** Each budget, with how much of it its top spenders have used. */
  "usage.budgets": storeOperation(nothing, (_, { store, config }) =>
    Promise.all(
      config().budgets.map(async (budget) => {
        const { start, end } = windowAt(budget.window, Date.now(), config().timezone);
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
