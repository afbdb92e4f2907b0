import { isOneToOne, type Origin, type Turn } from "@hooman/core";
import type { Policy } from "../policy/policy.ts";
import { type Approver, roleOf } from "../policy/trust.ts";

/** One chat, and who in it may answer. */
export interface Audience {
  readonly origin: Origin;
  /** Absent means anyone the server admits. */
  readonly users: readonly string[] | undefined;
  /** Only an operator may answer, so the channel must show the request in this chat and in no other. */
  readonly restricted: boolean;
  /** Only one person can see the chat, so an answer that names nobody is theirs. */
  readonly oneToOne: boolean;
  /**
   * What becomes of an answer that names nobody.
   * - `counts`: like a named one.
   * - `denies only`: it may be a bystander's, so it cannot approve, and the next chat is asked.
   * - `ignored`: the request stays open.
   */
  readonly unnamed: "counts" | "denies only" | "ignored";
}

export function includes({ users, unnamed }: Audience, user: string | undefined): boolean {
  return user === undefined ? unnamed !== "ignored" : (users?.includes(user) ?? true);
}

export function requesterMayApprove(policy: Policy, turn: Turn, approver: Approver): boolean {
  const { server, user = "" } = turn.origin;
  const isListed = turn.cause !== "automated" && policy.approvers?.users.get(server)?.includes(user) === true;
  return policy.selfApproval && (approver === "requester" || isListed || roleOf(policy, turn) === "operator");
}

/** The chats in which someone may approve, in the order to try them. */
export function approversOf(policy: Policy, turn: Turn, approver: Approver): Audience[] {
  const { origin, route } = turn;
  const audiences: Audience[] = [];
  if (requesterMayApprove(policy, turn, approver)) {
    audiences.push(withRequester(policy, turn, approver !== "requester"));
  } else if (approver === "operator" && !isOneToOne(turn) && origin.server !== policy.operatorChannel) {
    audiences.push(operatorsIn(policy, turn, origin));
  }
  if (route.escalateTo) {
    const { server, session } = route.escalateTo;
    audiences.push(operatorsIn(policy, turn, { server, session }));
  }
  return audiences.filter(({ users }) => users?.length !== 0);
}

/** Who may answer the agent's question. A schedule or a ticket cannot, so there anyone in the chat may. */
export function respondentsOf(policy: Policy, turn: Turn): Audience {
  return turn.cause === "automated" ? anyoneIn(turn.origin, false) : withRequester(policy, turn, false);
}

function anyoneIn(origin: Origin, oneToOne: boolean): Audience {
  return { origin, users: undefined, restricted: false, oneToOne, unnamed: "counts" };
}

function withRequester(policy: Policy, turn: Turn, restricted: boolean): Audience {
  const { origin } = turn;
  const oneToOne = isOneToOne(turn);
  if (origin.server === policy.operatorChannel) return anyoneIn(origin, true);
  if (origin.user === undefined) return anyoneIn(origin, oneToOne);
  const users = [...new Set([origin.user, ...overseersOn(policy, origin.server)])];
  return { origin, users, restricted, oneToOne, unnamed: restricted && !oneToOne ? "denies only" : "counts" };
}

function operatorsIn(policy: Policy, turn: Turn, origin: Origin): Audience {
  if (!policy.selfApproval) return othersIn(policy, turn, origin);
  if (origin.server === policy.operatorChannel) return anyoneIn(origin, true);
  const sender =
    turn.cause === "automated" && origin.server === turn.origin.server ? turn.origin.user : undefined;
  const users = overseersOn(policy, origin.server).filter((user) => user !== sender);
  // A route can escalate to an operator's private chat on Telegram, which has their id.
  const oneToOne = origin !== turn.origin && users.some((user) => user === origin.session);
  return { origin, users, restricted: true, oneToOne, unnamed: oneToOne ? "counts" : "ignored" };
}

/** Those who are not the requester under any id. An answer that names nobody could be the requester's. */
function othersIn(policy: Policy, turn: Turn, origin: Origin): Audience {
  const own = policy.personAt(turn.origin).senders.filter(({ server }) => server === origin.server);
  const named = { origin, restricted: true, oneToOne: false, unnamed: "ignored" } as const;
  if (origin.server === policy.operatorChannel) return { ...named, users: own.length > 0 ? [] : undefined };
  const others = overseersOn(policy, origin.server).filter(
    (other) => !own.some(({ user }) => user === other),
  );
  // If the channel did not say who asked, anyone in that chat may have.
  const isAnonymous = turn.origin.user === undefined && turn.cause !== "automated";
  return { ...named, users: isAnonymous && origin.server === turn.origin.server ? [] : others };
}

/** The operators and the route's approvers. */
function overseersOn({ operators, approvers }: Policy, server: string): string[] {
  return [...new Set([...(operators.get(server) ?? []), ...(approvers?.users.get(server) ?? [])])];
}
