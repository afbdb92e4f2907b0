import { messageOf, type Turn } from "@hooman/core";
import { type Action, isOwnAction } from "../action.ts";
import { requesterMayApprove } from "../approvals/audience.ts";
import type { Grant, GrantStore } from "../store/grant-store.ts";
import type { Policy } from "./policy.ts";
import { approverOf, type Place, requesterOf } from "./trust.ts";

/**
 * The grants under which `name` would allow an action. The first is what "Always" stores. Its suffixes keep it
 * from applying on the host if it was given in a sandbox, and where an operator is needed if the requester gave it.
 */
export function grantsFor(policy: Policy, turn: Turn, place: Place, action: Action, name: string): Grant[] {
  if (!policy.selfApproval) return [];
  const { server, user } = turn.origin;
  const scope = turn.private && user !== undefined ? {} : { conversation: turn.conversation };
  const byOperator = `${name} by an operator`;
  const selfApproved = requesterMayApprove(policy, turn, approverOf(policy, turn, place, action));
  const byApprover = policy.approvers ? [`${name} by an approver of ${policy.approvers.of}`] : [];
  const onHost = [...(selfApproved ? [name] : []), ...byApprover, byOperator];
  const inSandbox =
    place.sandboxed && isOwnAction(action) ? onHost.map((each) => `${each} in a sandbox`) : [];
  // A grant stays under the id that gave it.
  const linked = requesterOf(policy, turn).senders.filter((other) =>
    other.server === server ? other.user !== user : scope.conversation === undefined,
  );
  return [{ server, user: user ?? "" }, ...linked].flatMap((holder) =>
    [...inSandbox, ...onHost].map((each) => ({ ...holder, ...scope, action: each })),
  );
}

/** Uses and stores grants. While the store fails there are none, so a person is asked each time. */
export class Grants {
  readonly #store: GrantStore;
  readonly #now: () => number;
  readonly #report: (problem: string) => void;

  constructor(store: GrantStore, now: () => number, report: (problem: string) => void) {
    this.#store = store;
    this.#now = now;
    this.#report = (problem) => report(`Grants are out of reach: ${problem}`);
  }

  async useAny(grants: readonly Grant[]): Promise<boolean> {
    try {
      for (const grant of grants) if (await this.#store.useGrant(grant, this.#now())) return true;
    } catch (error) {
      this.#report(messageOf(error));
    }
    return false;
  }

  async add(grant: Grant): Promise<void> {
    try {
      await this.#store.addGrant(grant, this.#now());
    } catch (error) {
      this.#report(messageOf(error));
    }
  }
}
