import type { ContentBlock, PromptResponse, SessionUpdate } from "@agentclientprotocol/sdk";
import type { SessionRequest, TurnOutcome, TurnResult, TurnUpdate } from "@hooman/core";
import { isSessionNotFound, needsLogin, toFailure } from "../failure.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import type { Prompt } from "../runtime.ts";
import { attachmentBlocks, textBlock } from "./blocks.ts";
import { PromptTurn } from "./prompt-turn.ts";
import { UsageMeter } from "./usage.ts";

/** What a turn needs of its session. */
interface TurnSession {
  readonly id: string;
  readonly alive: boolean;
  readonly process: AgentProcess;
  readonly settings: { readonly modeChanged: boolean; applyMode(): Promise<void> };
  /** The session can take no more turns, and must be opened again. */
  markLost(): void;
}

/** Runs one session's turns: builds each prompt, sends it, cancels it if need be, and works out its usage. */
export class TurnRunner {
  /** The turn whose prompt the agent is working on. */
  turn: PromptTurn | undefined;
  readonly #session: TurnSession;
  readonly #meter: UsageMeter;
  readonly #preamble: string;

  constructor(session: TurnSession, request: SessionRequest, preamble: string) {
    this.#session = session;
    this.#meter = new UsageMeter(request);
    this.#preamble = preamble;
  }

  get cost(): number | undefined {
    return this.#meter.billed;
  }

  update(update: SessionUpdate): void {
    this.#meter.update(update, this.turn !== undefined);
    this.turn?.update(update);
  }

  async run(prompt: Prompt, report: (update: TurnUpdate) => void, signal: AbortSignal): Promise<TurnResult> {
    const { id, alive, process, settings } = this.#session;
    const { launch, instructionTracker } = process.options;
    const { name, preset } = launch;
    if (!alive) return { state: "gone", reason: `The agent "${name}" was restarted.` };
    const turn = new PromptTurn(report);
    const preamble = this.#preamble && instructionTracker.isDue(id, this.#preamble) ? this.#preamble : "";
    let response: PromptResponse | undefined;
    let outcome: TurnOutcome;
    process.beginWork();
    try {
      if (settings.modeChanged) await settings.applyMode();
      const blocks = [textBlock(prompt.text, preamble, preset)];
      if (prompt.attachments.length > 0) {
        blocks.push(...(await attachmentBlocks(prompt.attachments, process.capabilities, preset)));
      }
      if (!signal.aborted) response = await this.#send(turn, blocks, prompt, signal);
      outcome = response && !signal.aborted ? turn.outcome(response, preset) : { state: "cancelled" };
    } catch (error) {
      outcome = signal.aborted ? { state: "cancelled" } : this.#failure(error, turn);
    }
    this.turn = undefined;
    turn.end();
    if (outcome.state === "finished") {
      if (preamble) instructionTracker.markSent(id, preamble);
      process.completedTurn = true;
    }
    process.endWork();
    const usage = this.#meter.bill(response);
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
    this.turn = turn;
    turn.onFailure = cancel;
    const bare = options.launch.preset?.wantsBareText ? content : undefined;
    const params = { sessionId, prompt: blocks, _meta: { "hooman/origin": origin, "hooman/text": bare } };
    connection.request<PromptResponse>("session/prompt", params).then(resolve, reject);
    signal.addEventListener("abort", cancel);
    try {
      const response = await promise;
      if (turn.failure) throw new Error(turn.failure);
      return response;
    } finally {
      turn.onFailure = undefined;
      signal.removeEventListener("abort", cancel);
      clearTimeout(timer);
    }
  }

  #failure(error: unknown, turn: PromptTurn): TurnOutcome {
    const { process } = this.#session;
    const { name, preset } = process.options.launch;
    // Once the agent has begun to work, "not found" is about something else, such as a file.
    if (isSessionNotFound(error) && !turn.begun) {
      this.#session.markLost();
      return { state: "gone", reason: `The agent "${name}" lost the session.` };
    }
    if (needsLogin(error)) process.retire();
    return toFailure(error, name, preset);
  }
}
