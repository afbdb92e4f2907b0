import type { Origin } from "@hooman/core";
import { describeMatch, type Matching, matches } from "./match.ts";

/** How the messages that match are treated. */
export interface Route extends Matching {
  /** What budgets and usage call it. Defaults to its `match`. */
  readonly name?: string;
  readonly agent?: string;
  /** Every conversation works in its own checkout of this project. */
  readonly project?: string;
  /** The projects that `/project` offers. Without it, operators get all of them and others none. */
  readonly projects?: readonly string[];
  /** The only tools that the agent sees. */
  readonly tools?: readonly string[];
  readonly instructions?: string;
  /** What a message does while a turn runs: join it if the agent can steer, wait, join other waiting ones, or cancel it. */
  readonly busy?: "steer" | "queue" | "collect" | "interrupt";
  /** The router only passes it on, to `place`. */
  readonly sandbox?: unknown;
  readonly approvers?: "requester" | "operators";
  /** The chat that gets the answers, except those to a private chat or a scheduled job. */
  readonly replyTo?: { readonly server: string; readonly session: string };
  readonly escalateTo?: { readonly server: string; readonly session: string };
}

const DEFAULT_ROUTE: Route = { name: "default", match: {} };

/** The first route that matches. */
export function routeFor(routes: readonly Route[], origin: Origin): Route {
  return routes.find((route) => matches(route, origin.joined ?? origin)) ?? DEFAULT_ROUTE;
}

/** Not its position, so that its spending stays with it when the routes are reordered. */
export function routeName({ name, match }: Route): string {
  return name ?? describeMatch(match);
}
