import { matchesPattern, type Origin } from "@hooman/core";

/** How the messages that match are treated. */
export interface Route {
  /** What budgets and usage call it. Defaults to its `match`. */
  readonly name?: string;
  /**
   * Patterns in which `*` stands for anything. Every one given must fit. A `session` also covers the sessions
   * inside it, such as a channel's threads, whose names add a colon and more.
   */
  readonly match: { readonly server?: string; readonly session?: string; readonly user?: string };
  readonly agent?: string;
  /** The only tools that the agent sees. */
  readonly tools?: readonly string[];
  readonly instructions?: string;
  /** What a message does while a turn runs: wait, join its sender's other waiting ones, or cancel it. */
  readonly busy?: "queue" | "collect" | "interrupt";
  /** The router only passes it on, to `place`. */
  readonly sandbox?: unknown;
  readonly approvers?: "requester" | "operators";
  readonly escalateTo?: { readonly server: string; readonly session: string };
}

const DEFAULT_ROUTE: Route = { name: "default", match: {} };

/** The first route that matches. */
export function routeFor(routes: readonly Route[], origin: Origin): Route {
  const fits = (pattern: string | undefined, value = ""): boolean =>
    pattern === undefined || matchesPattern(pattern, value);
  const matches = ({ match }: Route): boolean =>
    fits(match.server, origin.server) &&
    (fits(match.session, origin.session) || fits(`${match.session}:*`, origin.session)) &&
    fits(match.user, origin.user);
  return routes.find(matches) ?? DEFAULT_ROUTE;
}

/** Not its position, so that its spending stays with it when the routes are reordered. */
export function routeName({ name, match }: Route): string {
  return name ?? [match.server, match.session, match.user].map((pattern) => pattern ?? "*").join(":");
}
