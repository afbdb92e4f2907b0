import type { Approval, InquiryResponse, Turn } from "@hooman/core";
import { type Action, isToolCall } from "../action.ts";
import type { Offer } from "../policy/coverage.ts";
import { turnScopeOf } from "../policy/turn-approvals.ts";
import type { Secrets } from "../secrets.ts";
import type { Audience } from "./audience.ts";
import type { InquiryRequest } from "./pending-inquiries.ts";
import { describeAction } from "./preview.ts";

const MAX_REASON_LENGTH = 2000;

export interface ApprovalAnswer {
  /** One that was not on offer has become `allow_once`. */
  readonly behavior: Extract<InquiryResponse, { kind: "approval" }>["behavior"];
  readonly reason: string | undefined;
}

interface ApprovalOptions {
  readonly action: Action;
  readonly turn: Turn;
  readonly sandboxed: boolean;
  readonly secrets: Secrets;
  readonly offer: Offer | undefined;
  audiences(): readonly Audience[];
  consoleMayAllow(): boolean;
  /** Another request's "Allow for this task" has allowed this action too. */
  isAllowed(): boolean;
}

export function approvalRequest(options: ApprovalOptions): InquiryRequest<ApprovalAnswer> {
  const { action, turn, sandboxed, secrets, offer, audiences, consoleMayAllow, isAllowed } = options;
  const forTurn = turnScopeOf(action) !== undefined;
  let rememberable = false;
  return {
    kind: "approval",
    audiences,
    consoleMayAllow,
    isAllowed,
    compose(frame) {
      const elsewhere = frame.origin !== turn.origin;
      const { complete, ...texts } = describeAction(action, turn, secrets, { elsewhere, sandboxed });
      // "Always" is not offered for an exact command that was too long to show in full.
      rememberable = offer !== undefined && (complete || isToolCall(action) || offer.pattern !== undefined);
      const approval: Approval = { ...texts, rememberable, pattern: offer?.pattern, forTurn };
      return { ...frame, kind: "approval", ...approval };
    },
    read(response) {
      if (response.kind !== "approval") return undefined;
      const offered = { allow_once: true, allow_turn: forTurn, allow_always: rememberable, deny: true };
      const behavior = offered[response.behavior] ? response.behavior : "allow_once";
      const reason = response.reason?.trim().slice(0, MAX_REASON_LENGTH).toWellFormed() || undefined;
      return { value: { behavior, reason }, outcome: behavior === "deny" ? "denied" : "allowed" };
    },
  };
}
