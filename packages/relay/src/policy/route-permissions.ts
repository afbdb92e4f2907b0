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
