import type { Turn } from "@hooman/core";
import { type Action, FILE_KINDS, isOwnAction, isToolCall } from "../action.ts";
import { type Audience, includes } from "../approvals/audience.ts";

/** A fetch may carry data away, another mode may stop the asking, and `other` may be anything. */
const WORK_KINDS = ["execute", "search", ...FILE_KINDS];

/** Somebody's "Allow for this task". */
export interface TurnApproval {
  /** Absent if an operator gave it at the console. */
  readonly chat: Audience["origin"] | undefined;
  /** Absent if the channel did not say who answered. */
  readonly user: string | undefined;
  /** For the audit trail. */
  readonly by: string;
  /** The turn's `additions` when its giver was asked. */
  readonly additions: Turn["additions"];
}

interface Entry {
  readonly scope: string;
  readonly approval: TurnApproval;
}

interface TurnState {
  readonly given: Entry[];
  readonly listeners: Set<() => void>;
}

/** What "Allow for this task" covers along with this action, if it is on offer. */
export function turnScopeOf(action: Action): string | undefined {
  if (isToolCall(action)) return JSON.stringify([action.server, action.tool]);
  return isOwnAction(action) && WORK_KINDS.includes(action.kind) ? "own work" : undefined;
}

/** Someone else approved the task as it stood, so the requester must not be able to add to it. */
function isSameTask({ origin, additions }: Turn, approval: TurnApproval): boolean {
  const { chat, user } = approval;
  // An answer that names nobody counts only where one person can see the chat.
  const isOwn =
    chat?.server === origin.server &&
    (user === undefined ? chat.session === origin.session : user === origin.user);
  return isOwn || approval.additions === additions;
}

/** The approvals that last until their turn ends. */
export class TurnApprovals {
  readonly #turns = new WeakMap<AbortSignal, TurnState>();

  add(turn: Turn, scope: string, approval: TurnApproval): void {
    const { given, listeners } = this.#stateOf(turn);
    given.push({ scope, approval });
    for (const listener of [...listeners]) listener();
  }

  /** An approval counts only if its giver is among those who may approve this action, now. */
  find(
    turn: Turn,
    action: Action,
    approvers: () => readonly Audience[],
    consoleMayAllow: () => boolean,
  ): TurnApproval | undefined {
    const mayApprove = ({ chat, user }: TurnApproval): boolean =>
      chat === undefined
        ? consoleMayAllow()
        : approvers().some(
            (audience) =>
              audience.origin.server === chat.server &&
              audience.origin.session === chat.session &&
              includes(audience, user),
          );
    const holds = ({ scope, approval }: Entry): boolean =>
      scope === turnScopeOf(action) && isSameTask(turn, approval) && mayApprove(approval);
    return this.#turns.get(turn.signal)?.given.find(holds)?.approval;
  }

  /** Calls `listener` whenever the turn gains an approval. Returns the function that stops it. */
  watch(turn: Turn, listener: () => void): () => void {
    const { listeners } = this.#stateOf(turn);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  #stateOf({ signal }: Turn): TurnState {
    const state = this.#turns.get(signal) ?? { given: [], listeners: new Set() };
    this.#turns.set(signal, state);
    return state;
  }
}
