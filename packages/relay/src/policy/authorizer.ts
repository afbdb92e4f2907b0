import { isDeepStrictEqual } from "node:util";
import { type AgentAction, personOf, type ToolCall, type Turn } from "@hooman/core";
import { type Action, isHostAccess, isToolCall, nameOf, targetsOf } from "../action.ts";
import type { ApprovalAnswer } from "../approvals/approval.ts";
import { type Audience, approversOf } from "../approvals/audience.ts";
import { consoleMayAllow } from "../approvals/open-request.ts";
import type { InquiryResult, PendingInquiries } from "../approvals/pending-inquiries.ts";
import type { Part } from "../patterns/parts.ts";
import type { SessionDirectories } from "../patterns/paths.ts";
import { grantNames, type Offer, offerFor, ruleFor } from "./coverage.ts";
import { type Grants, grantsFor } from "./grants.ts";
import { deniedBy, type Policy } from "./policy.ts";
import { findAllowance, findDenial } from "./rules.ts";
import { DENIED, type Ruling, refusal } from "./ruling.ts";
import { approverOf, type Place, runsUnasked, whyOwnActionsAreOff } from "./trust.ts";
import { TurnApprovals, turnScopeOf } from "./turn-approvals.ts";

interface AuthorizerOptions<T extends Turn> {
  readonly inquiries: PendingInquiries;
  readonly grants: Grants;
  policy(turn: Turn): Policy;
  placeOf(turn: T): Place;
  directories(turn: T): SessionDirectories | undefined;
  /** Resolves once a person's decision is on disk, so that after a crash every action still has its approval. */
  recordDurably(turn: T, action: Action, ruling: Ruling): Promise<void>;
  report(problem: string): void;
}

/** Called when only a person can decide. If it returns a ruling, nobody is asked. */
type BeforeAsking = () => Ruling | undefined;

type Answered = Extract<InquiryResult<ApprovalAnswer>, { state: "answered" }> & Pick<Turn, "additions">;

/** The order of deciding: deny rule, allow rule, approval for the turn, remembered grant, a person, else denied. */
export class Authorizer<T extends Turn> {
  readonly #options: AuthorizerOptions<T>;
  /** Calls that a person approved when the agent asked, and that have not yet reached the proxy. */
  readonly #preApprovals = new WeakMap<AbortSignal, { call: ToolCall; ruling: Ruling }[]>();
  readonly #turnApprovals = new TurnApprovals();

  constructor(options: AuthorizerOptions<T>) {
    this.#options = options;
  }

  denial(turn: Turn, action: Action): Ruling | undefined {
    const rule = findDenial(this.#options.policy(turn).deny, action);
    return rule && { allowed: false, by: `rule ${rule.text}`, reason: deniedBy(rule) };
  }

  /** Like `denial`, and it also looks at each command inside a command line. */
  async denialWithin(turn: Turn, action: Action): Promise<Ruling | undefined> {
    const whole = this.denial(turn, action);
    if (whole || isToolCall(action) || !action.command) return whole;
    if (!this.#options.policy(turn).deny.some((rule) => rule.patternFor?.(action.kind))) return undefined;
    const { commandsWithin } = await import("../patterns/shell.ts");
    const denials = commandsWithin(action.command).map((command) =>
      this.denial(turn, { ...action, command }),
    );
    return denials.find(Boolean);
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

  /** For an action that no deny rule forbids. It is synchronous if a rule settles it without a pattern. */
  authorize(
    turn: T,
    action: Action,
    signal: AbortSignal,
    beforeAsking?: BeforeAsking,
  ): Ruling | Promise<Ruling> {
    const settled = isToolCall(action) || isHostAccess(action) ? undefined : this.#settleOwn(turn, action);
    if (settled) return settled;
    const { yolo, allow } = this.#options.policy(turn);
    if (yolo) return { allowed: true, by: "yolo" };
    const rule = findAllowance(allow, action);
    if (rule) return { allowed: true, by: `rule ${rule.text}` };
    return this.#coverOrAsk(turn, action, signal, beforeAsking).then(async (ruling) => {
      if (!ruling.allowed) return ruling;
      // Time has passed: the call may have ended, or a deny rule been added.
      const denial = await this.denialWithin(turn, action);
      return signal.aborted || turn.signal.aborted ? DENIED.cancelled : (denial ?? ruling);
    });
  }

  /** The agent's own actions can be settled by who asks and where it runs. */
  #settleOwn(turn: T, { kind, routine, off }: AgentAction): Ruling | undefined {
    if (routine && !off && (kind === "read" || kind === "search"))
      return { allowed: true, by: "routine read" };
    const [policy, place] = [this.#options.policy(turn), this.#options.placeOf(turn)];
    const why = whyOwnActionsAreOff(policy, turn, place);
    if (why || off) return DENIED[why ?? "off"];
    return runsUnasked(policy, turn, place, kind) ? { allowed: true, by: "sandbox" } : undefined;
  }

  async #coverOrAsk(
    turn: T,
    action: Action,
    signal: AbortSignal,
    beforeAsking?: BeforeAsking,
  ): Promise<Ruling> {
    const { grants, policy, placeOf, directories } = this.#options;
    const isGranted = (names: readonly string[]): Promise<boolean> =>
      grants.useAny(names.flatMap((name) => grantsFor(policy(turn), turn, placeOf(turn), action, name)));
    const open: Part[] = [];
    if (!isToolCall(action)) {
      const { partsOf } = await import("../patterns/parts.ts");
      const by = new Set<string>();
      for (const part of await partsOf(action, () => directories(turn))) {
        const rule = await ruleFor(policy(turn).allow, action.kind, part);
        if (rule) by.add(`rule ${rule.text}`);
        else if (await isGranted(grantNames(action.kind, part))) by.add("grant");
        else open.push(part);
      }
      if (by.size > 0 && open.length === 0) return { allowed: true, by: [...by].join(", ") };
    }
    const { selfApproval, secrets } = policy(turn);
    const hasName = isToolCall(action) || targetsOf(action).length === 1;
    if (hasName && (await isGranted([nameOf(action)]))) return { allowed: true, by: "grant" };
    return (
      this.#approvedForTurn(turn, action) ??
      beforeAsking?.() ??
      this.#ask(turn, action, selfApproval ? offerFor(action, open, secrets) : undefined, signal)
    );
  }

  #approvers(turn: T, action: Action): Audience[] {
    const policy = this.#options.policy(turn);
    return approversOf(policy, turn, approverOf(policy, turn, this.#options.placeOf(turn), action));
  }

  #approvedForTurn(turn: T, action: Action): Ruling | undefined {
    const approval = this.#turnApprovals.find(
      turn,
      action,
      () => this.#approvers(turn, action),
      () => consoleMayAllow(this.#options.policy(turn), turn),
    );
    return approval && { allowed: true, by: `task approval by ${approval.by}` };
  }

  async #ask(turn: T, action: Action, offer: Offer | undefined, signal: AbortSignal): Promise<Ruling> {
    const { inquiries, policy, placeOf, report } = this.#options;
    const { additions } = turn;
    const { approvalRequest } = await import("../approvals/approval.ts");
    const allowed = new AbortController();
    const check = (): void => void (this.#approvedForTurn(turn, action) && allowed.abort());
    const stopWatching = this.#turnApprovals.watch(turn, check);
    check();
    const request = approvalRequest({
      action,
      turn,
      offer,
      sandboxed: placeOf(turn).sandboxed,
      secrets: policy(turn).secrets,
      audiences: () => this.#approvers(turn, action),
      consoleMayAllow: () => consoleMayAllow(policy(turn), turn),
      isAllowed: () => allowed.signal.aborted,
    });
    const result = await inquiries
      .ask(request, turn, policy(turn).timeout, AbortSignal.any([signal, allowed.signal]))
      .finally(stopWatching);
    if (result.state === "unnamed") report(unnamedProblem(turn));
    if (result.state === "answered") return this.#apply(turn, action, offer, { ...result, additions });
    return (allowed.signal.aborted && this.#approvedForTurn(turn, action)) || DENIED[result.state];
  }

  async #apply(turn: T, action: Action, offer: Offer | undefined, answered: Answered): Promise<Ruling> {
    const { grants, policy, placeOf, recordDurably } = this.#options;
    const { value, audience, user, additions } = answered;
    const by = answererOf(answered);
    // An answer that may be a bystander's settles this one action, and has no say beyond it.
    const attributable = user !== undefined || !audience || audience.oneToOne;
    const scope = attributable && value.behavior === "allow_turn" ? turnScopeOf(action) : undefined;
    const ruling: Ruling =
      value.behavior === "deny"
        ? refusal(by, attributable ? value.reason : undefined)
        : { allowed: true, by: scope ? `${by}, for the task` : by };
    await recordDurably(turn, action, ruling);
    if (scope) this.#turnApprovals.add(turn, scope, { chat: audience?.origin, user, by, additions });
    for (const name of attributable && value.behavior === "allow_always" ? (offer?.names ?? []) : []) {
      const [grant] = grantsFor(policy(turn), turn, placeOf(turn), action, name);
      if (grant) await grants.add(grant);
    }
    return { ...ruling, byPerson: true };
  }
}

function answererOf({ audience, user }: Answered): string {
  if (!audience) return "console";
  const { server } = audience.origin;
  return user === undefined ? `unnamed on ${server}` : `person ${personOf({ server, user })}`;
}

function unnamedProblem({ origin }: Turn): string {
  return (
    `An action for ${personOf(origin)} was denied: it needs an operator, and the channel does not say who answered. ` +
    'Give the route an `escalateTo` on a channel that does, or `"approvers": "requester"` if you trust everyone who can answer.'
  );
}
