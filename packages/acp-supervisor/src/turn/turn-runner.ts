import type { ContentBlock, PromptResponse, SessionUpdate } from "@agentclientprotocol/sdk";
import type { SessionRequest, TurnOutcome, TurnResult, TurnUpdate } from "@hooman/core";
import { AgentRpcError, isSessionNotFound, needsLogin, toFailure } from "../failure.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import { textBlock } from "../prompt/text.ts";
import type { Prompt } from "../runtime.ts";
import { BackgroundWork } from "./background.ts";
import { classify } from "./model-errors.ts";
import { PromptTurn } from "./prompt-turn.ts";
import { Steering } from "./steering.ts";
import { UsageMeter } from "./usage.ts";

const CANCELLED = { state: "cancelled" } as const;
/** A prompt with less text than this fits any model that an agent runs on, so it cannot be too long by itself. */
const MODEST_PROMPT = 100_000;

/** What a turn needs of its session. */
interface TurnSession {
  readonly id: string;
  readonly alive: boolean;
  readonly cwd: string;
  readonly process: AgentProcess;
  readonly settings: { readonly modeChanged: boolean; applyMode(): Promise<void> };
  /** The session can take no more turns, and must be opened again. */
  markLost(): void;
}

/** Runs one session's turns: builds each prompt, sends it, cancels it if need be, and works out its usage. */
export class TurnRunner {
  /** The turn whose prompt the agent is working on. */
  turn: PromptTurn | undefined;
  readonly background: BackgroundWork;
  steering: Steering | undefined;
  readonly #session: TurnSession;
  readonly #meter: UsageMeter;
  readonly #preamble: string;
  #hasHistory: boolean;
  /** The model has refused one of the session's prompts for its size or its images. */
  #wasRefused = false;

  constructor(session: TurnSession, request: SessionRequest, preamble: string) {
    this.#session = session;
    this.#meter = new UsageMeter(request);
    this.#preamble = preamble;
    this.#hasHistory = request.resume !== undefined;
    const { launch, limits } = session.process.options;
    this.background = new BackgroundWork({
      limits,
      isPrompting: () => this.turn !== undefined,
      newTurn: (report) => new PromptTurn(report, launch.preset, limits),
      run: (turn, over) => this.#follow(turn, over),
    });
  }

  get cost(): number | undefined {
    return this.#meter.billed;
  }

  update(update: SessionUpdate): void {
    this.#meter.update(update, this.turn !== undefined);
    this.turn?.update(update);
    this.background.update(update);
  }

  async run(prompt: Prompt, report: (update: TurnUpdate) => void, signal: AbortSignal): Promise<TurnResult> {
    const { id, alive, process, settings } = this.#session;
    const { launch, limits, instructionTracker } = process.options;
    const { name, preset } = launch;
    if (!alive) return { state: "gone", reason: `The agent "${name}" was restarted.` };
    const turn = new PromptTurn(report, preset, limits);
    const preamble =
      !prompt.isCommand && this.#preamble && instructionTracker.isDue(id, this.#preamble)
        ? this.#preamble
        : "";
    const blocks = [textBlock(prompt.text, preamble, preset)];
    let response: PromptResponse | undefined;
    let outcome: TurnOutcome;
    process.beginWork();
    try {
      if (settings.modeChanged) await settings.applyMode();
      if (prompt.attachments.length > 0) {
        const { attachmentBlocks } = await import("../prompt/attachments.ts");
        blocks.push(
          ...(await attachmentBlocks(prompt.attachments, process.capabilities, preset, this.#session.cwd)),
        );
      }
      if (!signal.aborted) response = await this.#send(turn, blocks, prompt, signal);
      outcome = signal.aborted
        ? CANCELLED
        : (turn.failure ?? (response ? turn.outcome(response) : CANCELLED));
    } catch (error) {
      outcome = signal.aborted ? CANCELLED : (turn.failure ?? this.#failure(error, turn, blocks));
    }
    this.turn = this.steering = undefined;
    this.background.noteEnd(turn, outcome);
    this.#hasHistory = true;
    turn.end();
    if (outcome.state === "finished") {
      this.#wasRefused = false;
      if (preamble) instructionTracker.markSent(id, preamble);
      process.completedTurn = true;
    }
    process.endWork();
    const usage = this.#meter.bill(response, preset);
    return usage ? { ...outcome, usage } : outcome;
  }

  /** Runs a turn that the agent began by itself. */
  async #follow(turn: PromptTurn, over: Promise<boolean>): Promise<TurnResult> {
    const { id: sessionId, process } = this.#session;
    const { name, preset } = process.options.launch;
    let outcome: TurnOutcome;
    process.beginWork();
    try {
      const finished = await over;
      if (!finished)
        process.connection.send({ jsonrpc: "2.0", method: "session/cancel", params: { sessionId } });
      if (process.phase === "ended")
        outcome = { state: "gone", reason: `The agent "${name}" was restarted.` };
      else outcome = finished ? turn.outcome({ stopReason: "end_turn" }) : (turn.failure ?? CANCELLED);
    } catch (error) {
      outcome = toFailure(error, name, preset);
    }
    turn.end();
    process.endWork();
    const usage = this.#meter.bill(undefined, preset);
    return usage ? { ...outcome, usage } : outcome;
  }

  /** Resolves with nothing if the agent ignores a cancel. */
  async #send(
    turn: PromptTurn,
    blocks: ContentBlock[],
    { origin, content }: Prompt,
    signal: AbortSignal,
  ): Promise<PromptResponse | undefined> {
    const { id: sessionId, process } = this.#session;
    const { connection, options } = process;
    const { promise, resolve, reject } = Promise.withResolvers<PromptResponse | undefined>();
    let timer: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      if (timer) return;
      connection.send({ jsonrpc: "2.0", method: "session/cancel", params: { sessionId } });
      turn.end();
      timer = setTimeout(() => {
        this.#session.markLost();
        process.retire("ignored a cancel");
        resolve(undefined);
      }, options.limits.cancel);
    };
    const { steering: style } = process;
    const steering =
      style && new Steering({ style, preset: options.launch.preset, connection, sessionId, turn });
    this.background.interrupt();
    [this.turn, this.steering] = [turn, steering];
    turn.onFailure = cancel;
    const bare = options.launch.preset?.wantsBareText ? content : undefined;
    const params = { sessionId, prompt: blocks, _meta: { "hooman/origin": origin, "hooman/text": bare } };
    connection
      .request<PromptResponse>("session/prompt", params)
      .then((response) => {
        if (this.steering === steering) this.steering = undefined;
        return steering?.lastResponse(response) ?? response;
      })
      .then(resolve, reject);
    signal.addEventListener("abort", cancel);
    try {
      return await promise;
    } finally {
      turn.onFailure = undefined;
      signal.removeEventListener("abort", cancel);
      clearTimeout(timer);
    }
  }

  #failure(error: unknown, turn: PromptTurn, blocks: readonly ContentBlock[]): TurnOutcome {
    const { process } = this.#session;
    const { name, preset } = process.options.launch;
    // Once the agent has begun to work, "not found" is about something else, such as a file.
    if (isSessionNotFound(error) && !turn.begun) {
      this.#session.markLost();
      return { state: "gone", reason: `The agent "${name}" lost the session.` };
    }
    if (needsLogin(error)) process.retire();
    const failure = toFailure(error, name, preset);
    if (failure.state !== "failed" || !(error instanceof AgentRpcError)) return failure;

    const reason = failure.reason.replace(/^Internal error: /, "");
    const cause = classify(error, preset?.marksRetries);
    // opencode passes on no status, but it retries only what will pass.
    if (!cause) return turn.retries.errors > 2 ? { state: "limited", reason } : failure;
    if (cause.kind === "limited") return { state: "limited", reason, retryAfterMs: cause.retryAfterMs };
    if (cause.kind === "no-credit")
      return { state: "unavailable", reason: `The agent "${name}" is out of credit (${reason}).` };
    const promptIsSuspect =
      cause.kind === "bad-image"
        ? blocks.some(({ type }) => type === "image")
        : blocks.reduce((length, block) => length + textLength(block), 0) > MODEST_PROMPT;
    return this.#refused(reason, promptIsSuspect);
  }

  /**
   * Claude and Codex keep a prompt that the model refused in their history, so that every later one is refused
   * too. If the history is to blame, the session is given up, and the message runs again in a new one.
   */
  #refused(reason: string, promptIsSuspect: boolean): TurnOutcome {
    const blamesHistory = this.#hasHistory && (!promptIsSuspect || this.#wasRefused);
    this.#wasRefused = true;
    if (!blamesHistory) return { state: "failed", reason };
    const { id, process } = this.#session;
    process.options.refusedSessions.add(id);
    this.#session.markLost();
    return { state: "gone", reason: `The model refuses this conversation's history: ${reason}` };
  }
}

function textLength(block: ContentBlock): number {
  if (block.type === "text") return block.text.length;
  return block.type === "resource" && "text" in block.resource ? block.resource.text.length : 0;
}
