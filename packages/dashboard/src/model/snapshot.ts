import type { RouterStatus, Spending, Totals } from "@hooman/router";

/** What a daemon says of its parts. */
export interface Status {
  readonly version: string;
  readonly pid: number;
  readonly startedAt: number;
  readonly servers: readonly (Part & { readonly channel?: boolean; readonly health?: Omit<Part, "name"> })[];
  readonly agents: readonly Part[];
  readonly slots: { readonly used: number; readonly max: number };
  /** Absent while the store cannot be read. */
  readonly messages?: Totals;
  readonly storeError?: string;
  readonly outages?: RouterStatus["outages"];
  readonly places?: readonly AgentPlaces[];
  readonly refusals?: readonly Refusal[];
  /** Why the last edit of the configuration was refused, until one is taken. */
  readonly configError?: string;
  /** The daemons that share the store, if it is shared. */
  readonly nodes?: readonly { readonly name: string }[];
  readonly differences?: readonly Difference[];
  /** The nodes whose turns a snapshot lacks, because they did not answer. */
  readonly silentNodes?: readonly string[];
}

/** Settings in which the nodes of a cluster differ. */
export interface Difference {
  readonly settings: readonly string[];
  /** The names of the nodes, in groups that agree among themselves. */
  readonly sides: readonly (readonly string[])[];
  /** What each side has. It is known only of the version. */
  readonly values?: readonly string[];
}

/** The latest event of a server that was rejected, to be sent again or not, or was set aside by a spent budget. */
export interface Refusal {
  readonly server: string;
  readonly kind: "for now" | "for good" | "budget";
  readonly reason: string;
}

type Where = "host" | "sandbox" | "anywhere" | "proxy-only" | "nowhere";

/** Where one agent runs for operators, and where for everyone else. */
export interface AgentPlaces {
  readonly agent: string;
  /** Set if it is about a route with a `sandbox` setting of its own. */
  readonly route?: string;
  readonly operators: Where;
  readonly others: Where;
  /** Why there is no sandbox where one is needed, with the fix. */
  readonly why?: string;
}

export interface Part {
  /** Something amiss in a part that otherwise works. */
  readonly warning?: string;
  readonly name: string;
  readonly state: string;
  readonly detail?: string;
}

/**
 * - `waiting`: it has messages, and no slot.
 * - `queued`: it has a slot, and its message cannot run yet.
 * - `paused`: it looped or waits for its model, and its messages are held back.
 * - `person`: its turn awaits an approval or an answer.
 */
export type Activity =
  "waiting" | "queued" | "paused" | "starting" | "thinking" | "tool" | "person" | "idle" | "disposed";

/** One conversation. */
export interface Card {
  readonly conversation: string;
  readonly activity: Activity;
  /** The tool that runs, or why the conversation is held up, its turn failed or it was disposed. */
  readonly detail?: string;
  /** When its turn began, its oldest waiting message arrived, or it became idle or was disposed. */
  readonly since: number;
  /** The first message of its running turn. */
  readonly message?: number;
  /** The start of the message, until the agent writes. From then on, the end of the answer. */
  readonly preview?: { readonly by: "sender" | "agent"; readonly text: string };
  /** How many messages wait for a turn. */
  readonly queue: number;
  /** Since it came onto the board. */
  readonly usage: Spending;
  readonly context?: { readonly used: number; readonly size: number };
}

export interface Lane {
  /** No more than fifty, however many there are. */
  readonly cards: readonly Card[];
  /** How many more hold a slot. */
  readonly omitted: number;
  /** More conversations may be waiting than were read from the store. */
  readonly partial?: boolean;
}

/** A message and what the agent made of it. */
export interface Exchange {
  readonly user?: string;
  readonly content: string;
  readonly tools?: readonly string[];
  readonly answer?: string;
}

export interface LogLine {
  readonly time: number;
  readonly level: string;
  readonly text: string;
}

/** What a watcher wants beside the lanes. */
export interface Interest {
  readonly follow?: string;
  readonly log?: boolean;
}

/** All that one frame shows, as plain JSON of a bounded size. Its texts are masked, but not yet printable. */
export interface Snapshot {
  readonly now: number;
  readonly status: Status;
  /** Since the daemon started. */
  readonly usage: Spending;
  readonly lanes: { readonly inProgress: Lane; readonly idle: Lane; readonly disposed: Lane };
  /** The latest exchanges of the conversation that is followed, oldest first. */
  readonly followed?: { readonly conversation: string; readonly exchanges: readonly Exchange[] };
  readonly log?: { readonly file?: string; readonly lines: readonly LogLine[] };
}
