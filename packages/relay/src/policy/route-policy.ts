import type { Turn } from "@hooman/core";
import type { Policy } from "./policy.ts";

/** What a route adds to the permissions of everyone. */
export interface RoutePermissions {
  /** It keeps the grants of this route's approvers from holding on another. */
  readonly name: string;
  readonly allow?: readonly string[] | undefined;
  readonly deny?: readonly string[] | undefined;
  /** People as `server:user`. They and the operators approve, in the requester's place. */
  readonly approvers?: readonly string[] | undefined;
  /** With false, only someone other than the requester approves, by name and each time. */
  readonly selfApproval?: boolean | undefined;
}

/** The policy of the route that the turn's sender has now, so that an edit applies to open requests too. */
export function policyFor(policy: Policy, { origin }: Turn): Policy {
  return (policy.routes.length > 0 && policy.routes[policy.routeAt(origin)]) || policy;
}
