import type { Inquiry, InquiryResponse, Turn } from "@hooman/core";
import type { Policy } from "../policy/policy.ts";
import { requesterOf, roleOf } from "../policy/trust.ts";

/** An approval or a question that waits in some chat, as an operator sees it from outside that chat. */
export interface OpenRequest {
  /** Never used twice, unlike the short id that its chat has. */
  readonly key: string;
  readonly openedAt: number;
  readonly conversation: string;
  readonly inquiry: Inquiry;
  /** False if it needs someone other than its requester, who may be the one at the console. */
  readonly mayAllow: boolean;
}

type Unaddressed<Response> = Response extends unknown ? Omit<Response, "server" | "id" | "user"> : never;

/** What an operator answers at the console. */
export type ConsoleResponse = Unaddressed<InquiryResponse>;

/** The console does not know which operator uses it, so it counts as each of them. */
export function consoleMayAllow(policy: Policy, turn: Turn): boolean {
  if (policy.selfApproval) return true;
  const { senders } = requesterOf(policy, turn);
  return (
    roleOf(policy, turn) !== "operator" && !senders.some(({ server }) => server === policy.operatorChannel)
  );
}
