import type { Origin, Turn } from "@hooman/core";
import { type Action, isToolCall } from "../action.ts";
import type { Policy } from "../policy/policy.ts";

/** One chat, and who in it may answer. */
export interface Audience {
  readonly origin: Origin;
  /** Absent means anyone the server admits. */
  readonly users: readonly string[] | undefined;
  /** Whether the requester is one of them. An answer that names no user is taken as theirs. */
  readonly hasRequester: boolean;
}

export function isOperator({ operators, operatorChannel }: Policy, { server, user }: Origin): boolean {
  return server === operatorChannel || (user !== undefined && operators.get(server)?.includes(user) === true);
}

export function includes({ users, hasRequester }: Audience, user: string | undefined): boolean {
  return users === undefined || (user === undefined ? hasRequester : users.includes(user));
}

export function requesterMayApprove(policy: Policy, turn: Turn, action: Action): boolean {
  if (turn.cause === "automated") return false;
  // The agent's own actions are a shell, which is full control of the host's OS user.
  const byDefault = !isToolCall(action) && policy.operators.size > 0 ? "operators" : "requester";
  return (turn.route.approvers ?? byDefault) === "requester" || isOperator(policy, turn.origin);
}

/** The chats in which someone may approve `action`. Only the first that can show an approval is asked. */
export function approversOf(policy: Policy, turn: Turn, action: Action): Audience[] {
  const { origin, route } = turn;
  const audiences: Audience[] = [];
  if (requesterMayApprove(policy, turn, action)) audiences.push(withRequester(policy, turn));
  // Nobody but the requester can see a private chat.
  else if (!turn.private && origin.server !== policy.operatorChannel)
    audiences.push(operatorsIn(policy, turn, origin));
  if (route.escalateTo) {
    audiences.push(
      operatorsIn(policy, turn, { server: route.escalateTo.server, session: route.escalateTo.session }),
    );
  }
  return audiences.filter(({ users }) => users?.length !== 0);
}

/** Who may answer the agent's question. A schedule or a ticket cannot, so there anyone in the chat may. */
export function respondentsOf(policy: Policy, turn: Turn): Audience {
  return turn.cause === "automated"
    ? { origin: turn.origin, users: undefined, hasRequester: true }
    : withRequester(policy, turn);
}

function withRequester(policy: Policy, { origin }: Turn): Audience {
  const { server, user } = origin;
  const open = user === undefined || server === policy.operatorChannel;
  const users = open ? undefined : [...new Set([user, ...(policy.operators.get(server) ?? [])])];
  return { origin, users, hasRequester: true };
}

function operatorsIn(policy: Policy, turn: Turn, origin: Origin): Audience {
  if (origin.server === policy.operatorChannel) return { origin, users: undefined, hasRequester: false };
  const barred =
    turn.cause === "automated" && origin.server === turn.origin.server ? turn.origin.user : undefined;
  const users = (policy.operators.get(origin.server) ?? []).filter((user) => user !== barred);
  return { origin, users, hasRequester: false };
}
