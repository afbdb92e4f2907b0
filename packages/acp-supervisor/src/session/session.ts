import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { Models, SessionRequest, TurnResult, TurnUpdate } from "@hooman/core";
import { AgentRpcError, isSessionNotFound } from "../failure.ts";
import type { Equipment } from "../host.ts";
import type { AgentProcess, HostedSession } from "../process/agent-process.ts";
import type { Prompt, Session } from "../runtime.ts";
import type { PromptTurn } from "../turn/prompt-turn.ts";
import { TurnRunner } from "../turn/turn-runner.ts";
import { Settings } from "./settings.ts";

/** An agent that cannot close sessions is replaced once it holds this many that nobody uses. */
const MAX_PARKED = 16;

/**
 * - `parked`: closed, but the agent cannot close sessions, so it still holds this one with its tools.
 * - `lost`: it takes no more turns, and the agent may or may not still hold it.
 */
type State = "open" | "parked" | "lost" | "closed";

/** A session in one process, from its opening until that process lets go of it. */
export class AcpSession implements Session, HostedSession {
  id = "";
  readonly process: AgentProcess;
  readonly conversation: string;
  readonly settings: Settings;
  readonly #tools: string | undefined;
  readonly #runner: TurnRunner;
  #equipment: Equipment | undefined;
  #state: State = "open";

  /** `preamble` holds the instructions if they must be sent inside a prompt, and is otherwise empty. */
  constructor(process: AgentProcess, request: SessionRequest, equipment: Equipment, preamble: string) {
    this.process = process;
    this.conversation = request.conversation;
    this.settings = new Settings(this);
    this.#tools = JSON.stringify(request.tools);
    this.#runner = new TurnRunner(this, request, preamble);
    this.#equipment = equipment;
  }

  get alive(): boolean {
    return this.#state === "open" && this.process.usable;
  }

  get parked(): boolean {
    return this.#state === "parked";
  }

  get models(): Models | undefined {
    return this.settings.models;
  }

  get cost(): number | undefined {
    return this.#runner.cost;
  }

  get turn(): PromptTurn | undefined {
    return this.#runner.turn;
  }

  update(update: SessionUpdate): void {
    if (update.sessionUpdate === "current_mode_update") this.settings.noteMode(update.currentModeId);
    else if (update.sessionUpdate === "config_option_update") this.settings.noteOptions(update.configOptions);
    this.#runner.update(update);
  }

  prompt(prompt: Prompt, report: (update: TurnUpdate) => void, signal: AbortSignal): Promise<TurnResult> {
    return this.#runner.run(prompt, report, signal);
  }

  markLost(): void {
    this.#state = "lost";
  }

  async close(): Promise<void> {
    if (this.#state === "closed" || this.#state === "parked") return;
    const { process } = this;
    const closes = process.capabilities.sessionCapabilities?.close;
    if (!closes && this.alive && !process.dedicated) return this.#park();
    this.#state = "closed";
    this.#release();
    if (closes && process.phase !== "ended") {
      try {
        await process.call("session/close", { sessionId: this.id }, process.options.limits.close);
        this.forget();
      } catch (error) {
        if (isSessionNotFound(error)) this.forget();
        else if (error instanceof AgentRpcError)
          process.retire(`could not close a session (${error.message})`);
      }
    }
    if (process.dedicated) await process.stop();
    else if (!closes) process.drain();
  }

  /** Enters the session in its process's table, where it gets updates and cannot be opened elsewhere. */
  register(id: string): void {
    this.id = id;
    this.process.sessions.set(id, this);
  }

  /** Removes the session from its process's table, once the agent is known not to hold it. */
  forget(): void {
    this.abandon();
    if (this.process.sessions.get(this.id) === this) this.process.sessions.delete(this.id);
  }

  /** Revokes the session's tools. It stays in the table, because the agent may hold it until the process ends. */
  abandon(): void {
    this.#state = "closed";
    this.#release();
  }

  /** Takes a parked session back into use, if its token is for the right conversation and tools. */
  unpark({ conversation, tools }: SessionRequest): boolean {
    const matches = conversation === this.conversation && JSON.stringify(tools) === this.#tools;
    if (this.#state !== "parked" || !this.process.usable || !matches) return false;
    this.#state = "open";
    return true;
  }

  #park(): void {
    const { process } = this;
    const parked = (): number => [...process.sessions.values()].filter((held) => held.parked).length;
    this.#state = "parked";
    if (parked() >= MAX_PARKED) process.drain();
    setTimeout(() => {
      if (parked() === process.sessions.size) process.drain();
    }, process.options.limits.idle).unref();
  }

  #release(): void {
    this.#equipment?.release();
    this.#equipment = undefined;
  }
}
