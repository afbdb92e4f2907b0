import type { TurnResult, TurnUpdate } from "./agent-runtime.ts";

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
