import { isDeepStrictEqual } from "node:util";
import { type AgentAction, personOf, type ToolCall, type Turn } from "@hooman/core";
import { type Action, isHostAccess, isToolCall } from "../action.ts";
import { approversOf } from "../approvals/audience.ts";
import type { PendingInquiries } from "../approvals/pending-inquiries.ts";
import { type Grants, grantsFor } from "./grants.ts";
import { deniedBy, type Policy } from "./policy.ts";
import { findAllowance, findDenial } from "./rules.ts";
import { DENIED, type Ruling } from "./ruling.ts";
import { approverOf, type Place, runsUnasked, whyOwnActionsAreOff } from "./trust.ts";

interface AuthorizerOptions<T extends Turn> {
  readonly inquiries: PendingInquiries;
  readonly grants: Grants;
  policy(): Policy;
  placeOf(turn: T): Place;
  /** Resolves once a person's decision is on disk, so that after a crash every action still has its approval. */
  recordDurably(turn: T, action: Action, ruling: Ruling): Promise<void>;
  report(problem: string): void;
}

/** Called when only a person can decide. If it returns a ruling, nobody is asked. */
type BeforeAsking = () => Ruling | undefined;

const REFUSED = "Denied by the user. Do not try to get the same effect another way.";

/** The order of deciding: deny rule, allow rule, remembered grant, a person, else denied. */
export class Authorizer<T extends Turn> {
  readonly #options: AuthorizerOptions<T>;
  /** Calls that a person approved when the agent asked, and that have not yet reached the proxy. */
  readonly #preApprovals = new WeakMap<AbortSignal, { call: ToolCall; ruling: Ruling }[]>();

  constructor(options: AuthorizerOptions<T>) {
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
  authorize(
    turn: T,
    action: Action,
    signal: AbortSignal,
    beforeAsking?: BeforeAsking,
  ): Ruling | Promise<Ruling> {
    const settled = isToolCall(action) || isHostAccess(action) ? undefined : this.#settleOwn(turn, action);
    if (settled) return settled;
    const { yolo, allow } = this.#options.policy();
    if (yolo) return { allowed: true, by: "yolo" };
    const rule = findAllowance(allow, action);
    if (rule) return { allowed: true, by: `rule ${rule.text}` };
    return this.#askOrUseGrant(turn, action, signal, beforeAsking).then((ruling) => {
      if (!ruling.allowed) return ruling;
      // Time has passed: the call may have ended, or a deny rule been added.
      if (signal.aborted || turn.signal.aborted) return DENIED.cancelled;
      return this.denial(action) ?? ruling;
    });
  }

  /** The agent's own actions can be settled by who asks and where it runs. */
  #settleOwn(turn: T, { kind, routine }: AgentAction): Ruling | undefined {
    if (routine && (kind === "read" || kind === "search")) return { allowed: true, by: "routine read" };
    const [policy, place] = [this.#options.policy(), this.#options.placeOf(turn)];
    const off = whyOwnActionsAreOff(policy, turn, place);
    if (off) return DENIED[off];
    return runsUnasked(policy, turn, place, kind) ? { allowed: true, by: "sandbox" } : undefined;
  }

  async #askOrUseGrant(
    turn: T,
    action: Action,
    signal: AbortSignal,
    beforeAsking?: BeforeAsking,
  ): Promise<Ruling> {
    const { inquiries, grants, policy, placeOf, recordDurably, report } = this.#options;
    const place = placeOf(turn);
    const candidates = grantsFor(policy(), turn, place, action);
    if (await grants.useAny(candidates)) return { allowed: true, by: "grant" };
    const refusal = beforeAsking?.();
    if (refusal) return refusal;

    const { describeAction } = await import("../approvals/preview.ts");
    const [grant] = candidates;
    let rememberable = false;
    const result = await inquiries.ask(
      {
        kind: "approval",
        audiences: () => approversOf(policy(), turn, approverOf(policy(), turn, place, action)),
        compose(frame) {
          const context = { elsewhere: frame.origin !== turn.origin, sandboxed: place.sandboxed };
          const { complete, ...texts } = describeAction(action, turn, policy().secrets, context);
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
    if (result.state === "unnamed") report(unnamedProblem(turn));
    if (result.state !== "answered") return DENIED[result.state];

    const { value, audience, user } = result;
    const { server } = audience.origin;
    const by = user === undefined ? `unnamed on ${server}` : `person ${personOf({ server, user })}`;
    const ruling: Ruling = value === "deny" ? { allowed: false, reason: REFUSED, by } : { allowed: true, by };
    await recordDurably(turn, action, ruling);
    const attributable = user !== undefined || audience.oneToOne;
    if (value === "allow_always" && grant && rememberable && attributable) await grants.add(grant);
    return { ...ruling, byPerson: true };
  }
}

function unnamedProblem({ origin }: Turn): string {
  return (
    `An action for ${personOf(origin)} was denied: it needs an operator, and the channel does not say who answered. ` +
    'Give the route an `escalateTo` on a channel that does, or `"approvers": "requester"` if you trust everyone who can answer.'
  );
}
