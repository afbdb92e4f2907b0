import { isDeepStrictEqual } from "node:util";
import { personOf, type ToolCall, type Turn, type Verdict } from "@hooman/core";
import { type Action, isToolCall, nameOf, targetsOf } from "../action.ts";
import { approversOf, requesterMayApprove } from "../approvals/audience.ts";
import type { PendingInquiries } from "../approvals/pending-inquiries.ts";
import type { Grant, GrantStore } from "../store/grant-store.ts";
import { deniedBy, type Policy } from "./policy.ts";
import { findAllowance, findDenial } from "./rules.ts";

/** A verdict, with what decided it. */
export type Ruling = {
  /** For the audit trail. */
  readonly by: string;
  /** A person decided just now, and that is already on record. */
  readonly byPerson?: boolean;
} & ({ readonly allowed: true } | Extract<Verdict, { allowed: false }>);

interface AuthorizerOptions {
  readonly inquiries: PendingInquiries;
  readonly store: GrantStore;
  policy(): Policy;
  now(): number;
  /** Resolves once a person's decision is on disk, so that after a crash every action still has its approval. */
  recordDurably(turn: Turn, action: Action, ruling: Ruling): Promise<void>;
  report(problem: string): void;
}

const REFUSED = "Denied by the user. Do not try to get the same effect another way.";

const UNANSWERED = {
  nobody: {
    by: "nobody to ask",
    reason: "Denied: this needs approval, and nobody in this chat can give it.",
  },
  expired: { by: "time-out", reason: "Denied: nobody approved it in time." },
  cancelled: { by: "cancellation", reason: "Denied: the call was cancelled before it was approved." },
};

/** The order of deciding: deny rule, allow rule, remembered grant, a person, else denied. */
export class Authorizer {
  readonly #options: AuthorizerOptions;
  /** Calls that a person approved when the agent asked, and that have not yet reached the proxy. */
  readonly #preApprovals = new WeakMap<AbortSignal, { call: ToolCall; ruling: Ruling }[]>();

  constructor(options: AuthorizerOptions) {
    this.#options = options;
  }

  denial(action: Action): Ruling | undefined {
    const rule = findDenial(this.#options.policy().deny, action);
    return rule && { allowed: false, by: `rule ${rule.text}`, reason: deniedBy(rule) };
  }

  /** Lets one call with exactly these arguments through, for as long as the turn lasts. */
  preApprove(turn: Turn, call: ToolCall, ruling: Ruling): void {
    this.#preApprovals.set(turn.signal, [...(this.#preApprovals.get(turn.signal) ?? []), { call, ruling }]);
  }

  takePreApproval(turn: Turn, { server, tool, arguments: given }: ToolCall): Ruling | undefined {
    const approved = this.#preApprovals.get(turn.signal);
    const match = approved?.find(
      ({ call }) => call.server === server && call.tool === tool && isDeepStrictEqual(call.arguments, given),
    );
    if (match) approved?.splice(approved.indexOf(match), 1);
    return match?.ruling;
  }

  /** For an action that no deny rule forbids. It is synchronous if a rule settles it. */
  authorize(turn: Turn, action: Action, signal: AbortSignal): Ruling | Promise<Ruling> {
    const { yolo, allow } = this.#options.policy();
    if (yolo) return { allowed: true, by: "yolo" };
    if (!isToolCall(action) && action.routine && (action.kind === "read" || action.kind === "search"))
      return { allowed: true, by: "routine read" };
    const rule = findAllowance(allow, action);
    if (rule) return { allowed: true, by: `rule ${rule.text}` };
    return this.#askOrUseGrant(turn, action, signal).then((ruling) => {
      if (!ruling.allowed) return ruling;
      // Time has passed: the call may have ended, or a deny rule been added.
      if (signal.aborted || turn.signal.aborted) return { allowed: false, ...UNANSWERED.cancelled };
      return this.denial(action) ?? ruling;
    });
  }

  async #askOrUseGrant(turn: Turn, action: Action, signal: AbortSignal): Promise<Ruling> {
    const { inquiries, store, policy, now, recordDurably } = this.#options;
    const grant = this.#grantFor(turn, action);
    if (grant && (await this.#withGrants(() => store.useGrant(grant, now()))))
      return { allowed: true, by: "grant" };

    const { describeAction } = await import("../approvals/preview.ts");
    let rememberable = false;
    const result = await inquiries.ask(
      {
        kind: "approval",
        audiences: () => approversOf(policy(), turn, action),
        compose(frame) {
          const { complete, ...texts } = describeAction(
            action,
            turn,
            policy().secrets,
            frame.origin !== turn.origin,
          );
          // "Always" is not offered for a command that was too long to show in full.
          rememberable = grant !== undefined && (complete || isToolCall(action));
          return { ...frame, kind: "approval", ...texts, rememberable };
        },
        read: (response) =>
          response.kind === "approval"
            ? { value: response.behavior, outcome: response.behavior === "deny" ? "denied" : "allowed" }
            : undefined,
      },
      turn,
      policy().timeout,
      signal,
    );
    if (result.state !== "answered") return { allowed: false, ...UNANSWERED[result.state] };
    const by = `person ${personOf(result)}`;
    const verdict =
      result.value === "deny" ? ({ allowed: false, reason: REFUSED } as const) : ({ allowed: true } as const);
    await recordDurably(turn, action, { ...verdict, by });
    if (result.value === "allow_always" && grant && rememberable) {
      await this.#withGrants(() => store.addGrant(grant, now()));
    }
    return { ...verdict, by, byPerson: true };
  }

  /** What "always" would mean: one tool, or one exact command, file or URL. */
  #grantFor(turn: Turn, action: Action): Grant | undefined {
    const policy = this.#options.policy();
    const name = nameOf(action);
    if (!isToolCall(action) && (targetsOf(action).length !== 1 || policy.secrets.hide(name) !== name))
      return undefined;
    const { server, user } = turn.origin;
    return {
      server,
      user: user ?? "",
      ...(turn.private && user !== undefined ? {} : { conversation: turn.conversation }),
      // The suffix keeps a person's own grant from applying where an operator's approval is needed.
      action: requesterMayApprove(policy, turn, action) ? name : `${name} by an operator`,
    };
  }

  /** If the store fails, a person is asked, and their answer holds for the one call. */
  async #withGrants<T>(call: () => Promise<T>): Promise<T | undefined> {
    try {
      return await call();
    } catch (error) {
      this.#options.report(`Grants are out of reach: ${(error as Error).message}`);
      return undefined;
    }
  }
}
