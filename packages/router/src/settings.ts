import { type Origin, type Person, type Role, unlinkedPerson } from "@hooman/core";
import type { Budget } from "./budgets.ts";
import type { ChatCommand, Invocation } from "./commands/command.ts";
import type { Route } from "./routes.ts";
import type { Turn } from "./turn.ts";

/** Where a turn's session runs, as far as the router has to know. */
export interface SessionPlacement {
  /** The runtime gets it as `placement`. A session that is open under another is closed and resumed. */
  readonly key?: string;
  /** What the chat is told, once in a session. */
  readonly notice?: string;
  /** Why the agent does not serve this conversation. Its messages wait. */
  readonly refusal?: string;
}

/** A session that the agent's own program began on the host. */
export interface HostSession {
  readonly session: string;
  readonly directory: string;
  readonly title?: string;
  readonly at?: number;
}

/** Durations are in milliseconds. */
export interface RouterSettings {
  /** The agent of messages whose route names none. */
  readonly agent: string;
  /** The agents that `/agent` offers, each with the modes that stop asking and that an operator may choose. */
  readonly agents: Readonly<Record<string, { readonly modes?: readonly string[] }>>;
  /** The names of the projects. The runtime gets a turn's as `project`. */
  readonly projects: readonly string[];
  /** The session of events that carry none. */
  readonly session?: string | undefined;
  /** How many sessions may be open, closing ones included. */
  readonly maxSessions: number;
  /** How long an idle session stays open. 0 means until its slot is needed. */
  readonly idleTimeout: number;
  /** How long after its last message a session is kept for work that its agent runs in the background. */
  readonly backgroundTimeout: number;
  /** How long a turn may take, not counting waits for a person. 0 means no limit. */
  readonly turnTimeout: number;
  /** How many messages of one server may wait. */
  readonly backlog: number;
  /** The servers that are configured. If given, the messages and replies of any other are set aside. */
  readonly servers?: readonly string[] | undefined;
  /** An IANA name, for prompts, budget windows and the times that a chat is shown. `undefined` is the machine's. */
  readonly timezone: string | undefined;
  /** When the store was restored from a backup. What was written before then and arrives later is set aside. */
  readonly restoredAt?: number | undefined;
  readonly routes: readonly Route[];
  readonly budgets: readonly Budget[];
  /** Chat commands beside the router's own. */
  readonly commands: readonly ChatCommand[];
  /** An operator may stop other people's turns, and is no guest. */
  isOperator(person: Origin): boolean;
  /** Who a sender is. One person's ids share a budget. */
  personAt(origin: Origin): Person;
  /** Called as each turn begins. `operatorsOnly` is false once anyone else has written, until `/new`. */
  place(turn: Turn, operatorsOnly: boolean): SessionPlacement;
  /** What `/sessions` also lists for an operator in a private chat. */
  sessionsOnHost(invocation: Invocation): Promise<readonly HostSession[]>;
  /** A message joins a running turn only from the same thread, since the one answer goes there. */
  threadOf(origin: Origin): string | undefined;
  /** The words in an attached file, or undefined if it is not audio. It rejects with a sentence for the sender. */
  transcribe?(path: string, signal: AbortSignal): Promise<string | undefined>;
  /** What a session is told with its first message, such as the notes of its chat. */
  briefing(turn: Turn): Promise<string | undefined>;
  /** Takes secrets out of an agent's error, warning or tool title before it is stored or a chat sees it. */
  mask(text: string): string;
}

export const DEFAULT_SETTINGS: RouterSettings = {
  agent: "default",
  agents: {},
  projects: [],
  sessionsOnHost: async () => [],
  maxSessions: 10,
  idleTimeout: 5 * 60_000,
  backgroundTimeout: 2 * 60 * 60_000,
  turnTimeout: 30 * 60_000,
  backlog: 100_000,
  timezone: "UTC",
  routes: [],
  budgets: [],
  commands: [],
  isOperator: () => false,
  personAt: unlinkedPerson,
  place: () => ({}),
  threadOf: ({ thread }) => thread,
  briefing: async () => undefined,
  mask: (text) => text,
};

/** Someone who is listed as an operator is one even on a channel that admits them only as a guest. */
export function personRole({ isOperator }: RouterSettings, person: Origin, guest = false): Role {
  if (isOperator(person)) return "operator";
  return guest ? "guest" : "member";
}
