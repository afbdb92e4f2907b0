import type { Turn as CoreTurn, Head, Role } from "@hooman/core";
import type { Route } from "./routes.ts";

/** A running turn, with what only the router knows of it. */
export interface Turn extends CoreTurn {
  readonly agent: string;
  readonly project?: string;
  /** The latest that its messages name. */
  readonly head?: Head;
  readonly role: Role;
  readonly takesReplies: boolean;
  readonly route: Route;
  /** Set if its route keeps a session of its own in a chat that others share. */
  readonly lane?: string;
  /** The conversation has had a session for another route. */
  readonly hasOtherLanes?: boolean;
}
