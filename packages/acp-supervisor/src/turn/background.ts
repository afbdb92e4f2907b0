import type { SessionUpdate } from "@agentclientprotocol/sdk";
import { type Background, isRecord, type TurnResult, type TurnUpdate } from "@hooman/core";
import type { Limits } from "../limits.ts";
import type { PromptTurn } from "./prompt-turn.ts";

const CHECK_MS = 50;
const MAX_TASKS = 100;
const MAX_HELD_UPDATES = 200;

/** What background work needs from the runner of its session's turns. */
interface Runner {
  readonly limits: Limits;
  /** Whether a prompt is open. */
  isPrompting(): boolean;
  newTurn(report: (update: TurnUpdate) => void): PromptTurn;
  /** Runs `turn` until `over` resolves to true. On false, the agent is told to stop. */
  run(turn: PromptTurn, over: Promise<boolean>): Promise<TurnResult>;
}

/** What an agent does with no prompt open, from its first sign until the host has its result. */
interface FollowUp {
  readonly turn: PromptTurn;
  readonly held: TurnUpdate[];
  report?: (update: TurnUpdate) => void;
  readonly attended: PromiseWithResolvers<void>;
}

/** Keeps track of a session's background tasks, and of what the agent does by itself between turns. */
export class BackgroundWork implements Background {
  onActivity: (() => void) | undefined;
  readonly #runner: Runner;
  /** By the agent's own list if it sends one, and otherwise the calls that a finished turn left in progress. */
  #tasks = new Set<string>();
  #listsTasks = false;
  /** What the agent last said of itself, if it says. */
  #state: "running" | "idle" | undefined;
  /** What trails a turn that was cancelled or failed is no new work. */
  #listening = false;
  #followUp: FollowUp | undefined;
  #heardAt = 0;

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  get tasks(): readonly string[] {
    return [...this.#tasks];
  }

  get active(): boolean {
    return this.#followUp !== undefined;
  }

  /** The turn that takes the agent's updates and requests while no prompt is open. */
  get turn(): PromptTurn | undefined {
    return this.#followUp?.turn;
  }

  /** A prompt takes over. What the agent has said by itself until now is kept for `follow`. */
  interrupt(): void {
    this.#followUp?.turn.end();
    this.#followUp?.attended.resolve();
  }

  noteEnd(turn: PromptTurn, { state }: TurnResult): void {
    this.#listening = state === "finished";
    if (!this.#listening || this.#listsTasks) return;
    for (const id of turn.callsInProgress) if (this.#tasks.size < MAX_TASKS) this.#tasks.add(id);
  }

  update(update: SessionUpdate): void {
    const { sessionUpdate: kind } = update;
    if (kind === "tool_call_update" && (update.status === "completed" || update.status === "failed"))
      this.#tasks.delete(update.toolCallId);
    if (this.#runner.isPrompting()) return;
    const speaks =
      kind === "agent_message_chunk" && (update.content.type !== "text" || /\S/.test(update.content.text));
    if (this.#listening && (speaks || kind === "tool_call")) this.#begin();
    this.#heardAt = performance.now();
    this.turn?.update(update);
  }

  /** Takes one of the Claude Agent SDK's own messages, which alone tell of its tasks and of when it works. */
  signal(message: unknown): void {
    if (!isRecord(message)) return;
    if (message.subtype === "background_tasks_changed" && Array.isArray(message.tasks)) {
      this.#listsTasks = true;
      this.#tasks = new Set(message.tasks.slice(0, MAX_TASKS).map((task) => String(task?.task_id)));
    } else if (message.subtype === "session_state_changed") {
      const wakes = this.#state === "idle" && message.state === "running";
      this.#state = message.state === "idle" ? "idle" : "running";
      this.#listsTasks = true;
      if (wakes && !this.#runner.isPrompting()) this.#begin();
    }
  }

  async attend(): Promise<void> {
    if (this.#runner.isPrompting()) return;
    if (this.#listening || this.#tasks.size > 0) this.#begin();
    await this.#followUp?.attended.promise;
  }

  async follow(
    report: (update: TurnUpdate) => void,
    signal: AbortSignal,
    awaitsPerson: () => boolean,
  ): Promise<TurnResult> {
    const followUp = this.#followUp;
    if (!followUp) return { state: "finished", text: "" };
    const { turn, held, attended } = followUp;
    const over = Promise.withResolvers<boolean>();
    this.#heardAt = performance.now();
    const timer = setInterval(() => {
      if (turn.openRequests > 0 || awaitsPerson()) this.#heardAt = performance.now();
      if (signal.aborted || turn.failure) over.resolve(false);
      else if (turn.signal.aborted || this.#isQuiet(turn)) over.resolve(true);
      else return;
      // At once, so that whatever the agent says next begins another.
      this.#followUp = undefined;
      clearInterval(timer);
    }, CHECK_MS);
    followUp.report = report;
    for (const update of held.splice(0)) report(update);
    attended.resolve();
    const result = await this.#runner.run(turn, over.promise);
    this.#listening = result.state === "finished";
    return result;
  }

  /** The session has ended, and its tasks with it. */
  close(): void {
    this.onActivity = undefined;
    this.#tasks.clear();
    this.interrupt();
  }

  /** ACP has no end for work without a prompt, so for most agents silence has to tell. */
  #isQuiet(turn: PromptTurn): boolean {
    if (this.#state === "running") return false;
    const { quiet, quietInCall } = this.#runner.limits;
    const enough = this.#state === "idle" && turn.begun ? 0 : turn.hasOpenCalls ? quietInCall : quiet;
    return performance.now() - this.#heardAt >= enough;
  }

  #begin(): void {
    if (this.#followUp || !this.onActivity) return;
    const turn = this.#runner.newTurn((update) => {
      if (followUp.report) followUp.report(update);
      else if (followUp.held.length < MAX_HELD_UPDATES) followUp.held.push(update);
    });
    const followUp: FollowUp = { turn, held: [], attended: Promise.withResolvers() };
    this.#followUp = followUp;
    this.onActivity();
  }
}
