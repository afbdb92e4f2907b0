import type { Attachment, Origin } from "./event.ts";
import type { PlanStep } from "./reply.ts";

/** Whatever runs agents for a router. Failures are results, not exceptions. */
export interface AgentRuntime {
  /** Once `signal` aborts, it resolves within a bounded time. A session that it still gives will be closed. */
  open(request: SessionRequest, signal: AbortSignal): Promise<Opening>;
  /**
   * What an agent's sessions depend on apart from its name, such as its program and directory. A renamed agent
   * keeps its sessions if this stays the same. Undefined if there is no such agent.
   */
  identify?(agent: string): string | undefined;
}

export interface SessionRequest {
  readonly agent: string;
  readonly conversation: string;
  readonly origin: Origin;
  /** The session to continue. Absent for a new one. */
  readonly resume?: string;
  /** Changes whenever the conversation starts afresh, so that the runtime can keep its sessions' files apart. */
  readonly epoch?: string;
  /** The model that the chat chose. If the agent refuses it, the session opens with the configured one. */
  readonly model?: string;
  /** The model that a resumed session had before a choice, for an agent with none configured. */
  readonly formerModel?: string;
  /** The mode that the chat chose. If the agent lacks it, the session opens in its usual one. */
  readonly mode?: string;
  /** The usual mode of a resumed session that was left in a chosen one. */
  readonly formerMode?: string;
  /** The project of which the session works in a checkout. */
  readonly project?: string;
  /** The directory of a session that the agent's own program began. */
  readonly began?: string;
  /** Changes when another program has had the session, whose history must then be read again. */
  readonly revision?: string;
  /** The `cost` that the session to resume had after its last turn. */
  readonly cost?: number;
  /** The last one that the `SessionCopy` of the session to resume gave. */
  readonly checkpoint?: Checkpoint;
  /** The route's tool patterns. Absent means every tool. */
  readonly tools?: readonly string[];
  /** Names where and under which limits the session runs. One that is still open is reused only under the same. */
  readonly placement?: string;
  /** The turn was running when its agent crashed: give it a process that serves nobody else. */
  readonly isolated: boolean;
}

/** Why an agent did not do what it was asked. */
export interface AgentFailure {
  /**
   * - `unavailable`: the agent cannot work until a person acts (a missing command, a login, an unknown
   *   option value). The message keeps its place.
   * - `crashed`: its process died.
   * - `gone`: from `open`, the session to resume no longer exists or this agent cannot resume. From
   *   `prompt`, the session was lost through no fault of this turn, and should be opened again.
   * - `limited`: its model is rate limited, overloaded or out of reach, which will pass. The message waits.
   * - `failed`: the agent answered with an error.
   */
  readonly state: "unavailable" | "crashed" | "gone" | "limited" | "failed";
  /** The first line is for the chat, and any further lines are for operators. */
  readonly reason: string;
  /** For `limited`: how long from now the provider asks to wait, if it says. */
  readonly retryAfterMs?: number;
}

export type Opening =
  { readonly state: "open"; readonly session: AgentSession; readonly copy?: SessionCopy } | AgentFailure;

/** Keeps a session's history and files where another daemon can resume it. */
export interface SessionCopy {
  /** What the chat is told of files that did not arrive. */
  readonly notice?: string;
  /** Set if it lacks the turn of the request's `checkpoint`. Its history lacks the messages `from` this one on. */
  readonly lacks?: { readonly from?: number };
  /**
   * Begins to save what a turn has changed, and does not wait for that. Store the checkpoint with the turn's reply:
   * it shows the next daemon whether the save was completed. `tell` gives the chat a notice, at any later time.
   */
  save(turn: {
    readonly message: number;
    readonly usedTools: boolean;
    tell(notice: string): void;
  }): Checkpoint | undefined;
  /** Saves the rest, once the session has closed. Resolves within a bounded time, and never rejects. */
  close(): Promise<void>;
}

/** A turn that has changed a session's history or files. */
export interface Checkpoint {
  /** Rises with each such turn of the session. */
  readonly count: number;
  readonly message: number;
  /** Where it ran, and when by that machine's clock. */
  readonly disk: string;
  readonly at: number;
}

export interface Models {
  readonly current: string;
  readonly available: readonly string[];
}

export interface Modes {
  /** The one that it is in unless a chat has chosen another. */
  readonly usual: string;
  readonly available: readonly string[];
}

/** One conversation's open session. Run one turn at a time, and close it when you are done. */
export interface AgentSession {
  readonly id: string;
  /** The model in use and those on offer, if the agent says. */
  readonly models?: Models;
  readonly modes?: Modes;
  /** The names of the agent's own commands that may be passed on, once it has given them. */
  readonly commands?: readonly string[];
  /** The same after a short wait, since an agent gives them only after the session has opened. */
  awaitCommands?(): Promise<readonly string[]>;
  /** Its working directory, if it runs on the host with its own tools. */
  readonly hostDirectory?: string;
  /** The agent's running total for it in USD, if it keeps one. */
  readonly cost?: number;
  /** False once its process has ended or is to be replaced. It must then be closed and opened again. */
  readonly alive: boolean;
  /**
   * Runs one turn. Aborting `signal` cancels it, and the result follows within a bounded time even if the
   * agent ignores that.
   */
  prompt(prompt: Prompt, report: (update: TurnUpdate) => void, signal: AbortSignal): Promise<TurnResult>;
  /** The agent remembers its earlier prompts, so a header need not repeat what has not changed. */
  readonly keepsHistory?: boolean;
  /** Whether the agent can take a message into a running turn. */
  readonly steerable?: boolean;
  /** Adds text to the running turn. Resolves, soon after that turn at the latest, to whether the agent took it. */
  steer?(prompt: Prompt): Promise<boolean>;
  readonly background?: Background;
  /** If it is set, a session that can tell calls it whenever one of the agent's tool calls has ended. */
  onToolEnd?: () => void;
  /** Resolves within a bounded time, and never rejects. */
  close(): Promise<void>;
}

/** What an agent does in a session between its turns, as when a build that it started ends. */
export interface Background {
  /** The ids of the tasks that still run. Closing the session would end them. */
  readonly tasks: readonly string[];
  /** The agent has begun to work with no prompt open, and `follow` has not yet given the result. */
  readonly active: boolean;
  /** Called when it becomes `active`. While this is not set, such work is ignored and its requests are refused. */
  onActivity: (() => void) | undefined;
  /** For a request that comes between turns: makes it `active`, and resolves once a turn can decide that request. */
  attend(): Promise<void>;
  /** Runs that work as a turn, like `AgentSession.prompt`. It does not end while `awaitsPerson` holds. */
  follow(
    report: (update: TurnUpdate) => void,
    signal: AbortSignal,
    awaitsPerson: () => boolean,
  ): Promise<TurnResult>;
}

export interface Prompt {
  readonly origin: Origin;
  /** What the model reads: a header, then the sender's words set apart from it. */
  readonly text: string;
  /** The sender's words alone. */
  readonly content: string;
  /** `text` is one of the agent's own commands, so nothing may come before it. */
  readonly isCommand?: boolean;
  readonly attachments: readonly Attachment[];
}

export type TurnUpdate =
  /** The whole answer so far, not only what is new. */
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "thinking" }
  | { readonly type: "tool"; readonly title: string }
  | { readonly type: "plan"; readonly plan: readonly PlanStep[] }
  /** A warning of the agent's own, for the chat. */
  | { readonly type: "notice"; readonly text: string }
  | { readonly type: "context"; readonly used: number; readonly size: number };

/** What one turn consumed, as far as the agent reports it. */
export interface Usage {
  /** All input, each token once: fresh, read from a cache or written to one. */
  readonly inputTokens?: number;
  /** All output, reasoning included. */
  readonly outputTokens?: number;
  readonly usd?: number;
}

export type TurnOutcome =
  { readonly state: "finished"; readonly text: string } | { readonly state: "cancelled" } | AgentFailure;

export type TurnResult = TurnOutcome & { readonly usage?: Usage };
