import { type Findings, type Place, within } from "../problem.ts";
import type { Settings } from "../schema/settings.ts";
import { resolveBudgets } from "./budgets.ts";
import type { KnownServers } from "./ids.ts";
import { Names } from "./people.ts";
import { resolveRoutes } from "./routes.ts";

/** The sections that name people, with ids in place of names and groups. */
export function resolveTeams(
  settings: Settings,
  servers: KnownServers | undefined,
  file: Place,
  findings: Findings,
): Pick<Settings, "people" | "groups" | "permissions" | "routes" | "budgets"> {
  const names = new Names(settings, servers, file, findings);
  const context = { names, servers, findings };
  const operators = names.allOf(settings.permissions.operators, within(file, "permissions", "operators"));
  // With no operator listed, a requester may approve more, so that must not come about by emptying a group.
  const [first = ""] = settings.permissions.operators;
  if (operators.length === 0 && names.groups.has(first.slice(1)))
    findings.fail(
      within(file, "permissions", "operators"),
      `"${first}" has no members. Add one, or "local".`,
    );
  return {
    people: Object.fromEntries(names.people),
    groups: Object.fromEntries(names.groups),
    permissions: { ...settings.permissions, operators },
    budgets: resolveBudgets(settings.budgets, settings.routes, file, context),
    routes: resolveRoutes(settings.routes, operators, file, context),
  };
}
