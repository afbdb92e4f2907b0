import type { ContentBlock, PromptResponse, SessionUpdate } from "@agentclientprotocol/sdk";
import type { AgentProcess } from "./agent-process.ts";
import { attachmentBlocks, textBlock } from "./blocks.ts";
import type { Equipment } from "./host.ts";
import type {
  Models,
  Prompt,
  Session,
  SessionRequest,
  TurnOutcome,
  TurnResult,
  TurnUpdate,
} from "./runtime.ts";
import { AgentError, lacksSession, needsLogin, toSetback } from "./setback.ts";
import { Settings } from "./settings.ts";
import { TOO_LONG, Turn } from "./turn.ts";
import { Meter } from "./usage.ts";

/** An agent that cannot close sessions is replaced once it holds this many that nobody uses. */
const MOST_PARKED = 16;

/**
 * - `parked`: closed, but the agent cannot close sessions, so it still holds this one with its tools.
 * - `lost`: it takes no more turns, and the agent may or may not still hold it.
 */
type State = "open" | "parked" | "lost" | "closed";

/** A session in one process, from its opening until that process lets go of it. */
export class AcpSession implements Session {
  id = "";
  readonly process: AgentProcess;
  readonly conversation: string;
  readonly settings: Settings;
  turn: Turn | undefined;
  /** Cancels the running turn, which then ends as failed. */
  fail: ((reason: string) => void) | undefined;
  readonly #tools: string | undefined;
  readonly #meter: Meter;
  #equipment: Equipment | undefined;
  /** Instructions that must ride on a prompt, because the agent takes them in no other way. */
  readonly #preamble: string;
  #state: State = "open";

  constructor(process: AgentProcess, request: SessionRequest, equipment: Equipment, preamble: string) {
    this.process = process;
    this.conversation = request.conversation;
    this.settings = new Settings(this);
    this.#tools = JSON.stringify(request.tools);
    this.#meter = new Meter(request);
    this.#equipment = equipment;
    this.#preamble = preamble;
  }

  get alive(): boolean {
    return this.#state === "open" && this.process.usable;
  }

  get models(): Models | undefined {
    return this.settings.models;
  }

  get cost(): number | undefined {
    return this.#meter.billed;
  }

  update(update: SessionUpdate): void {
    if (update.sessionUpdate === "usage_update") this.#meter.note(update, this.turn !== undefined);
    else if (update._meta?.usage && this.turn)
      this.#meter.count(update._meta.usage as Record<string, unknown>);
    else if (update.sessionUpdate === "current_mode_update") this.settings.noteMode(update.currentModeId);
    else if (update.sessionUpdate === "config_option_update") this.settings.noteOptions(update.configOptions);
    this.turn?.update(update);
    if (this.turn?.overflowed) this.fail?.(TOO_LONG);
  }

  async prompt(
    prompt: Prompt,
    report: (update: TurnUpdate) => void,
    signal: AbortSignal,
  ): Promise<TurnResult> {
    const { process } = this;
    const { name, preset } = process.options.launch;
    if (!this.alive) return { state: "gone", reason: `The agent "${name}" was restarted.` };
    const turn = new Turn(report);
    const briefs = this.#preamble !== "" && process.options.briefings.due(this.id, this.#preamble);
    let response: PromptResponse | undefined;
    let outcome: TurnOutcome;
    process.beginWork();
    try {
      if (this.settings.strayed) await this.settings.applyMode();
      const blocks = [textBlock(prompt.text, briefs ? this.#preamble : "", preset)];
      if (prompt.attachments.length > 0) {
        blocks.push(...(await attachmentBlocks(prompt.attachments, process.capabilities, preset)));
      }
      if (!signal.aborted) response = await this.#run(turn, blocks, prompt, signal);
      outcome = response && !signal.aborted ? turn.outcome(response, preset) : { state: "cancelled" };
    } catch (error) {
      outcome = signal.aborted ? { state: "cancelled" } : this.#explain(error, turn);
    }
    this.turn = undefined;
    turn.end();
    if (outcome.state === "finished") {
      if (briefs) process.options.briefings.note(this.id, this.#preamble);
      process.proven = true;
    }
    process.endWork();
    const usage = this.#meter.bill(response);
    return usage ? { ...outcome, usage } : outcome;
  }

  async close(): Promise<void> {
    if (this.#state === "closed" || this.#state === "parked") return;
    const { process } = this;
    const closes = process.capabilities.sessionCapabilities?.close;
    if (!closes && this.alive && !process.alone) return this.#park();
    this.#state = "closed";
    this.#release();
    if (closes && process.phase !== "ended") {
      try {
        await process.call("session/close", { sessionId: this.id }, process.options.limits.close);
        this.forget();
      } catch (error) {
        if (lacksSession(error)) this.forget();
        else if (error instanceof AgentError) process.condemn(`could not close a session (${error.message})`);
      }
    }
    if (process.alone) await process.stop();
    else if (!closes) process.drain();
  }

  /** Enters the session in its process's table, where it gets updates and cannot be opened elsewhere. */
  hold(id: string): void {
    this.id = id;
    this.process.sessions.set(id, this);
  }

  /** The agent does not hold the session, or no longer. */
  forget(): void {
    this.abandon();
    if (this.process.sessions.get(this.id) === this) this.process.sessions.delete(this.id);
  }

  /** Takes the session's tools away, though its process may hold it until that has ended. */
  abandon(): void {
    this.#state = "closed";
    this.#release();
  }

  /** Takes a parked session back into use, if its token is for the right conversation and tools. */
  unpark({ conversation, tools }: SessionRequest): boolean {
    const suits = conversation === this.conversation && JSON.stringify(tools) === this.#tools;
    if (this.#state !== "parked" || !this.process.usable || !suits) return false;
    this.#state = "open";
    return true;
  }

  /** Resolves with nothing if the agent ignores a cancel. */
  async #run(
    turn: Turn,
    blocks: ContentBlock[],
    { origin, content }: Prompt,
    signal: AbortSignal,
  ): Promise<PromptResponse | undefined> {
    const { connection, options } = this.process;
    const { promise, resolve, reject } = Promise.withResolvers<PromptResponse | undefined>();
    let timer: NodeJS.Timeout | undefined;
    let failure: string | undefined;
    const stop = (reason?: string): void => {
      failure = reason ?? failure;
      if (timer) return;
      connection.send({ jsonrpc: "2.0", method: "session/cancel", params: { sessionId: this.id } });
      turn.end();
      timer = setTimeout(() => {
        this.#state = "lost";
        this.process.condemn("ignored a cancel");
        resolve(undefined);
      }, options.limits.cancel);
    };
    const cancel = (): void => stop();
    this.turn = turn;
    // V8 13 would keep an arrow function written here, and so the whole turn, until a full collection.
    this.fail = stop;
    const bare = options.launch.preset?.wantsBareText ? content : undefined;
    const params = {
      sessionId: this.id,
      prompt: blocks,
      _meta: { "hooman/origin": origin, "hooman/text": bare },
    };
    connection.request<PromptResponse>("session/prompt", params).then(resolve, reject);
    signal.addEventListener("abort", cancel);
    try {
      const response = await promise;
      if (failure) throw new Error(failure);
      return response;
    } finally {
      this.fail = undefined;
      signal.removeEventListener("abort", cancel);
      clearTimeout(timer);
    }
  }

  #explain(error: unknown, turn: Turn): TurnOutcome {
    const { name, preset } = this.process.options.launch;
    // An agent that has begun to work had the session, and misses something else, such as a file.
    if (lacksSession(error) && !turn.begun) {
      this.#state = "lost";
      return { state: "gone", reason: `The agent "${name}" lost the session.` };
    }
    if (needsLogin(error)) this.process.condemn();
    return toSetback(error, name, preset);
  }

  #park(): void {
    const { process } = this;
    const parked = (): number =>
      [...process.sessions.values()].filter((held) => held.#state === "parked").length;
    this.#state = "parked";
    if (parked() >= MOST_PARKED) process.drain();
    setTimeout(() => {
      if (parked() === process.sessions.size) process.drain();
    }, process.options.limits.idle).unref();
  }

  #release(): void {
    this.#equipment?.release();
    this.#equipment = undefined;
  }
}
