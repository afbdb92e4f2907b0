import type { Turn } from "@hooman/core";
import type { LateAnswer } from "./approvals/question.ts";
import type { Channels } from "./channels.ts";
import type { Permissions } from "./policy/policy.ts";
import type { Place } from "./policy/trust.ts";
import type { Decision, GrantStore } from "./store/grant-store.ts";
import type { Directories } from "./tools/send-file.ts";

export interface RelayOptions<T extends Turn = Turn> {
  readonly channels: Channels;
  readonly store: GrantStore;
  readonly permissions: Permissions;
  /** The conversation's running turn. Without one, nothing is allowed. */
  turnOf(conversation: string): T | undefined;
  /** Where the turn's agent runs. Without it, everyone is taken to be on the host. */
  placeOf?(turn: T): Place;
  /** The tool that the proxy lists under this name. Without it, a call that an agent asks about is asked twice. */
  resolveTool?(name: string): { readonly server?: string; readonly tool: string } | undefined;
  /** Without this, there is no `send_file`, and no relative path in a rule matches. */
  directories?(turn: T): Directories;
  /** The token under which work that this turn schedules on `server` reports back. */
  returnToken?(turn: T, server: string): Promise<string>;
  /**
   * Gets what a person said that cannot reach the agent as a result, to pass on as a new message: an answer
   * that came after its question had ended, or the reason for denying one of the agent's own actions.
   */
  onLateAnswer?(message: LateAnswer): void;
  /** The wall clock. */
  now?(): number;
}

export interface RelayEvents {
  /** A line of the audit trail, secrets already masked. */
  decision: (decision: Decision) => void;
  /** Something for the log, in a plain sentence. */
  problem: (message: string) => void;
}
