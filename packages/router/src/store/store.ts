import type { ChannelEvent, Checkpoint, Models, Modes, Outbox, Records, Reply, Usage } from "@hooman/core";
import type { Edit } from "./edit.ts";
import type { Attempts, Message, MessageState, NewMessage, Step } from "./message.ts";
import type { Post, StoredPost } from "./post.ts";

/**
 * Where the router keeps everything that must outlive it.
 *
 * Calls take effect in the order they are made, each wholly or not at all. `add`, `answerCommand` and
 * `endTurn` resolve only once synced to disk; other writes need only survive the death of the process.
 * `@hooman/router/testing` has the checks that an implementation must pass.
 */
export interface Store extends Outbox {
  /**
   * Appends a message to its conversation, and queues the conversation. A message from a person lifts a pause for a loop.
   * An edit is treated as `planEdit` says.
   */
  add(message: NewMessage, options: AddOptions): Promise<AddResult>;
  /** Stores a chat command as finished, with its effects. For a repeated event it does nothing and returns false. */
  answerCommand(message: NewMessage, effects: CommandEffects): Promise<boolean>;

  /** How many conversations of each server wait to be claimed, counting no further than `limit` each. */
  queued(limit: number): Promise<Map<string, number>>;
  /** Leases the server's conversation that has waited longest. Only its holder takes its messages. */
  claim(server: string): Promise<string | undefined>;
  /** Ends a lease. A conversation that still has messages goes to the back of the queue. */
  release(conversation: string): Promise<void>;
  /** Lifts the pauses that have run out, and returns when the next one does. */
  endPauses(options: EndPausesOptions): Promise<number | undefined>;
  /** Sets aside the unstarted messages and the pending replies of every server but these. */
  setAsideRemoved(servers: readonly string[], reason: string, now: number): Promise<void>;

  /** Marks the conversation's oldest open message as running. If it was running already, that counts as an interruption. */
  take(conversation: string, options: TakeOptions): Promise<Work | undefined>;
  /**
   * Marks more of one sender's open messages as running, in order, for the turn that runs. It passes over other
   * people's, looks no further than 100 messages ahead, and stops at the first that is not accepted. With a store
   * that lacks this, messages queue.
   */
  takeAlong?(conversation: string, options: TakeAlongOptions): Promise<Message[]>;
  /** Replaces the event of a message that has been taken, to add a transcript. One that was erased stays so. */
  amend(conversation: string, message: number, event: ChannelEvent): Promise<void>;
  /** Changes a conversation's state and, in the same commit, stores the notices that say so. */
  update(conversation: string, change: ConversationState, notices?: Notices): Promise<void>;
  /**
   * Ends a turn and, given `next`, takes the following one in the same commit. A turn that was stopped
   * meanwhile stays stopped, and its replies are left out.
   */
  endTurn(end: TurnEnd, next?: TakeOptions): Promise<Work | undefined>;

  /** Counts one turn on each account, unless an allowance is used up: then it returns that allowance's index. */
  spendTurn(
    accounts: readonly Account[],
    allowances: readonly Allowance[],
    now: number,
  ): Promise<number | undefined>;
  /** What an account has used from `since` and before `until`, which are whole quarters of an hour. */
  spent(account: Account, since: number, until?: number): Promise<Spending>;

  describe(conversation: string): Promise<ConversationSummary>;
  /** The last finished exchanges from message `since` on, oldest first. Chat commands are not among them. */
  transcript(conversation: string, since: number, limit: number): Promise<TranscriptEntry[]>;
  /** The edits after message `after` that the agent is to be told of, oldest first. */
  edits(conversation: string, after: number, limit: number): Promise<Edit[]>;
  /** Keeps what a turn posted in another chat by a tool. The posts among its replies come with its end. */
  addPost(post: Post): Promise<void>;
  records(namespace: string): Records;

  /** Calls `listener` after each commit that concerns a conversation. Returns the function that stops it. */
  watch(listener: (change: StoreChange) => void): () => void;
}

export interface AddOptions {
  /** How many open messages the server may have. */
  readonly backlog: number;
  /** The message cancels its sender's running turn. */
  readonly interrupts: boolean;
}

export type AddResult = "stored" | "edited" | "repeat" | "coalesced" | "full";

/** Keeps a conversation out of the queue, from the end of a turn until `endPauses` or a person lifts it. */
export interface Pause {
  /** Its automated turns look like a `loop`, or its `model` is rate limited or down. */
  readonly cause: "loop" | "model";
  readonly until: number;
}

export interface EndPausesOptions {
  readonly now: number;
  /**
   * How far the clock was set back since the last call. Every pause moves back as far, and one that would
   * still begin after `now` moves further, so that none lasts longer than it was meant to.
   */
  readonly setBack?: number;
  /** Also lifts every pause that has this cause. */
  readonly cause?: Pause["cause"];
}

export interface CommandEffects {
  readonly reply: Reply;
  readonly change?: ConversationState;
  /** Ends the conversation's open messages for good, everyone's or one user's, and lifts a pause. */
  readonly stop?: "all" | { readonly user: string | undefined };
  /** Lifts a pause. */
  readonly resume?: boolean;
}

export interface TakeOptions {
  readonly now: number;
  /** Further messages are taken along for as long as this accepts the next one. */
  readonly joins?: (taken: readonly Message[], next: Message) => boolean;
}

export interface TakeAlongOptions {
  readonly now: number;
  readonly user: string | undefined;
  /** The id of the turn's last message. */
  readonly after: number;
  readonly most: number;
  accepts(next: Message, state: ConversationState): boolean;
}

export interface Work {
  readonly messages: readonly [Message, ...Message[]];
  /** The newest `MAX_POSTS` in the `chatsOf` its first message, oldest first, if there are any. */
  readonly posts?: readonly StoredPost[];
  readonly state: ConversationState;
}

/** What a conversation remembers between turns. A change replaces the keys that it has. */
export interface ConversationState {
  readonly binding?: Binding;
  /** Changes with each `/new`. A binding from another epoch is no longer used. */
  readonly epoch?: string;
  /** The model that the chat chose, and the one before its first choice. Without a name, the default. */
  readonly model?: { readonly agent: string; readonly name?: string; readonly former?: string };
  /** What the chat chose with `/agent`, `/project` and `/mode`. Each holds only for senders who may choose it. */
  readonly agent?: string;
  readonly project?: string;
  readonly mode?: { readonly agent: string; readonly name: string; readonly by: string };
  /** The sessions that it has left, the latest first. */
  readonly earlier?: readonly Binding[];
  /** The session that `/resume` chose. It is apart from `binding`, which a running turn may still write. */
  readonly resumed?: Binding;
  /** What the numbers of the last `/sessions` stand for. */
  readonly listed?: { readonly to: string; readonly sessions: readonly string[] };
  /** Until this time, the agent's own program has the session, and messages wait. */
  readonly loan?: { readonly id: string; readonly until: number };
  /** When its latest automated turns began. */
  readonly automated?: readonly number[];
  /** The id of the last edit that the agent is to be told of. The store sets it. */
  readonly lastEdit?: number;
  /** The id of the last edit that the agent has been told of. */
  readonly toldEdit?: number;
}

/** The agent's session that holds a conversation's history. */
export interface Binding {
  readonly agent: string;
  /** What `AgentRuntime.identify` said of the agent, by which it is known again after a rename. */
  readonly identity?: string;
  readonly session: string;
  readonly epoch?: string;
  /** The id of its first message. */
  readonly since: number;
  /** The agent has completed a turn in it, so losing it would lose history. */
  readonly used: boolean;
  /** The agent's running total for it, in USD. */
  readonly cost?: number;
  readonly models?: Models;
  readonly modes?: Modes;
  /** The mode that a chat had chosen when it was last opened. */
  readonly mode?: string;
  /** The names of the agent's own commands. */
  readonly commands?: readonly string[];
  readonly project?: string;
  /** The route that it is kept for, in a chat where others have a session of their own. */
  readonly lane?: string;
  /** From this message on, the chat's turns ran in another lane or place, and it has yet to hear of them. */
  readonly missedFrom?: number;
  /** Who began it, when, and with which words. */
  readonly by?: string;
  readonly at?: number;
  readonly title?: string;
  /** Its working directory when it last ran, if that was on the host. */
  readonly hostDirectory?: string;
  /** The message with which it last moved between the host and a sandbox. */
  readonly movedAt?: number;
  /** The directory in which the agent's own program began it. */
  readonly began?: string;
  /** Who has written in it without being an operator. Absent if the first release stored it. */
  readonly outsiders?: readonly { readonly server: string; readonly user: string }[] | "many";
  /** Its last turn that another daemon must have, to resume it whole. */
  readonly checkpoint?: Checkpoint;
  /** It has had the host's `briefing`. */
  readonly briefed?: boolean;
  /** The notice about its placement that the chat has had. */
  readonly toldOfPlacement?: string;
  /** Stored only for an agent that reports its context, since no other shows that its history is still whole. */
  readonly told?: Told;
}

/** What a session's headers have said, and the next one need not say again. */
export interface Told {
  /** All of the last whole header but its sender and its time of day, as a text to compare. */
  readonly setting: string;
  /** How many turns go by that header. */
  readonly turns: number;
  /** The last sender, and the names in their event's data. */
  readonly user?: string;
  readonly names: { readonly user_name?: string; readonly chat_title?: string };
  /** How much of its context the agent used after the last turn. */
  readonly tokens?: number;
}

export interface Notices {
  readonly message: number;
  readonly at: number;
  readonly replies: readonly Reply[];
}

export interface TurnEnd {
  readonly server: string;
  readonly conversation: string;
  readonly messages: readonly [number, ...number[]];
  readonly at: number;
  /** `waiting` puts the messages back at the head of their conversation. */
  readonly state: Exclude<MessageState, "running" | "dropped">;
  readonly reason?: string;
  readonly attempts: Attempts;
  /** Added to the first message's timeline. */
  readonly steps: readonly Step[];
  readonly replies: readonly Reply[];
  /** Stored only if the replies are. */
  readonly posts?: readonly Post[];
  /** The agent has heard of these. They are deleted, with the older posts of their chats. */
  readonly toldPosts?: readonly StoredPost[];
  readonly charge?: { readonly accounts: readonly Account[]; readonly turns: number; readonly usage: Usage };
  readonly change?: ConversationState;
  readonly pause?: Pause;
}

/** Whom a turn is charged to. */
export interface Account {
  /** A `budget` account counts the turns that one budget's `match` fits. */
  readonly per: "user" | "conversation" | "route" | "budget";
  readonly name: string;
  /** If given, what it has spent is the sum of these accounts of its kind. A charge still goes to `name` alone. */
  readonly sumOf?: readonly string[] | "all";
}

export interface Allowance {
  readonly account: Account;
  readonly since: number;
  readonly until?: number;
  readonly turns?: number;
  readonly usd?: number;
}

export interface Spending extends Required<Usage> {
  readonly turns: number;
}

export interface ConversationSummary {
  readonly state: ConversationState;
  readonly pausedUntil?: number;
  readonly pausedFor?: Pause["cause"];
  /** Its open messages, counted by sender and state. `since` is when the oldest arrived or started. */
  readonly open: readonly {
    readonly user?: string;
    readonly state: "waiting" | "running";
    readonly count: number;
    readonly since: number;
  }[];
}

export interface TranscriptEntry {
  readonly user?: string;
  readonly content: string;
  readonly answer?: string;
}

/** After `missed`, any conversation may be waiting. After `room`, `queued` may give more, since another daemon's slots have changed. */
export type StoreChange = ConversationChange | { readonly type: "missed" | "room" };

export type ConversationChange = { readonly conversation: string } & (
  | { readonly type: "waiting"; readonly interrupts?: { readonly user?: string; readonly before: number } }
  | {
      readonly type: "stopped";
      /** The messages that were running. */
      readonly messages: readonly number[];
      /** The reply ids of the stopped messages that were waiting, at most a hundred. */
      readonly unanswered: readonly Pick<Reply, "id" | "origin">[];
    }
  /** The lease has passed to another holder, or may have. Only a store that several daemons share reports this. */
  | { readonly type: "lost" }
);
