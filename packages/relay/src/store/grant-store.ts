/** What one person has always allowed. */
export interface Grant {
  readonly server: string;
  readonly user: string;
  /** The conversation it holds in. Absent if it was given in a private chat, and holds in all of those. */
  readonly conversation?: string;
  /** One tool or one exact command, written as a rule would be. */
  readonly action: string;
}

export interface StoredGrant extends Grant {
  readonly id: number;
  readonly grantedAt: number;
  readonly usedAt: number;
}

/** One line of the audit trail. */
export interface Decision {
  readonly at: number;
  /** The message whose turn asked, or 0 if no turn was running. */
  readonly message: number;
  readonly conversation: string;
  /** Who asked, as `server:user`, or the server alone if the event named nobody. Empty outside a turn. */
  readonly requester: string;
  /** The tool or the agent's action, written as a rule would be. */
  readonly action: string;
  /** Its arguments, shortened and with secrets masked. */
  readonly input: string;
  readonly allowed: boolean;
  /** What decided, such as `rule jira__get_*`, `grant`, `person slack:U017`, `yolo` or `time-out`. */
  readonly by: string;
}

/** What the relay needs to remember. */
export interface GrantStore {
  /** Whether exactly this grant exists. If so, it counts as used at `now`. */
  useGrant(grant: Grant, now: number): Promise<boolean>;
  /** Adding a grant that exists is harmless. */
  addGrant(grant: Grant, now: number): Promise<void>;
  /** Oldest first: one page after the grant `after`, or without `page` all. */
  listGrants(page?: { readonly after?: number; readonly limit: number }): Promise<StoredGrant[]>;
  /** Whether there was such a grant. */
  revokeGrant(id: number): Promise<boolean>;
  /** With `synced` they must survive a power cut, and otherwise the death of the process. */
  recordDecisions(decisions: readonly Decision[], options?: { readonly synced?: boolean }): Promise<void>;
  /** A page of the trail, oldest first. The next page starts `after` the last id of this one. */
  listDecisions(query: {
    readonly after?: number;
    /** Turns the order round: the page has the newest decisions before this id. */
    readonly before?: number;
    readonly since?: number;
    readonly until?: number;
    readonly message?: number;
    readonly limit: number;
  }): Promise<(Decision & { readonly id: number })[]>;
}
