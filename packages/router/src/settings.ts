import type { Origin } from "@hooman/core";
import type { Budget } from "./budgets.ts";
import type { Route } from "./routes.ts";

/** Durations are in milliseconds. */
export interface RouterSettings {
  /** The agent of messages whose route names none. */
  readonly agent: string;
  /** The session of events that carry none. */
  readonly session?: string | undefined;
  /** How many sessions may be open, closing ones included. */
  readonly maxSessions: number;
  /** How long an idle session stays open. 0 means until its slot is needed. */
  readonly idleTimeout: number;
  /** How long a turn may take, not counting waits for a person. 0 means no limit. */
  readonly turnTimeout: number;
  /** How many messages of one server may wait. */
  readonly backlog: number;
  /** The servers that are configured. If given, the messages and replies of any other are set aside. */
  readonly servers?: readonly string[] | undefined;
  readonly routes: readonly Route[];
  readonly budgets: readonly Budget[];
  /** Whether this person may stop other people's turns. */
  isOperator(person: Origin): boolean;
  /** Takes secrets out of an agent's error, warning or tool title before it is stored or a chat sees it. */
  mask(text: string): string;
}

export const DEFAULT_SETTINGS: RouterSettings = {
  agent: "default",
  maxSessions: 10,
  idleTimeout: 5 * 60_000,
  turnTimeout: 30 * 60_000,
  backlog: 100_000,
  routes: [],
  budgets: [],
  isOperator: () => false,
  mask: (text) => text,
};
