import type { Turn as CoreTurn, Role } from "@hooman/core";
import type { Route } from "./routes.ts";

/** A running turn, with what only the router knows of it. */
export interface Turn extends CoreTurn {
  readonly agent: string;
  readonly project?: string;
  readonly role: Role;
  readonly takesReplies: boolean;
  readonly route: Route;
  /** Set if its route keeps a session of its own in a chat that others share. */
  readonly lane?: string;
  /** The conversation has had a session for another route. */
  readonly hasOtherLanes?: boolean;
}
