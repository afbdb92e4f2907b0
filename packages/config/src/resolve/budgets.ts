import { type Place, suggest, within } from "../problem.ts";
import type { BudgetConfig, RouteConfig } from "../schema/settings.ts";
import { type MatchContext, resolveMatch } from "./matches.ts";

/** Checks that each budget's `match` can fit a turn, and looks up the people that it names. */
export function resolveBudgets(
  budgets: readonly BudgetConfig[],
  routes: readonly RouteConfig[],
  file: Place,
  context: MatchContext,
): BudgetConfig[] {
  const routeNames = [...routes.flatMap(({ name }) => name ?? []), "default"];
  return budgets.map((budget, index) => {
    if (!budget.match) return budget;
    const place = within(file, "budgets", index, "match");
    const { route, group, ...rest } = budget.match;
    for (const name of [route ?? []].flat().filter((name) => !routeNames.includes(name))) {
      const problem = `no route has the name "${name}". ${suggest(name, routeNames)}`;
      context.findings.failUnlessUnset(within(place, "route"), problem);
    }
    const { members } = resolveMatch(rest, place, context);
    if (group === undefined) return { ...budget, ...(members && { members }) };

    if (rest.user !== undefined)
      context.findings.fail(place, 'has both "group" and "user". List the group in "user", as "@name".');
    const user = [group].flat().map((name) => name.replace(/^@?/, "@"));
    const ids = user.map((name) => [name, context.names.idsOf(name, within(place, "group"))]);
    return { ...budget, match: { route, ...rest, user }, members: Object.fromEntries(ids) };
  });
}
