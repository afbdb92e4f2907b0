// Who is trusted with what: the table in docs/trust.md, as functions of a turn and of where its agent runs.

import { type Origin, type Person, type Role, type Turn, unlinkedPerson } from "@hooman/core";
import { type Action, isOwnAction } from "../action.ts";
import type { Policy } from "./policy.ts";

/** Where a turn's agent runs. */
export interface Place {
  /** It really runs in a sandbox. One that was wanted and could not be had does not count. */
  readonly sandboxed: boolean;
  /** False lets the agent's own commands and edits run unasked, if it is `sandboxed`. */
  readonly ask: boolean;
  /** The owner has put everyone on the host. Guests then count as members, and an operator approves a shell. */
  readonly legacy: boolean;
}

export const EVERYONE_ON_THE_HOST: Place = { sandboxed: false, ask: true, legacy: true };

/**
 * Whose approval an action needs.
 * - `requester`: the requester's or an operator's.
 * - `operator`: an operator's or one of the route's approvers', in the same chat or else in its `escalateTo`.
 * - `escalation`: an operator's, in `escalateTo` alone.
 */
export type Approver = "requester" | "operator" | "escalation";

/** A fetch may leave the sandbox, and another mode may stop the agent from reporting what it does. */
const ALWAYS_ASKED = ["fetch", "switch_mode"];

export function isOperator({ operators, operatorChannel }: Policy, { server, user }: Origin): boolean {
  return server === operatorChannel || (user !== undefined && operators.get(server)?.includes(user) === true);
}

/** The policy decides who is an operator, so that removing one takes effect during their turn. */
export function roleOf(policy: Policy, turn: Turn): Role {
  if (turn.cause === "automated") return "automated";
  if (isOperator(policy, turn.origin)) return "operator";
  return turn.guest || turn.role === "guest" ? "guest" : "member";
}

/** Who asks. A ticket or a webhook may name anyone as its sender, so it gets nothing of a person's other ids. */
export function requesterOf(policy: Policy, { origin, cause }: Turn): Person {
  return cause === "automated" ? unlinkedPerson(origin) : policy.personAt(origin);
}

export function approverOf(policy: Policy, turn: Turn, place: Place, action: Action): Approver {
  const role = roleOf(policy, turn);
  if (role === "automated") return "operator";
  if (policy.approvers || (!policy.selfApproval && role !== "guest")) return "operator";
  if (turn.route.approvers) return turn.route.approvers === "requester" ? "requester" : "operator";
  if (role === "guest" && !place.legacy) return "escalation";
  if (!isOwnAction(action) || place.sandboxed) return "requester";
  // A shell on the host is full control of its OS user.
  return place.legacy && policy.operators.size === 0 ? "requester" : "operator";
}

/** Why the agent's own commands and edits are off in this turn, if they are. No rule or person can allow them. */
export function whyOwnActionsAreOff(
  policy: Policy,
  turn: Turn,
  place: Place,
): "guest" | "no sandbox" | undefined {
  const role = roleOf(policy, turn);
  if (place.legacy || role === "operator") return undefined;
  if (role === "guest" && turn.route.approvers === undefined) return "guest";
  return place.sandboxed ? undefined : "no sandbox";
}

export function runsUnasked(policy: Policy, turn: Turn, place: Place, kind: string): boolean {
  return place.sandboxed && !place.ask && roleOf(policy, turn) !== "guest" && !ALWAYS_ASKED.includes(kind);
}
