import { type Place, within } from "../problem.ts";
import type { RouteConfig } from "../schema/settings.ts";
import type { MatchContext } from "./matches.ts";

/** Leaves a list of ids in `permissions.approvers`, and moves a keyword there to the route's own `approvers`. */
export function resolveApprovers(route: RouteConfig, place: Place, context: MatchContext): RouteConfig {
  if (!route.permissions) return route;
  const { names, findings } = context;
  const { approvers: written, ...permissions } = route.permissions;
  const at = within(place, "permissions", "approvers");
  const keyword = written === "requester" || written === "operators" ? written : undefined;
  if (keyword && route.approvers) findings.fail(at, 'is also set as the route\'s "approvers". Keep one.');
  const approvers = keyword ?? route.approvers;
  if (approvers === "requester" && permissions.selfApproval === false)
    findings.fail(place, 'lets the requester approve, and has "selfApproval": false. Remove one.');
  if (keyword || written === undefined) return { ...route, approvers, permissions };

  const ids = Array.isArray(written) ? names.allOf(written, at) : names.idsOf(written, at);
  return { ...route, permissions: { ...permissions, approvers: ids } };
}
